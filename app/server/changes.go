package server

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"foredeck/app/api"
)

// OneFile is embedded in the input of routes that read a project's files.
type OneFile struct {
	OneProject
	Checkout string `query:"checkout" doc:"Its id, name, branch or path. Default: the project's folder, which need not be a repository."`
	Path     string `query:"path" doc:"Default: the top folder."`
}

func (s *Server) changeRoutes(routes huma.API) {
	route(routes, "GET "+checkoutPath+"/changes", "listChanges", "List its changed files", func(ctx context.Context, in *struct {
		OneCheckout
		api.Span
	}) (api.Changes, error) {
		return s.Changes.List(ctx, in.Project, in.Checkout, in.Span)
	})
	route(routes, "GET "+checkoutPath+"/diff", "getDiff", "Compare its changed files", func(ctx context.Context, in *struct {
		OneCheckout
		api.Span
		Paths []string `query:"path,explode" doc:"Files or folders. Give both names of a renamed file. Default: all."`
		Whole bool     `query:"whole" doc:"With every unchanged line, and with images."`
	}) ([]api.FileDiff, error) {
		return s.Changes.Diff(ctx, in.Project, in.Checkout, in.Span, in.Paths, in.Whole)
	})
	route(routes, "POST "+checkoutPath+"/commit", "commit", "Commit some of its files", func(ctx context.Context, in *struct {
		OneCheckout
		Body api.NewCommit
	}) (api.Outcome, error) {
		return s.Changes.Commit(ctx, in.Project, in.Checkout, in.Body)
	})
	route(routes, "GET "+projectPath+"/file", "getFile", "Show a file or list a folder", func(ctx context.Context, in *OneFile) (api.File, error) {
		return s.Changes.File(ctx, in.Project, in.Checkout, in.Path)
	})
	route(routes, "GET "+projectPath+"/content", "getContent", "Read a file's exact bytes", func(ctx context.Context, in *OneFile) (api.Content, error) {
		return s.Changes.Content(ctx, in.Project, in.Checkout, in.Path)
	})
}
