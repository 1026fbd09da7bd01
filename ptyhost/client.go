package ptyhost

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"foredeck/ptyhost/wire"
	"foredeck/ptyhost/wire/frame"
)

// Client calls the host of one data folder. It is safe for concurrent use and
// holds no connection between calls, so it needs no closing and goes on working
// with whichever host runs next. A context bounds a call, or the opening of a
// stream; a stream then lasts until it is closed.
type Client struct{ socket string }

// Info describes the running host.
func (c *Client) Info(ctx context.Context) (Info, error) {
	response, err := c.call(ctx, wire.Request{Op: wire.OpInfo})
	return response.Info, err
}

// Spawn starts a program in a new pane. It returns ErrExists for a known ID.
func (c *Client) Spawn(ctx context.Context, spec Spec) (Pane, error) {
	response, err := c.call(ctx, wire.Request{Op: wire.OpSpawn, Spec: spec})
	if err != nil {
		return Pane{}, err
	}
	return response.Panes[0], nil
}

// Panes lists the panes in order of ID.
func (c *Client) Panes(ctx context.Context) ([]Pane, error) {
	response, err := c.call(ctx, wire.Request{Op: wire.OpPanes})
	return response.Panes, err
}

// Input queues p for the pane's program, whole, or refuses it with ErrInput or ErrExited.
func (c *Client) Input(ctx context.Context, pane string, p []byte) error {
	if err := checkInput(p); err != nil {
		return err
	}
	_, err := c.call(ctx, wire.Request{Op: wire.OpInput, Pane: pane, Data: p})
	return err
}

// Capture returns the pane's screen as lines of text, optionally after its
// history and with its colours.
func (c *Client) Capture(ctx context.Context, pane string, history, ansi bool) ([]byte, error) {
	s, _, err := c.open(ctx, wire.Request{Op: wire.OpCapture, Pane: pane, History: history, ANSI: ansi}, nil)
	if err != nil {
		return nil, err
	}
	defer s.conn.Close()
	defer context.AfterFunc(ctx, func() { s.conn.Close() })()
	text, err := s.next(frame.Text)
	return text, cmp.Or(ctx.Err(), err)
}

// End hangs up on the pane's session and process tree, kills what outlasts the
// grace period, and forgets the pane. It returns when all are gone.
func (c *Client) End(ctx context.Context, pane string) error {
	_, err := c.call(ctx, wire.Request{Op: wire.OpEnd, Pane: pane})
	return err
}

// FromAgent reports whether a process descends from an agent's pane or is in
// its session. A process that no longer exists is an error.
func (c *Client) FromAgent(ctx context.Context, pid int) (bool, error) {
	response, err := c.call(ctx, wire.Request{Op: wire.OpFromAgent, PID: pid})
	return response.FromAgent, err
}

// Reply gives the hook of a HeldHook entry its output and lets it exit. It
// returns ErrNotHeld if the hook has gone or was answered.
func (c *Client) Reply(ctx context.Context, seq uint64, p []byte) error {
	if err := checkInput(p); err != nil {
		return err
	}
	_, err := c.call(ctx, wire.Request{Op: wire.OpReply, Seq: seq, Data: p})
	return err
}

// Upgrade replaces the host's program in place. It returns once binary serves,
// or says why the old one still does.
func (c *Client) Upgrade(ctx context.Context, binary string) error {
	binary, err := filepath.Abs(binary)
	if err != nil {
		return err
	}
	_, err = c.call(ctx, wire.Request{Op: wire.OpUpgrade, Binary: binary})
	return err
}

// Shutdown ends every pane, then the host.
func (c *Client) Shutdown(ctx context.Context) error {
	_, err := c.call(ctx, wire.Request{Op: wire.OpShutdown})
	return err
}

func checkInput(p []byte) error {
	if len(p) > MaxInput {
		return fmt.Errorf("%w: %d bytes is over the limit of %d MB", ErrInput, len(p), MaxInput>>20)
	}
	return nil
}
