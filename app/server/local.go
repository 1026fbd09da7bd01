package server

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"

	"foredeck/app/api"
	"foredeck/ptyhost"
	"foredeck/ptyhost/proc"
)

var errFromAgent = &api.Problem{
	Status: http.StatusForbidden,
	Detail: "an agent may not use Foredeck's controls; run this from your own terminal or the window",
}

type peerCheck struct{}

// Local serves the API on the Unix socket, to the user and not to their agents.
func (s *Server) Local(routes http.Handler) *http.Server {
	return &http.Server{
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			return context.WithValue(ctx, peerCheck{}, sync.OnceValue(func() error { return s.admit(ctx, conn.(*net.UnixConn)) }))
		},
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			err := r.Context().Value(peerCheck{}).(func() error)()
			// The header gives away a process that has left its agent's tree but kept its environment.
			if err == nil && s.Tasks.InAgentPane(r.Header.Get(api.PaneHeader)) {
				err = errFromAgent
			}
			if err != nil {
				w.Header().Set("Connection", "close") // the verdict belongs to the connection
				refuse(w, err)
				return
			}
			routes.ServeHTTP(w, r)
		}),
	}
}

func (s *Server) admit(ctx context.Context, conn *net.UnixConn) error {
	pid, err := proc.PeerPID(conn)
	if err != nil {
		return fmt.Errorf("identify the caller: %w", err)
	}
	fromAgent, err := s.Host.FromAgent(ctx, pid)
	switch {
	case errors.Is(err, ptyhost.ErrNotRunning): // no host, no agents
		return nil
	case err != nil:
		return fmt.Errorf("identify the caller: %w", err)
	case fromAgent:
		return errFromAgent
	}
	return nil
}
