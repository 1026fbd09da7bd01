package server

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"foredeck/app/api"
	"foredeck/deck"
)

func (s *Server) deckRoutes(routes huma.API) {
	route(routes, "GET /deck/models", "listDeckModels", "List the Stream Deck models", func(context.Context, *none) ([]api.DeckModel, error) {
		return deck.Models(), nil
	})
}
