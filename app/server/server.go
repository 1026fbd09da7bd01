// Package server puts the backend behind the one API. It decides who may call, and nothing else.
package server

import (
	"context"
	"io/fs"
	"log/slog"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"foredeck/app/access"
	"foredeck/app/api"
	"foredeck/app/changes"
	"foredeck/app/checkout"
	"foredeck/app/program"
	"foredeck/app/project"
	"foredeck/app/settings"
	"foredeck/app/task"
	"foredeck/app/text"
	"foredeck/app/watch"
	"foredeck/ptyhost"
)

// System is the backend as a process.
type System interface {
	Status(ctx context.Context) api.Status
	Doctor(ctx context.Context) []api.Check
	UpgradeHost(ctx context.Context) error
	Shutdown(ctx context.Context, all bool) error
}

// Server holds what the routes call.
type Server struct {
	System    System
	Tasks     *task.Service
	Checkouts *checkout.Service
	Changes   *changes.Service
	Projects  *project.Store
	Settings  *settings.Store
	Programs  program.Resolver
	Hub       *watch.Hub
	Host      *ptyhost.Client
	Gate      *access.Gate
	UI        fs.FS
}

// maxBody leaves room for the largest input to a pane, in base64.
const maxBody = ptyhost.MaxInput * 3 / 2

// Huma takes these two only as package variables.
func init() {
	huma.DefaultArrayNullable = false
	huma.NewError = func(status int, message string, causes ...error) huma.StatusError {
		var details []string
		for _, cause := range causes {
			if cause != nil {
				details = append(details, text.Line(cause.Error(), 500))
			}
		}
		if len(details) > 0 {
			message = strings.Join(details, "; ")
		}
		return &api.Problem{Status: status, Detail: message}
	}
}

// Routes returns the API without any access check, and its description.
func (s *Server) Routes() (http.Handler, *huma.OpenAPI) {
	mux := http.NewServeMux()
	config := huma.DefaultConfig("Foredeck", api.Version)
	config.CreateHooks, config.DocsPath, config.SchemasPath, config.OpenAPIPath = nil, "", "", "/api/openapi"
	routes := humago.New(mux, config)
	s.systemRoutes(routes)
	s.projectRoutes(routes)
	s.taskRoutes(routes)
	s.askRoutes(routes)
	s.repositoryRoutes(routes)
	s.checkoutRoutes(routes)
	s.changeRoutes(routes)
	s.deckRoutes(mux, routes)
	s.streamRoutes(mux, routes)
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		refuse(w, api.NotFound("there is no route %s %q", r.Method, r.URL.Path))
	})
	return mux, routes.OpenAPI()
}

type none = struct{}

type result[T any] struct{ Body T }

// route registers a handler that returns a JSON body. The pattern is "METHOD /path".
func route[In, Out any](routes huma.API, pattern, id, summary string, handle func(context.Context, *In) (Out, error)) {
	register(routes, pattern, id, summary, func(ctx context.Context, in *In) (*result[Out], error) {
		out, err := handle(ctx, in)
		return &result[Out]{out}, err
	})
}

// action registers a handler that returns nothing.
func action[In any](routes huma.API, pattern, id, summary string, handle func(context.Context, *In) error) {
	register(routes, pattern, id, summary, func(ctx context.Context, in *In) (*none, error) { return nil, handle(ctx, in) })
}

func register[In, Out any](routes huma.API, pattern, id, summary string, handle func(context.Context, *In) (*Out, error)) {
	method, path, _ := strings.Cut(pattern, " ")
	operation := huma.Operation{OperationID: id, Method: method, Path: "/api" + path, Summary: summary, MaxBodyBytes: maxBody}
	huma.Register(routes, operation, func(ctx context.Context, in *In) (*Out, error) {
		out, err := handle(ctx, in)
		if err == nil {
			return out, nil
		}
		problem := problemOf(err)
		if problem.Status == http.StatusInternalServerError {
			slog.Error("request failed", "route", pattern, "error", err)
		}
		return nil, problem
	})
}
