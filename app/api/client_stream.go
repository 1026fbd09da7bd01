package api

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

func (c *Client) dial(ctx context.Context, path string) (*websocket.Conn, error) {
	//nolint:bodyclose // the library owns the body
	conn, response, err := websocket.Dial(ctx, base+path, &websocket.DialOptions{
		HTTPClient: c.http, HTTPHeader: c.header, Subprotocols: []string{Subprotocol},
	})
	switch {
	case err == nil:
		conn.SetReadLimit(-1)
		return conn, nil
	case response != nil && response.StatusCode >= http.StatusBadRequest:
		return nil, readProblem(response.StatusCode, response.Body)
	}
	return nil, unreachable(ctx)
}

// Watch is an open watch stream.
type Watch struct{ conn *websocket.Conn }

// Watch opens the stream of changes.
func (c *Client) Watch(ctx context.Context) (*Watch, error) {
	conn, err := c.dial(ctx, "/watch")
	return &Watch{conn}, err
}

// News is an update and its stream. With no stream, the backend has gone.
type News struct {
	Watch  *Watch
	Update Update
}

// Follow sends the watch stream to out until ctx ends. It reconnects by itself, but starts no backend.
func (c *Client) Follow(ctx context.Context, out chan<- News) {
	const reconnectAfter = 250 * time.Millisecond
	deliver := func(news News) {
		select {
		case out <- news:
		case <-ctx.Done():
		}
	}
	for ctx.Err() == nil {
		if watch, err := c.Watch(ctx); err == nil {
			for update, err := watch.Next(ctx); err == nil; update, err = watch.Next(ctx) {
				deliver(News{watch, update})
			}
			watch.Close()
			deliver(News{})
		}
		select {
		case <-ctx.Done():
		case <-time.After(reconnectAfter):
		}
	}
}

// Next waits for an update. It fails with ErrNoBackend when the backend goes.
func (w *Watch) Next(ctx context.Context) (update Update, err error) {
	if wsjson.Read(ctx, w.conn, &update) != nil {
		return update, unreachable(ctx)
	}
	return update, nil
}

// Look says which task a person is looking at, until the next call or the stream's end.
func (w *Watch) Look(ctx context.Context, presence Presence) error {
	return wsjson.Write(ctx, w.conn, presence)
}

func (w *Watch) Close() error { return w.conn.CloseNow() }

// Terminal is a live view of a task's pane.
type Terminal struct{ conn *websocket.Conn }

// Terminal opens a view. Its first output is the whole screen with its history.
func (c *Client) Terminal(ctx context.Context, id string) (*Terminal, error) {
	conn, err := c.dial(ctx, taskPath(id, "/terminal"))
	return &Terminal{conn}, err
}

// Next waits for either output, which it acknowledges, or a control message.
func (t *Terminal) Next(ctx context.Context) (output []byte, control TerminalControl, err error) {
	kind, data, err := t.conn.Read(ctx)
	if err != nil {
		return nil, control, errors.Join(unreachable(ctx), err)
	}
	if kind == websocket.MessageText {
		err = json.Unmarshal(data, &control)
		return nil, control, err
	}
	return data, control, t.Control(ctx, TerminalControl{Type: "ack", Bytes: len(data)})
}

// Type sends bytes to the pane.
func (t *Terminal) Type(ctx context.Context, keys []byte) error {
	return t.conn.Write(ctx, websocket.MessageBinary, keys)
}

func (t *Terminal) Control(ctx context.Context, control TerminalControl) error {
	return wsjson.Write(ctx, t.conn, control)
}

func (t *Terminal) Close() error { return t.conn.CloseNow() }
