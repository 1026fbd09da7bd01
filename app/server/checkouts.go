package server

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"foredeck/app/api"
)

// OneProject is embedded in the input of routes under /projects/{project}.
type OneProject struct {
	Project string `path:"project"`
}

// OneCheckout is embedded in the input of routes under /projects/{project}/checkouts/{checkout}.
type OneCheckout struct {
	OneProject
	Checkout string `path:"checkout" doc:"Its id, name, branch or path."`
}

const (
	projectPath  = "/projects/{project}"
	checkoutPath = projectPath + "/checkouts/{checkout}"
)

func (s *Server) repositoryRoutes(routes huma.API) {
	route(routes, "GET "+projectPath+"/repository", "getRepository", "Read a project's checkouts, waiting for true counts", func(ctx context.Context, in *OneProject) (api.Repository, error) {
		return s.Checkouts.Repository(ctx, in.Project)
	})
	route(routes, "POST "+projectPath+"/checkouts", "newCheckout", "Add a worktree", func(ctx context.Context, in *struct {
		OneProject
		Body api.NewCheckout
	}) (api.Checkout, error) {
		return s.Checkouts.Create(ctx, in.Project, in.Body)
	})
	route(routes, "POST "+projectPath+"/saved/{saved}/restore", "restoreCheckout", "Bring back discarded work", func(ctx context.Context, in *struct {
		OneProject
		Saved string `path:"saved" doc:"Its id, or the name or branch that it had."`
	}) (api.Checkout, error) {
		return s.Checkouts.Restore(ctx, in.Project, in.Saved)
	})
	route(routes, "POST "+projectPath+"/undo-merge", "undoMerge", "Undo the last merge", func(ctx context.Context, in *OneProject) (api.Outcome, error) {
		return s.Checkouts.UndoMerge(ctx, in.Project)
	})
	route(routes, "POST "+projectPath+"/queue", "enqueue", "Add checkouts to the merge queue", func(ctx context.Context, in *struct {
		OneProject
		Body api.NewQueue
	}) (api.Repository, error) {
		return s.Checkouts.Enqueue(ctx, in.Project, in.Body)
	})
	action(routes, "DELETE "+projectPath+"/queue", "clearQueue", "Empty the merge queue, but for the running item", func(_ context.Context, in *OneProject) error {
		return s.Checkouts.ClearQueue(in.Project)
	})
}

func (s *Server) checkoutRoutes(routes huma.API) {
	route(routes, "GET "+checkoutPath, "getCheckout", "Read one checkout", func(ctx context.Context, in *OneCheckout) (api.Checkout, error) {
		location, err := s.Checkouts.Locate(ctx, in.Project, in.Checkout)
		return location.Checkout, err
	})
	route(routes, "POST "+checkoutPath+"/update", "updateCheckout", "Bring it up to date with the default branch", func(ctx context.Context, in *OneCheckout) (api.Outcome, error) {
		return s.Checkouts.Update(ctx, in.Project, in.Checkout)
	})
	route(routes, "POST "+checkoutPath+"/continue", "continueCheckout", "Go on after a conflict", func(ctx context.Context, in *OneCheckout) (api.Outcome, error) {
		return s.Checkouts.Continue(ctx, in.Project, in.Checkout)
	})
	route(routes, "POST "+checkoutPath+"/abort", "abortCheckout", "Give up a stopped rebase or merge", func(ctx context.Context, in *OneCheckout) (api.Outcome, error) {
		return s.Checkouts.Abort(ctx, in.Project, in.Checkout)
	})
	route(routes, "POST "+checkoutPath+"/resolve", "resolveCheckout", "Start an agent on its conflict", func(ctx context.Context, in *struct {
		OneCheckout
		Caller
	}) (api.Task, error) {
		request, err := s.Checkouts.Resolver(ctx, in.Project, in.Checkout)
		if err != nil {
			return api.Task{}, err
		}
		return s.Tasks.Create(ctx, request, in.Surface)
	})
	route(routes, "POST "+checkoutPath+"/merge", "mergeCheckout", "Land its branch", func(ctx context.Context, in *struct {
		OneCheckout
		Body api.Merge
	}) (api.Outcome, error) {
		return s.Checkouts.Merge(ctx, in.Project, in.Checkout, in.Body)
	})
	action(routes, "POST "+checkoutPath+"/cancel", "cancelCheckout", "Stop the hook or script that it waits for", func(_ context.Context, in *OneCheckout) error {
		return s.Checkouts.Cancel(in.Project, in.Checkout)
	})
	route(routes, "GET "+checkoutPath+"/removal", "getRemoval", "Say what removing it would take away", func(ctx context.Context, in *OneCheckout) (api.Removal, error) {
		return s.Checkouts.Removal(ctx, in.Project, in.Checkout)
	})
	route(routes, "DELETE "+checkoutPath, "removeCheckout", "Remove a worktree, keeping a copy for 30 days", func(ctx context.Context, in *struct {
		OneCheckout
		Discard bool `query:"discard" doc:"Even if it has unmerged work."`
	}) (api.Outcome, error) {
		return s.Checkouts.Remove(ctx, in.Project, in.Checkout, in.Discard)
	})
}
