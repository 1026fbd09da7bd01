package server

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"foredeck/app/api"
	"foredeck/app/project"
)

// Caller is embedded in the input of routes that write to a timeline.
type Caller struct {
	Surface string `header:"Foredeck-Surface" pattern:"^[a-z]{1,20}$" default:"api" doc:"Who the timeline says acted."`
}

// Scope is embedded in the input of routes that can apply to one project.
type Scope struct {
	Dir string `query:"dir" doc:"A folder of the project."`
}

// OneTask is embedded in the input of routes under /tasks/{task}.
type OneTask struct {
	Task string `path:"task"`
}

// Everything widens a route's reach.
type Everything struct {
	All bool `query:"all"`
}

func (s *Server) systemRoutes(routes huma.API) {
	route(routes, "GET /status", "status", "Describe the backend", func(ctx context.Context, _ *none) (api.Status, error) {
		return s.System.Status(ctx), nil
	})
	action(routes, "POST /shutdown", "shutdown", "Stop the backend, and with all every pane", func(ctx context.Context, in *Everything) error {
		return s.System.Shutdown(ctx, in.All)
	})
	route(routes, "POST /host/upgrade", "upgradeHost", "Replace the pane host in place", func(ctx context.Context, _ *none) (api.Status, error) {
		err := s.System.UpgradeHost(ctx)
		return s.System.Status(ctx), err
	})
	action(routes, "POST /show", "show", "Bring the window forward", func(_ context.Context, in *struct{ Body api.Show }) error {
		s.Hub.Show(in.Body)
		return nil
	})
	route(routes, "GET /doctor", "doctor", "Check the set-up", func(ctx context.Context, _ *none) ([]api.Check, error) {
		return s.System.Doctor(ctx), nil
	})
	route(routes, "GET /agents", "listAgents", "List the agents and whether each can start", func(context.Context, *none) ([]api.Agent, error) {
		agents, _ := s.Programs.Agents()
		return agents, nil
	})
	route(routes, "POST /tokens", "newToken", "Make a token for the loopback port", func(context.Context, *none) (api.Access, error) {
		token, err := s.Gate.NewToken()
		return api.Access{URL: s.Gate.URL(), Token: token}, err
	})
	route(routes, "POST /links", "newLink", "Make a one-time link to the UI", func(context.Context, *none) (api.Link, error) {
		return api.Link{URL: s.Gate.URL() + linkPath + s.Gate.NewCode()}, nil
	})
}

// scoped returns the project that a scope names, or the zero project for the application.
func (s *Server) scoped(scope Scope) (api.Project, error) {
	if scope.Dir == "" {
		return api.Project{}, nil
	}
	return s.Projects.Holding(scope.Dir)
}

func (s *Server) projectRoutes(routes huma.API) {
	route(routes, "GET /projects", "listProjects", "List projects", func(_ context.Context, in *Scope) ([]api.Project, error) {
		if in.Dir == "" {
			return s.Projects.List(), nil
		}
		project, err := s.scoped(*in)
		return []api.Project{project}, err
	})
	route(routes, "POST /projects", "addProject", "Add a project", func(_ context.Context, in *struct{ Body api.NewProject }) (api.Project, error) {
		return s.Projects.Add(in.Body.Dir)
	})
	action(routes, "DELETE /projects/{project}", "removeProject", "Take a project off the list", func(_ context.Context, in *OneProject) error {
		return s.Projects.Remove(in.Project)
	})
	route(routes, "GET /folders", "browse", "List the folders in a folder", func(_ context.Context, in *struct {
		Dir string `query:"dir" doc:"Default: the home folder."`
	}) (api.Folder, error) {
		return project.Browse(in.Dir)
	})
	route(routes, "GET /settings", "listSettings", "List settings", func(_ context.Context, in *Scope) ([]api.Setting, error) {
		project, err := s.scoped(*in)
		if err != nil {
			return nil, err
		}
		return s.Settings.List(project.ID)
	})
	route(routes, "PUT /settings/{key}", "setSetting", "Change a setting", func(_ context.Context, in *struct {
		Scope
		Key  string `path:"key"`
		Body api.Value
	}) (api.Setting, error) {
		project, err := s.scoped(in.Scope)
		if err != nil {
			return api.Setting{}, err
		}
		return s.Settings.Set(project.ID, in.Key, in.Body.Value)
	})
}

func (s *Server) askRoutes(routes huma.API) {
	type OneAsk struct {
		Ask string `path:"ask"`
	}
	route(routes, "GET /asks", "listAsks", "List pending asks, oldest first", func(context.Context, *none) ([]api.Ask, error) {
		return s.Hub.Current().Asks, nil
	})
	route(routes, "GET /asks/{ask}", "getAsk", "Get a pending ask", func(_ context.Context, in *OneAsk) (api.Ask, error) {
		return s.Tasks.Ask(in.Ask)
	})
	route(routes, "POST /asks/{ask}/answer", "answerAsk", "Settle an ask; only the first answer counts", func(_ context.Context, in *struct {
		OneAsk
		Caller
		Body api.Answer
	}) (api.Ask, error) {
		return s.Tasks.Answer(in.Ask, in.Body, in.Surface)
	})
}
