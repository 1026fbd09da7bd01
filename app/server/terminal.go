package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"foredeck/app/api"
	"foredeck/ptyhost"
)

// maxUnacknowledged is how far a viewer may fall behind before we stop reading for it.
// The host then sees a stalled viewer, and sends a fresh screen when it returns.
const maxUnacknowledged = 512 << 10

// relay joins a WebSocket to a viewer of a pane.
type relay struct {
	viewer         *ptyhost.Viewer
	unacknowledged atomic.Int64
	acknowledged   chan struct{}
}

func (s *Server) newRelay(ctx context.Context, choice api.TerminalChoice) (*relay, error) {
	pane, err := s.Tasks.Pane(choice.Task)
	if err != nil {
		return nil, err
	}
	view := s.Host.View
	if choice.ScreenOnly {
		view = s.Host.ViewScreen
	}
	viewer, err := view(ctx, pane)
	return &relay{viewer: viewer, acknowledged: make(chan struct{}, 1)}, err
}

func (s *Server) terminal(w http.ResponseWriter, r *http.Request) {
	relay, err := s.newRelay(r.Context(), api.TerminalChoice{Task: r.PathValue("task")})
	if err != nil {
		refuse(w, err)
		return
	}
	defer relay.viewer.Close()
	stream(w, r, relay.send, relay.receive)
}

// anyTerminal learns its task from the first message, so a window can connect before it is needed.
func (s *Server) anyTerminal(w http.ResponseWriter, r *http.Request) {
	upgrade(w, r, func(conn *websocket.Conn) {
		var choice api.TerminalChoice
		if wsjson.Read(r.Context(), conn, &choice) != nil {
			return
		}
		relay, err := s.newRelay(r.Context(), choice)
		if err != nil {
			_ = sayRefused(r.Context(), conn, err) // the socket closes either way
			return
		}
		defer relay.viewer.Close()
		exchange(r.Context(), conn, relay.send, relay.receive)
	})
}

func (r *relay) send(ctx context.Context, conn *websocket.Conn) {
	defer context.AfterFunc(ctx, func() { r.viewer.Close() })()
	for ctx.Err() == nil {
		frame, err := r.viewer.Next()
		switch {
		case err == nil:
			err = r.show(ctx, conn, frame)
		case errors.Is(err, ptyhost.ErrInput):
			err = sayRefused(ctx, conn, err)
		default:
			return
		}
		if err != nil {
			<-ctx.Done() // the viewer has left, but its last keys may still be unread
		}
	}
}

// show passes a frame on, and returns once the viewer has room for another.
func (r *relay) show(ctx context.Context, conn *websocket.Conn, frame ptyhost.Frame) (err error) {
	if frame.Cols > 0 {
		err = wsjson.Write(ctx, conn, api.TerminalControl{Type: "size", Cols: frame.Cols, Rows: frame.Rows})
	}
	if err != nil || len(frame.Data) == 0 {
		return err
	}
	r.unacknowledged.Add(int64(len(frame.Data)))
	err = conn.Write(ctx, websocket.MessageBinary, frame.Data)
	for err == nil && r.unacknowledged.Load() > maxUnacknowledged {
		select {
		case <-r.acknowledged:
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	return err
}

func sayRefused(ctx context.Context, conn *websocket.Conn, cause error) error {
	return wsjson.Write(ctx, conn, api.TerminalControl{Type: "refused", Reason: cause.Error()})
}

func (r *relay) receive(ctx context.Context, conn *websocket.Conn) {
	conn.SetReadLimit(-1) // the library would hang up on a long paste without a word
	for {
		kind, data, excess, err := readInput(ctx, conn)
		switch {
		case err != nil:
			return
		case excess > 0:
			err = fmt.Errorf("%w: it is over the limit of %d MB", ptyhost.ErrInput, ptyhost.MaxInput>>20)
		case kind == websocket.MessageBinary:
			err = r.viewer.Input(data)
		default:
			err = r.control(data)
		}
		if err != nil && sayRefused(ctx, conn, err) != nil {
			return
		}
	}
}

// readInput reads one message, and skips what is past the limit of an input.
func readInput(ctx context.Context, conn *websocket.Conn) (kind websocket.MessageType, data []byte, excess int64, err error) {
	kind, message, err := conn.Reader(ctx)
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(message, ptyhost.MaxInput))
	}
	if err == nil && len(data) == ptyhost.MaxInput {
		excess, err = io.Copy(io.Discard, message)
	}
	return kind, data, excess, err
}

func (r *relay) control(message []byte) error {
	var control api.TerminalControl
	if err := json.Unmarshal(message, &control); err != nil {
		return err
	}
	switch control.Type {
	case "resize":
		return r.viewer.Resize(control.Cols, control.Rows)
	case "offer":
		return r.viewer.Offer(control.Cols, control.Rows)
	case "colors":
		return r.viewer.SetColors(control.Foreground, control.Background)
	case "ack":
		r.unacknowledged.Add(-int64(control.Bytes))
		select {
		case r.acknowledged <- struct{}{}:
		default:
		}
		return nil
	}
	return api.Invalid("a viewer cannot send a message of the type %q", control.Type)
}
