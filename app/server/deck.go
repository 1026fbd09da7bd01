package server

import (
	"context"
	"net/http"
	"sync"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/danielgtaylor/huma/v2"

	"foredeck/app/api"
	"foredeck/deck"
)

func (s *Server) deckRoutes(mux *http.ServeMux, routes huma.API) {
	route(routes, "GET /deck/models", "listDeckModels", "List the Stream Deck models", func(context.Context, *none) ([]api.DeckModel, error) {
		return deck.Models(), nil
	})
	mux.HandleFunc("GET /api/deck/virtual", s.virtualDeck)
}

func (s *Server) virtualDeck(w http.ResponseWriter, r *http.Request) {
	model, err := deck.FindModel(r.URL.Query().Get("model"))
	if err != nil {
		refuse(w, err)
		return
	}
	watcher := s.Hub.Watch()
	defer watcher.Close()
	var relaying sync.WaitGroup
	defer relaying.Wait()
	updates, inputs := make(chan api.Update), make(chan api.DeckInput)
	stream(w, r, func(ctx context.Context, conn *websocket.Conn) {
		relaying.Go(func() { pump(ctx, updates, watcher.Next) })
		send := func(frame api.DeckFrame) error { return wsjson.Write(ctx, conn, frame) }
		_ = deck.Virtual{Model: model, Backend: deckBackend{s}, Updates: updates, Inputs: inputs, Send: send}.Run(ctx) // the page has gone
	}, func(ctx context.Context, conn *websocket.Conn) {
		pump(ctx, inputs, func(ctx context.Context) (input api.DeckInput, err error) {
			err = wsjson.Read(ctx, conn, &input)
			return input, err
		})
	})
}

// pump sends what next returns, until that fails.
func pump[T any](ctx context.Context, to chan<- T, next func(context.Context) (T, error)) {
	for value, err := next(ctx); err == nil; value, err = next(ctx) {
		select {
		case to <- value:
		case <-ctx.Done():
			return
		}
	}
}

// deckBackend takes a virtual deck's presses where the routes take a physical one's.
type deckBackend struct{ *Server }

const deckSurface = "deck"

func (b deckBackend) Answer(_ context.Context, ask string, answer api.Answer) (api.Ask, error) {
	return b.Tasks.Answer(ask, answer, deckSurface)
}

func (b deckBackend) Interrupt(ctx context.Context, task string) (api.Task, error) {
	return b.Tasks.Interrupt(ctx, task, deckSurface)
}

func (b deckBackend) Show(_ context.Context, show api.Show) error {
	b.Hub.Show(show)
	return nil
}
