package tui

import (
	"context"
	"errors"
	"image"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"foredeck/app/api"
	"foredeck/ptyhost/screen"
	"foredeck/ptyhost/wire"
)

const (
	// framePatience is how long a program may hold back the picture in mid-frame.
	framePatience = 100 * time.Millisecond
	reopenAfter   = 200 * time.Millisecond
	quitPatience  = 5 * time.Second
	// maxUnsent is how many keys may wait for a backend that has stopped reading.
	maxUnsent = 1 << 14
)

// A pane is a live copy of one task's terminal.
type pane struct {
	id      string
	screen  *screen.Screen
	unsent  chan func(context.Context, *api.Terminal) error
	close   context.CancelFunc
	offered wire.Size
	stale   bool   // its stream has ended, and another is due
	problem string // why there is no stream

	// The last whole frame.
	rows    []string
	cursor  screen.Cursor
	overdue bool // a timer will end the wait for the next
}

// syncPane keeps one stream open, to the selected task's terminal.
func (m *model) syncPane() (opening tea.Cmd) {
	id, old := Pane(m.selected), m.pane
	if old != nil && (old.id != id || old.stale && m.watch != nil) {
		old.close()
		m.pane = nil
	}
	if m.pane == nil && id != "" && id != m.ownPane && m.watch != nil {
		ctx, cancel := context.WithCancel(m.ctx)
		p := &pane{id: id, screen: screen.New(2, 1, nil), close: cancel, unsent: make(chan func(context.Context, *api.Terminal) error, maxUnsent)}
		if old != nil && old.id == id {
			p.rows, p.screen = old.rows, old.screen
		}
		task := m.selected.ID
		m.pane, opening = p, func() tea.Msg { return p.ended(ctx, m.stream(ctx, p, task)) }
	}
	if size := m.paneSize(); m.pane != nil && m.pane.offered != size && !m.paneArea().Empty() {
		m.pane.offered = size
		m.pane.enqueue(func(ctx context.Context, terminal *api.Terminal) error {
			return terminal.Control(ctx, api.TerminalControl{Type: "offer", Cols: size.Cols, Rows: size.Rows})
		})
	}
	return opening
}

// paneSize is the nearest size to the terminal's area that a pane may have.
func (m *model) paneSize() wire.Size {
	area := m.paneArea()
	return wire.Size{Cols: area.Dx(), Rows: area.Dy()}.Clamp()
}

func (m *model) stream(ctx context.Context, p *pane, task string) error {
	// The stream outlives ctx for as long as it takes to send the last keys.
	lasting, cancel := context.WithCancel(m.ctx)
	defer cancel()
	terminal, err := m.client.Terminal(lasting, task)
	if err != nil {
		return err
	}
	go func() {
		defer terminal.Close()
		for lasting.Err() == nil && (ctx.Err() == nil || len(p.unsent) > 0) {
			select {
			case write := <-p.unsent:
				_ = write(lasting, terminal) // the reader below meets the same failure
			case <-ctx.Done():
			case <-lasting.Done():
			}
		}
	}()
	for {
		output, control, err := terminal.Next(lasting)
		if err != nil {
			return err
		}
		m.send(result(func() tea.Cmd {
			if control.Type == "refused" {
				m.notice = "Not typed: " + control.Reason
			}
			return p.take(output, control)
		}))
	}
}

func (p *pane) ended(ctx context.Context, err error) result {
	refusal, refused := errors.AsType[*api.Problem](err)
	if !refused {
		pause(ctx, reopenAfter)
	}
	return func() tea.Cmd {
		if p.stale = !refused; refused {
			p.problem = refusal.Detail
		}
		return nil
	}
}

func (p *pane) enqueue(write func(context.Context, *api.Terminal) error) (taken bool) {
	select {
	case p.unsent <- write:
		return true
	default:
		return false
	}
}

// write types into the selected task's terminal.
func (m *model) write(keys string) {
	if keys == "" || m.pane == nil || m.now().Before(m.listenAt) {
		return
	}
	if !m.pane.enqueue(func(ctx context.Context, terminal *api.Terminal) error { return terminal.Type(ctx, []byte(keys)) }) {
		m.notice = "Not typed: the backend has stopped reading"
	}
}

// quit takes its turn behind the keys that are still on their way.
func (m *model) quit() tea.Cmd {
	last := func(context.Context, *api.Terminal) error {
		m.send(tea.QuitMsg{})
		return nil
	}
	if p := m.pane; p == nil || m.watch == nil || p.stale || p.problem != "" || !p.enqueue(last) {
		return tea.Quit
	}
	return after(quitPatience, tea.QuitMsg{})
}

func (m *model) modes() screen.Modes {
	if m.pane == nil {
		return screen.Modes{}
	}
	return m.pane.screen.Modes()
}

func (p *pane) take(output []byte, control api.TerminalControl) tea.Cmd {
	if control.Type == "size" {
		p.screen.Resize(control.Cols, control.Rows)
		return nil // its picture follows
	}
	p.screen.Write(output)
	switch {
	case !p.screen.Synchronized():
		p.keepFrame()
	case !p.overdue:
		p.overdue = true
		return after(framePatience, result(func() tea.Cmd {
			if p.overdue {
				p.keepFrame()
			}
			return nil
		}))
	}
	return nil
}

func (p *pane) keepFrame() {
	_, rows := p.screen.Size()
	p.rows, p.cursor, p.overdue = make([]string, rows), p.screen.Cursor(), false
	for y := range p.rows {
		p.rows[y] = p.screen.Row(y)
	}
}

// origin is the first cell to show when only size fits. It keeps the cursor and the last lines in view.
func (p *pane) origin(size image.Point) image.Point {
	lowest := len(p.rows) - 1
	for lowest > p.cursor.Y && lowest >= size.Y && strings.TrimSpace(ansi.Strip(p.rows[lowest])) == "" {
		lowest--
	}
	origin := image.Pt(0, max(lowest-size.Y+1, 0))
	if p.cursor.Visible {
		origin = image.Pt(max(p.cursor.X-size.X+1, 0), min(origin.Y, p.cursor.Y))
	}
	return origin
}

// picture returns the rows that fit in size, and the cursor's place among them.
func (p *pane) picture(size image.Point) ([]string, *tea.Cursor) {
	origin := p.origin(size)
	rows := make([]string, min(size.Y, max(len(p.rows)-origin.Y, 0)))
	copy(rows, p.rows[min(origin.Y, len(p.rows)):])
	if cols, _ := p.screen.Size(); cols > size.X {
		for y, row := range rows {
			rows[y] = ansi.Cut(row, origin.X, origin.X+size.X)
		}
	}
	if !p.cursor.Visible || len(rows) == 0 {
		return rows, nil
	}
	cursor := tea.NewCursor(p.cursor.X-origin.X, p.cursor.Y-origin.Y)
	cursor.Shape, cursor.Blink = tea.CursorShape((p.cursor.Style+1)/2-1), p.cursor.Style%2 == 1
	return rows, cursor
}
