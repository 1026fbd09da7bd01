package daemon

import (
	"fmt"
	"slices"
	"time"

	"foredeck/ptyhost/wire"
)

const (
	// paintInterval is the least time between repaints.
	paintInterval = 16 * time.Millisecond
	// syncPatience is how long a program may hold back repaints in mid-frame.
	syncPatience = 100 * time.Millisecond
	// settleTime spares a window the history at every step of a resize.
	settleTime = 100 * time.Millisecond
	// echoPaints is how many repaints follow a key without delay.
	echoPaints = 3
	// maxLag is how much relayed output may wait for a viewer.
	maxLag = 256 << 10
)

// A viewer follows a pane, in a window or on an attached terminal.
//
// While a window is live, it gets the program's own bytes. A flood, a resize or
// its own slowness puts it behind: then it gets repaints, and only when it has
// read everything else. Once the pane is calm it catches up and is live again.
// A terminal is never live. The pane's mu guards the viewer.
type viewer struct {
	viewerState
	pane     *pane
	link     *link
	terminal *terminal // nil for a window

	dirty     bool // the screen has changed since the last repaint
	dirtyAt   time.Time
	behindAt  time.Time
	paintedAt time.Time
	echoes    int // repaints that need not wait their turn
	timerSet  bool
	gone      bool
}

// viewerState survives an upgrade.
type viewerState struct {
	ScreenOnly bool // its snapshots leave the history out, until it misses output
	Live       bool
	Offer      wire.Size
	Borrowing  bool      // the pane has the offered size because this viewer typed
	Told       wire.Size // the size of a window's terminal
	Allowance  int       // the backlog that the last snapshot left
}

// view makes l a window's viewer.
func (p *pane) view(l *link, screenOnly bool) {
	l.respond(wire.Response{})
	p.addViewer(&viewer{link: l, viewerState: viewerState{ScreenOnly: screenOnly}}).catchUp()
}

func (p *pane) addViewer(v *viewer) *viewer {
	p.attend()
	v.pane, v.link.viewer = p, v
	p.viewers = append(p.viewers, v)
	v.port().whenDrained(func() { p.do(func() { v.refresh(time.Now()) }) })
	return v
}

// port is where the viewer's picture goes.
func (v *viewer) port() *port {
	if v.terminal != nil {
		return v.terminal.port
	}
	return v.link.port
}

func (v *viewer) send(data []byte) {
	if len(data) == 0 {
		return
	}
	if v.terminal != nil {
		v.terminal.port.send(data)
		return
	}
	f := wire.Frame{Data: data}
	if size := v.pane.size(); size != v.Told {
		v.Told, f.Cols, f.Rows = size, size.Cols, size.Rows
	}
	v.link.port.give(wire.EncodeOutput(f))
}

// follow takes in a piece of output that is already on the screen.
func (v *viewer) follow(relay []byte, flood bool, now time.Time) {
	if v.Live && !flood {
		backlog := v.port().backlog()
		if v.Allowance = min(v.Allowance, backlog); backlog <= v.Allowance+maxLag {
			v.send(relay)
			return
		}
	}
	if v.Live || flood {
		v.ScreenOnly = false // or its scrollback would have a gap
	}
	v.fallBehind(now)
	v.refresh(now)
}

func (v *viewer) fallBehind(now time.Time) {
	if v.Live {
		v.behindAt = now
	}
	if v.Live || !v.dirty {
		v.dirtyAt = now
	}
	v.Live, v.dirty = false, true
}

// redraw shows the whole screen at once, after a change of size.
func (v *viewer) redraw() {
	now := time.Now()
	v.fallBehind(now)
	v.behindAt, v.paintedAt = now, time.Time{}
	if v.terminal != nil {
		v.terminal.rows = nil
	}
	v.refresh(now)
}

// refresh does what is due for a viewer that is not live, and sets a timer only
// if more will be. A viewer with a backlog is refreshed when that drains.
func (v *viewer) refresh(now time.Time) {
	if v.Live || v.gone || v.port().backlog() > 0 {
		return
	}
	p := v.pane
	window := v.terminal == nil
	if window && now.Sub(v.behindAt) >= settleTime && p.meter.settled(now) {
		v.catchUp()
		return
	}
	midFrame := p.screen.Synchronized() && now.Sub(v.dirtyAt) < syncPatience
	if v.dirty && !midFrame && (v.echoes > 0 || now.Sub(v.paintedAt) >= paintInterval) {
		v.repaint()
		v.dirty, v.paintedAt, v.echoes = false, now, max(v.echoes-1, 0)
	}
	if v.dirty || window {
		v.refreshSoon()
	}
}

func (v *viewer) refreshSoon() {
	if v.timerSet {
		return
	}
	v.timerSet = true
	time.AfterFunc(paintInterval, func() {
		v.pane.host.enter(func() {
			v.pane.do(func() {
				v.timerSet = false
				v.refresh(time.Now())
			})
		})
	})
}

func (v *viewer) repaint() {
	buffer := buffers.Get().(*[32 << 10]byte)
	defer buffers.Put(buffer)
	switch size := v.pane.size(); {
	case v.terminal == nil:
		v.send(v.pane.screen.Repaint(buffer[:0], size.Cols, size.Rows))
	case reclaimed(v.terminal.port.fd):
		// Not here, where the caller is going through the pane's viewers.
		go v.pane.host.enter(func() { v.leave(wire.ErrDetached) })
	default:
		v.send(v.terminal.paint(buffer[:0], v.pane.screen, v.Offer))
	}
}

// catchUp makes a window's terminal equal to the screen, history and all, so
// that the program's bytes mean the same to both.
func (v *viewer) catchUp() {
	v.send(v.pane.screen.Snapshot(nil, !v.ScreenOnly))
	v.Live, v.dirty, v.Allowance = true, false, v.port().backlog()
	v.pane.host.tidySoon()
}

// keys takes input from a window.
func (v *viewer) keys(b []byte) {
	v.pane.do(func() {
		// A window that types without reading its refusals gets no more of them.
		if err := v.input(b); err != nil && v.link.port.backlog() <= v.Allowance+maxLag {
			v.link.respond(wire.Response{Failure: wire.Fail(err)})
		}
	})
}

func (v *viewer) input(b []byte) error {
	p := v.pane
	if v.gone || p.Exited || len(b) == 0 {
		return nil
	}
	if !isTyping(b) {
		_ = p.input(b) // a lost report of the mouse or the focus is no news
		return nil
	}
	p.attend()
	p.lendTo(v)
	v.echoes = echoPaints
	return p.input(b)
}

// adjust carries out a request within a viewer's stream.
func (v *viewer) adjust(request wire.Request) error {
	if request.Op != wire.OpColors {
		if request.Op != wire.OpOffer && request.Op != wire.OpResize {
			return fmt.Errorf("unknown request %q for a viewer", request.Op)
		}
		if err := request.Size.Check(); err != nil {
			return err
		}
	}
	p := v.pane
	p.do(func() {
		switch {
		case v.gone:
		case request.Op == wire.OpColors:
			p.screen.SetColors(request.FG, request.BG)
		case request.Op == wire.OpResize:
			if p.Own = request.Size; v.terminal == nil {
				v.Offer = wire.Size{} // or its next key would undo the resize
			}
			p.lendTo(nil)
		default:
			v.offer(request.Size)
		}
	})
	return nil
}

func (v *viewer) offer(size wire.Size) {
	v.Offer = size
	if v.Borrowing && size != v.pane.size() {
		v.pane.lendTo(v)
	} else if v.terminal != nil {
		v.redraw()
	}
}

func (v *viewer) leave(reason error) { v.pane.do(func() { v.remove(reason) }) }

// remove restores an attached terminal, tells the client why, and gives back a borrowed size.
func (v *viewer) remove(reason error) {
	if v.gone {
		return
	}
	v.gone = true
	p := v.pane
	p.viewers = slices.DeleteFunc(p.viewers, func(other *viewer) bool { return other == v })
	if v.terminal != nil {
		v.terminal.giveBack()
	}
	if v.Borrowing {
		p.lendTo(nil)
	}
	v.link.answer(wire.Response{}, reason)
}
