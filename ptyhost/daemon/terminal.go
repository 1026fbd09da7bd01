package daemon

import (
	"bytes"
	"errors"
	"fmt"

	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"foredeck/ptyhost/screen"
	"foredeck/ptyhost/tty"
	"foredeck/ptyhost/wire"
)

const (
	// The pane is drawn on the alternate screen, which leaves the user's own
	// screen and scrollback as they were.
	enterTerminal = "\x1b[?1049h"
	// CAN first abandons any sequence that was cut short.
	leaveTerminal = "\x18" + screen.ResetModes

	beginUpdate, endUpdate = "\x1b[?2026h", "\x1b[?2026l"
	showCursor, hideCursor = "\x1b[?25h", "\x1b[?25l"
	// A terminal that draws an emoji wider than we do must not scroll for it.
	noWrap      = "\x1b[?7l"
	reportFocus = "\x1b[?1004h"
)

// A terminal is a user's tty that a client has handed over.
type terminal struct {
	terminalState
	port *port

	// What it shows. rows is nil when that is unknown or cropped.
	rows   [][]byte
	modes  screen.Modes
	cursor screen.Cursor
	bells  int
}

// terminalState survives an upgrade.
type terminalState struct {
	Settings unix.Termios // as the user had them
	Keyboard keyboard
}

// attach makes the terminal that came with l's request a viewer.
func (p *pane) attach(l *link) error {
	if p.Exited {
		return wire.ErrExited
	}
	fd := l.Passed
	if fd == 0 {
		return errors.New("no terminal came with the request")
	}
	settings, err := tty.Settings(fd)
	if err != nil {
		return fmt.Errorf("not a terminal: %w", err)
	}
	if device, err := tty.Device(fd); err == nil && device == p.Device {
		return errors.New("a pane cannot be attached to itself")
	}
	size := p.size() // for a terminal that does not know its own
	if cols, rows, err := tty.Size(fd); err == nil && cols > 0 && rows > 0 {
		size = wire.Size{Cols: cols, Rows: rows}.Clamp()
	}
	if _, err := term.MakeRaw(fd); err != nil {
		return err
	}
	l.Passed = 0
	v := &viewer{link: l, viewerState: viewerState{Offer: size}}
	v.terminal = &terminal{terminalState: terminalState{Settings: settings}, port: newPort(p.host, fd, v.readKeys), bells: p.screen.Bells()}
	p.addViewer(v)
	l.respond(wire.Response{Data: []byte(leaveTerminal)})
	v.send([]byte(enterTerminal))
	v.terminal.port.start()
	v.redraw()
	return nil
}

// readKeys takes one piece of what the user has typed on the terminal.
func (v *viewer) readKeys(fd int) progress {
	if reclaimed(fd) {
		v.leave(wire.ErrDetached)
		return idle
	}
	buffer := buffers.Get().(*[32 << 10]byte)
	defer buffers.Put(buffer)
	n, err := read(fd, buffer[:])
	if nothingYet(err) {
		return idle
	}
	v.pane.do(func() {
		if err != nil || n == 0 {
			v.remove(fmt.Errorf("%w: the terminal has closed", wire.ErrDetached))
			return
		}
		keys, detach := v.terminal.Keyboard.read(buffer[:n])
		if v.input(keys) != nil && v.terminal.port.backlog() == 0 {
			v.send([]byte("\a"))
		}
		if detach {
			v.remove(wire.ErrDetached)
		}
	})
	return busy
}

// giveBack restores the terminal without waiting, even if it has stopped reading.
func (t *terminal) giveBack() {
	fd := t.port.fd
	t.port.closeAfter(func() {
		if n, _ := t.port.write([]byte(leaveTerminal)); n < len(leaveTerminal) {
			_ = tty.DiscardOutput(fd)
			t.port.write([]byte(leaveTerminal))
		}
		if !reclaimed(fd) { // or the settings are those of the shell's line editor
			_ = tty.Apply(fd, t.Settings) // fails if the terminal has closed
		}
	})
}

// reclaimed reports whether the user's shell has taken a terminal back, as it does
// when the client is stopped or killed. Output processing is then on again.
func reclaimed(fd int) bool {
	settings, err := sysSettings(fd)
	return err == nil && settings.Oflag&unix.OPOST != 0
}

// paint appends what brings the terminal, of the given size, up to date with s.
// The program's own bytes never reach it, since those could leave the alternate
// screen, erase the scrollback or change the title.
func (t *terminal) paint(dst []byte, s *screen.Screen, size wire.Size) []byte {
	cols, rows := s.Size()
	fits := size == wire.Size{Cols: cols, Rows: rows}
	modes, cursor := s.Modes(), s.Cursor()
	whole := !fits || len(t.rows) != rows || modes != t.modes || cursor.Style != t.cursor.Style
	if whole {
		dst = s.Repaint(dst, size.Cols, size.Rows)
		if modes.Focus && !t.modes.Focus {
			dst = append(dst, reportFocus...)
		}
		t.rows = nil
		if fits {
			t.rows = make([][]byte, rows)
		}
	}
	start := len(dst)
	for y := range t.rows {
		// The row is drafted in dst's spare room: garbage from every key would slow the echo.
		row := s.AppendRow(dst[len(dst):], y)
		if bytes.Equal(row, t.rows[y]) {
			continue
		}
		if t.rows[y] = append(t.rows[y][:0], row...); whole {
			continue
		}
		if len(dst) == start {
			dst = append(dst, beginUpdate+hideCursor+noWrap...)
		}
		dst = append(moveTo(dst, 0, y), t.rows[y]...)
	}
	if changed := len(dst) > start; changed || !whole && cursor != t.cursor {
		dst = moveTo(dst, cursor.X, cursor.Y)
		if cursor.Visible {
			dst = append(dst, showCursor+endUpdate...)
		} else {
			dst = append(dst, hideCursor+endUpdate...)
		}
	}
	if s.Bells() > t.bells {
		dst = append(dst, '\a')
	}
	t.modes, t.cursor, t.bells = modes, cursor, s.Bells()
	return dst
}

func moveTo(dst []byte, x, y int) []byte { return fmt.Appendf(dst, "\x1b[%d;%dH", y+1, x+1) }
