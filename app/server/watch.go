package server

import (
	"context"
	"net/http"
	"reflect"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/danielgtaylor/huma/v2"

	"foredeck/app/api"
	"foredeck/app/watch"
)

func (s *Server) streamRoutes(mux *http.ServeMux, routes huma.API) {
	mux.HandleFunc("GET /api/watch", s.watch)
	mux.HandleFunc("GET /api/tasks/{task}/terminal", s.terminal)
	mux.HandleFunc("GET /api/terminal", s.anyTerminal)
	// OpenAPI cannot describe a WebSocket, but clients still want its messages' types,
	// and Huma leaves out a schema that nothing refers to.
	components := routes.OpenAPI().Components
	components.Responses = map[string]*huma.Response{}
	for _, message := range []any{api.Update{}, api.Presence{}, api.TerminalChoice{}, api.TerminalControl{}, api.DeckFrame{}, api.DeckInput{}} {
		kind := reflect.TypeOf(message)
		components.Responses[kind.Name()] = &huma.Response{
			Description: "A WebSocket message.",
			Content:     map[string]*huma.MediaType{"application/json": {Schema: components.Schemas.Schema(kind, true, "")}},
		}
	}
}

// stream upgrades a request and runs both directions, until either stops.
func stream(w http.ResponseWriter, r *http.Request, send, receive func(context.Context, *websocket.Conn)) {
	upgrade(w, r, func(conn *websocket.Conn) { exchange(r.Context(), conn, send, receive) })
}

func upgrade(w http.ResponseWriter, r *http.Request, use func(*websocket.Conn)) {
	// The origin was checked before routing, against a list that the library's check does not know.
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{Subprotocols: []string{api.Subprotocol}, InsecureSkipVerify: true})
	if err != nil {
		return // Accept has answered
	}
	defer conn.CloseNow()
	conn.SetReadLimit(maxBody)
	use(conn)
}

func exchange(ctx context.Context, conn *websocket.Conn, send, receive func(context.Context, *websocket.Conn)) {
	ctx, cancel := context.WithCancel(ctx)
	received := make(chan struct{})
	go func() {
		defer close(received)
		defer cancel()
		receive(ctx, conn)
	}()
	send(ctx, conn)
	cancel()
	<-received
}

func (s *Server) watch(w http.ResponseWriter, r *http.Request) {
	watcher := s.Hub.Watch()
	defer watcher.Close()
	defer s.look(watcher, api.Presence{})
	stream(w, r, func(ctx context.Context, conn *websocket.Conn) {
		for {
			update, err := watcher.Next(ctx)
			if err != nil || wsjson.Write(ctx, conn, update) != nil {
				return
			}
		}
	}, func(ctx context.Context, conn *websocket.Conn) {
		for {
			var presence api.Presence
			if wsjson.Read(ctx, conn, &presence) != nil {
				return
			}
			s.look(watcher, presence)
		}
	})
}

func (s *Server) look(watcher *watch.Watcher, presence api.Presence) {
	watcher.Report(presence)
	s.Tasks.Look(watcher, presence)
	s.Checkouts.Look(watcher, presence)
}
