package ptyhost

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/unix"

	"foredeck/ptyhost/tty"
	"foredeck/ptyhost/wire"
	"foredeck/ptyhost/wire/frame"
)

// detachTimeout bounds the wait for a host that has stopped answering.
const detachTimeout = 5 * time.Second

// Attachment is a terminal on loan to the host.
type Attachment struct {
	stream *stream
	done   chan struct{}
	reason error
}

// Attach hands a terminal, normally os.Stdin, to the host, which puts it in raw
// mode, reads its keys and draws the pane on its alternate screen. However the
// attachment ends, the host or this client puts the terminal back as it was.
func (c *Client) Attach(ctx context.Context, pane string, terminal *os.File) (*Attachment, error) {
	fd, err := tty.Reopen(terminal)
	if err != nil {
		return nil, fmt.Errorf("attach: %w", err)
	}
	settings, err := tty.Settings(fd)
	if err != nil {
		unix.Close(fd)
		return nil, fmt.Errorf("attach: %w", err)
	}
	s, response, err := c.open(ctx, wire.Request{Op: wire.OpAttach, Pane: pane}, unix.UnixRights(fd))
	if err != nil {
		unix.Close(fd)
		return nil, err
	}
	a := &Attachment{stream: s, done: make(chan struct{})}
	go func() {
		defer close(a.done)
		defer unix.Close(fd)
		defer s.conn.Close()
		_, a.reason = s.next(frame.Output) // no output comes, only the reason
		if errors.Is(a.reason, ErrHostGone) {
			_, _ = unix.Write(fd, response.Data)
			_ = tty.Apply(fd, settings)
		}
	}()
	return a, nil
}

// Offer tells the host the terminal's new size; call it on SIGWINCH.
func (a *Attachment) Offer(cols, rows int) error {
	size := wire.Size{Cols: cols, Rows: rows}.Clamp()
	return a.stream.tellSize(wire.OpOffer, size.Cols, size.Rows)
}

// Wait returns, once the terminal is restored, why the attachment ended:
// ErrDetached, ErrExited or ErrHostGone.
func (a *Attachment) Wait() error {
	<-a.done
	return a.reason
}

// Close detaches and returns once the terminal is restored.
func (a *Attachment) Close() error {
	// Both fail only when the attachment has already ended.
	_ = a.stream.conn.CloseWrite()
	_ = a.stream.conn.SetReadDeadline(time.Now().Add(detachTimeout))
	<-a.done
	return nil
}
