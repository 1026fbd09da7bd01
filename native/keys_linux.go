package native

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"foredeck/native/chord"
)

type keyboard struct {
	conn *xgb.Conn

	mu    sync.Mutex
	bound map[grab]int
}

type grab struct {
	code      xproto.Keycode
	modifiers uint16
}

// lockStates are the states of Caps Lock and Num Lock, which X11 counts as modifiers.
var lockStates = []uint16{0, xproto.ModMaskLock, xproto.ModMask2, xproto.ModMaskLock | xproto.ModMask2}

// Bind replaces the global shortcuts, and returns for each chord why it could not be had, or nil.
func (d *Desktop) Bind(chords []chord.Chord) []error {
	errs := make([]error, len(chords))
	unreachable := d.keys.connect(d.emit)
	d.keys.mu.Lock()
	defer d.keys.mu.Unlock()
	for held := range d.keys.bound {
		d.keys.release(held)
	}
	d.keys.bound = map[grab]int{}
	for i, c := range chords {
		switch {
		case c == chord.Chord{}:
		case unreachable != nil:
			errs[i] = unreachable
		default:
			errs[i] = d.keys.take(c, i)
		}
	}
	return errs
}

func (k *keyboard) connect(emit func(Event)) error {
	if k.conn != nil {
		return nil
	}
	if os.Getenv("WAYLAND_DISPLAY") != "" {
		return fmt.Errorf("global shortcuts are %w under Wayland", ErrUnavailable)
	}
	xgb.Logger.SetOutput(io.Discard) // it remarks on every display that needs no authority file
	conn, err := xgb.NewConn()
	if err != nil {
		return err
	}
	k.conn = conn
	go k.listen(emit)
	return nil
}

func (k *keyboard) root() xproto.Window { return xproto.Setup(k.conn).DefaultScreen(k.conn).Root }

func (k *keyboard) take(c chord.Chord, index int) error {
	setup := xproto.Setup(k.conn)
	mapping, err := xproto.GetKeyboardMapping(k.conn, setup.MinKeycode, byte(setup.MaxKeycode-setup.MinKeycode+1)).Reply()
	if err != nil {
		return err
	}
	at := slices.Index(mapping.Keysyms, xproto.Keysym(c.Keysym))
	if at < 0 {
		return errors.New("the keyboard's layout has no such key")
	}
	wanted := grab{
		setup.MinKeycode + xproto.Keycode(at/int(mapping.KeysymsPerKeycode)),
		uint16(c.Mask(xproto.ModMaskControl, xproto.ModMask1, xproto.ModMaskShift, xproto.ModMask4)),
	}
	for _, locks := range lockStates {
		if xproto.GrabKeyChecked(k.conn, false, k.root(), wanted.modifiers|locks, wanted.code, xproto.GrabModeAsync, xproto.GrabModeAsync).Check() != nil {
			k.release(wanted)
			return ErrTaken
		}
	}
	k.bound[wanted] = index
	return nil
}

func (k *keyboard) release(held grab) {
	for _, locks := range lockStates {
		xproto.UngrabKey(k.conn, held.code, k.root(), held.modifiers|locks)
	}
}

func (k *keyboard) listen(emit func(Event)) {
	const modifiers = xproto.ModMaskControl | xproto.ModMask1 | xproto.ModMaskShift | xproto.ModMask4
	var released xproto.KeyReleaseEvent
	for {
		event, err := k.conn.WaitForEvent()
		switch event := event.(type) {
		case nil:
			if err == nil {
				return
			}
		case xproto.KeyReleaseEvent:
			released = event
		case xproto.KeyPressEvent:
			// A held key repeats as a release and a press at the same instant.
			repeat := event.Detail == released.Detail && event.Time-released.Time <= 1
			k.mu.Lock()
			index, bound := k.bound[grab{event.Detail, event.State & modifiers}]
			k.mu.Unlock()
			if bound && !repeat {
				emit(Pressed{index, time.Now()})
			}
		}
	}
}

// hasFocus asks the X server whether a window of this process has the focus.
// GTK cannot say while a shortcut is held, because it takes the grab for a loss of focus.
func (k *keyboard) hasFocus() bool {
	if k.conn == nil {
		return false
	}
	const property = "_NET_WM_PID"
	pid, atomErr := xproto.InternAtom(k.conn, false, uint16(len(property)), property).Reply()
	focus, err := xproto.GetInputFocus(k.conn).Reply()
	if err != nil || atomErr != nil {
		return false
	}
	for window := focus.Focus; ; {
		owner, err := xproto.GetProperty(k.conn, false, window, pid.Atom, xproto.AtomCardinal, 0, 1).Reply()
		if err == nil && len(owner.Value) == 4 {
			return int(xgb.Get32(owner.Value)) == os.Getpid()
		}
		tree, err := xproto.QueryTree(k.conn, window).Reply()
		if err != nil { // past the root
			return false
		}
		window = tree.Parent
	}
}

func (k *keyboard) close() {
	if k.conn != nil {
		k.conn.Close()
	}
}
