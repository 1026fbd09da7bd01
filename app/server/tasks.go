package server

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"foredeck/app/api"
)

type taskAction struct {
	OneTask
	Caller
}

func (s *Server) taskRoutes(routes huma.API) {
	route(routes, "GET /tasks", "listTasks", "List open tasks, and with all the closed ones", func(_ context.Context, in *Everything) ([]api.Task, error) {
		if in.All {
			return s.Tasks.All()
		}
		return s.Hub.Current().Tasks, nil
	})
	route(routes, "POST /tasks", "newTask", "Start a task", func(ctx context.Context, in *struct {
		Caller
		Body api.NewTask
	}) (api.Task, error) {
		return s.Tasks.Create(ctx, in.Body, in.Surface)
	})
	route(routes, "GET /tasks/find", "findTask", "Find a task by id, id prefix, title or project/title", func(_ context.Context, in *struct {
		Ref string `query:"ref"`
	}) (api.Task, error) {
		return s.Tasks.Find(in.Ref)
	})
	route(routes, "GET /tasks/{task}", "getTask", "Get a task", func(_ context.Context, in *OneTask) (api.Task, error) {
		return s.Tasks.Get(in.Task)
	})
	route(routes, "PATCH /tasks/{task}", "renameTask", "Rename a task", func(_ context.Context, in *struct {
		OneTask
		Caller
		Body api.Rename
	}) (api.Task, error) {
		return s.Tasks.Rename(in.Task, in.Body.Title, in.Surface)
	})
	route(routes, "POST /tasks/{task}/end", "endTask", "Stop a task's processes and close it", func(ctx context.Context, in *struct {
		OneTask
		Caller
		api.EndTask
	}) (api.Task, error) {
		return s.Tasks.End(ctx, in.Task, in.EndTask, in.Surface)
	})
	route(routes, "POST /tasks/{task}/interrupt", "interruptTask", "Stop the turn", func(ctx context.Context, in *taskAction) (api.Task, error) {
		return s.Tasks.Interrupt(ctx, in.Task, in.Surface)
	})
	route(routes, "GET /tasks/{task}/events", "listEvents", "Get a task's timeline, oldest first", func(_ context.Context, in *OneTask) ([]api.Event, error) {
		return s.Tasks.Events(in.Task)
	})
	action(routes, "POST /tasks/{task}/keys", "sendKeys", "Write bytes to a task's pane", func(ctx context.Context, in *struct {
		OneTask
		Body api.Keys
	}) error {
		pane, err := s.Tasks.Pane(in.Task)
		if err != nil {
			return err
		}
		return s.Host.Input(ctx, pane, in.Body.Bytes)
	})
	register(routes, "GET /tasks/{task}/screen", "getScreen", "Read a task's screen, without counting as a look", func(ctx context.Context, in *struct {
		OneTask
		History bool `query:"history"`
		ANSI    bool `query:"ansi"`
	}) (*plainText, error) {
		pane, err := s.Tasks.Pane(in.Task)
		if err != nil {
			return nil, err
		}
		screen, err := s.Host.Capture(ctx, pane, in.History, in.ANSI)
		return &plainText{"text/plain; charset=utf-8", "nosniff", screen}, err
	})
	routes.OpenAPI().Paths["/api/tasks/{task}/screen"].Get.Responses["200"].Content = map[string]*huma.MediaType{
		"text/plain": {Schema: &huma.Schema{Type: huma.TypeString}}, // Huma would describe the bytes as base64 in JSON
	}
}

// plainText is a body that skips JSON, whose escapes would triple the time for a coloured history.
type plainText struct {
	Type    string `header:"Content-Type"`
	Options string `header:"X-Content-Type-Options"`
	Body    []byte
}
