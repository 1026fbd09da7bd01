package ptyhost

import (
	"context"

	"foredeck/ptyhost/wire"
	"foredeck/ptyhost/wire/frame"
)

// Viewer follows one pane. The other methods may be called while Next blocks.
type Viewer struct{ stream *stream }

// View starts following a pane, without changing its size.
func (c *Client) View(ctx context.Context, pane string) (*Viewer, error) {
	return c.view(ctx, wire.Request{Op: wire.OpView, Pane: pane})
}

// ViewScreen is View without the history, which takes a window many frames to parse.
// A viewer that misses output, in a flood or a stall, gets the history as it catches up.
func (c *Client) ViewScreen(ctx context.Context, pane string) (*Viewer, error) {
	return c.view(ctx, wire.Request{Op: wire.OpView, Pane: pane, ScreenOnly: true})
}

func (c *Client) view(ctx context.Context, request wire.Request) (*Viewer, error) {
	s, _, err := c.open(ctx, request, nil)
	if err != nil {
		return nil, err
	}
	return &Viewer{stream: s}, nil
}

// Next waits for the next frame. The first is a whole snapshot.
// It fails with ErrNoPane once the pane has been ended.
func (v *Viewer) Next() (Frame, error) {
	body, err := v.stream.next(frame.Output)
	if err != nil {
		return Frame{}, err
	}
	return wire.DecodeOutput(body)
}

// Input sends what the user typed, without waiting for the host. If the host
// has to refuse it, Next returns ErrInput once and the viewer goes on.
func (v *Viewer) Input(p []byte) error {
	if err := checkInput(p); err != nil {
		return err
	}
	return v.stream.write(frame.New(frame.Keys, p))
}

// Offer names the size that the pane borrows once this viewer types. The pane
// gets its own size back when the viewer leaves.
func (v *Viewer) Offer(cols, rows int) error { return v.stream.tellSize(wire.OpOffer, cols, rows) }

// Resize changes the pane's own size, which outlasts the viewer.
func (v *Viewer) Resize(cols, rows int) error { return v.stream.tellSize(wire.OpResize, cols, rows) }

// SetColors gives the colours, as 0xRRGGBB, that the host reports to a program
// that asks for the terminal's foreground and background.
func (v *Viewer) SetColors(fg, bg uint32) error {
	return v.stream.tell(wire.Request{Op: wire.OpColors, FG: fg, BG: bg})
}

// Close stops following the pane.
func (v *Viewer) Close() error { return v.stream.conn.Close() }
