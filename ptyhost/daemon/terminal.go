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
	leaveTerminal = "\x18" + screen.ResetModes + "\x1b[?1049l"
)

// A terminal is a user's tty that a client has handed over.
type terminal struct {
	terminalState
	port *port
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
	v.terminal = &terminal{terminalState{Settings: settings}, newPort(p.host, fd, v.readKeys)}
	p.addViewer(v)
	l.respond(wire.Response{Data: []byte(leaveTerminal)})
	v.send([]byte(enterTerminal))
	v.terminal.port.start()
	v.redraw()
	return nil
}

// readKeys takes one piece of what the user has typed on the terminal.
func (v *viewer) readKeys(fd int) progress {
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
		_ = tty.Apply(fd, t.Settings) // fails if the terminal has closed
	})
}

// staysOnScreen reports whether output, which holds whole sequences, does no
// more than draw. What might reach past the alternate screen and outlast the
// attachment (switching screens, erasing scrollback, a reset, titles, colours,
// the stack of keyboard modes) is shown by a repaint instead.
func staysOnScreen(output []byte) bool {
	for {
		i := bytes.IndexByte(output, esc)
		if i < 0 || i == len(output)-1 {
			return true
		}
		output = output[i:]
		switch output[1] {
		case 'c', 'P', '_', '^', 'X':
			return false
		case ']':
			if !bytes.HasPrefix(output[2:], []byte("8;")) {
				return false
			}
		case '[':
			if params, final, _ := controlSequence(output); reachesOut(params, final) {
				return false
			}
		}
		output = output[2:]
	}
}

func reachesOut(params []byte, final byte) bool {
	switch final {
	case 'h', 'l':
		return bytes.Contains(params, []byte("47")) || bytes.Contains(params, []byte("104"))
	case 'J':
		return bytes.Contains(params, []byte("3"))
	case 'u':
		return len(params) > 0
	}
	return final == 't' || final == 0
}
