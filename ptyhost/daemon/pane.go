package daemon

import (
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"foredeck/ptyhost/proc"
	"foredeck/ptyhost/screen"
	"foredeck/ptyhost/tty"
	"foredeck/ptyhost/wire"
)

const (
	// maxUnread is how much input may wait for a program that is not reading.
	maxUnread = 2 * wire.MaxInput
	// maxUnreadReplies stops a program that asks and never reads from filling that.
	maxUnreadReplies = wire.MaxInput + 1<<20
	// The least time between batches of titles and status reports.
	calmReports, floodReports = 4 * time.Millisecond, 100 * time.Millisecond
)

// A pane is one program, its PTY and its screen.
type pane struct {
	paneState
	host   *host
	master *port         // closed, or nil, once the program has exited
	exit   chan struct{} // wakes an ending when the program exits

	mu        sync.Mutex
	screen    *screen.Screen
	meter     meter
	viewers   []*viewer
	mourners  []*link // waiting for the pane's end
	forgotten bool
}

// paneState survives an upgrade. The first five fields never change; the
// pane's mu guards the rest.
type paneState struct {
	ID         string
	PID        int // also names the pane's session
	Agent      bool
	Credential string
	Device     uint64 // of the program's side of the PTY

	Own       wire.Size // the size when no viewer has borrowed the pane
	LastTitle string
	Exited    bool
	Family    []proc.Process // its processes at the last count
	KillAt    time.Time      // set once the pane is being ended
	HungUp    bool
	Kills     int
}

func (h *host) newPane(state paneState) *pane {
	return &pane{paneState: state, host: h, exit: make(chan struct{}, 1)}
}

// try runs f with the pane locked. A bug in the screen model costs this pane
// its picture, rather than every pane its life.
func (p *pane) try(f func()) (err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	defer func() {
		if bug := recover(); bug != nil {
			slog.Error("clearing a broken screen", "pane", p.ID, "panic", bug, "stack", string(debug.Stack()))
			err = errors.New("the pane's screen failed and was cleared")
			size := p.size()
			p.screen = screen.New(size.Cols, size.Rows, p)
			for _, v := range p.viewers {
				v.fallBehind(time.Now())
				v.refreshSoon()
			}
		}
	}()
	f()
	return nil
}

// do is try for callers that have nobody to tell.
func (p *pane) do(f func()) { _ = p.try(f) }

func (p *pane) size() wire.Size {
	cols, rows := p.screen.Size()
	return wire.Size{Cols: cols, Rows: rows}
}

func (p *pane) describe() (description wire.Pane) {
	p.do(func() {
		size := p.size()
		description = wire.Pane{ID: p.ID, PID: p.PID, Agent: p.Agent, Cols: size.Cols, Rows: size.Rows, Exited: p.Exited}
	})
	return description
}

// readOutput takes one piece of what the program has printed.
func (p *pane) readOutput(fd int) progress {
	buffer := buffers.Get().(*[32 << 10]byte)
	defer buffers.Put(buffer)
	n, err := read(fd, buffer[:])
	if err != nil || n == 0 {
		// Even an end of file ends nothing: the program may open its terminal again.
		return idle
	}
	next, now := busy, time.Now()
	p.do(func() {
		flood := p.meter.add(now, n)
		p.show(buffer[:n], flood, now)
		if flood && p.host.attendingElsewhere(p, now) {
			next = throttled
		}
	})
	return next
}

// show puts output on the screen and passes it on to the viewers.
func (p *pane) show(output []byte, flood bool, now time.Time) {
	if p.Exited {
		return
	}
	var relay []byte
	if !flood && slices.ContainsFunc(p.viewers, func(v *viewer) bool { return v.Live }) {
		buffer := buffers.Get().(*[32 << 10]byte)
		defer buffers.Put(buffer)
		relay = p.screen.WriteRelay(buffer[:0], output)
	} else {
		p.screen.Write(output)
	}
	for _, v := range p.viewers {
		v.follow(relay, flood, now)
	}
}

// input queues all of b for the program, or none of it.
func (p *pane) input(b []byte) error {
	if p.Agent {
		b = withoutSuspend(b)
	}
	switch {
	case p.Exited:
		return wire.ErrExited
	case len(b) > wire.MaxInput:
		return fmt.Errorf("%w: it is over the limit of %d MB", wire.ErrInput, wire.MaxInput>>20)
	case p.master.backlog()+len(b) > maxUnread:
		return fmt.Errorf("%w: the program has not read its earlier input", wire.ErrInput)
	case tty.WouldTruncate(p.master.fd, b):
		return fmt.Errorf("%w: the program takes lines of at most %d bytes", wire.ErrInput, tty.MaxLine)
	case !p.master.send(b):
		return fmt.Errorf("%w: the program has closed its terminal", wire.ErrInput)
	}
	return nil
}

// lendTo gives the pane the size that v offers, or its own if v is nil or offers none.
func (p *pane) lendTo(v *viewer) {
	size := p.Own
	for _, other := range p.viewers {
		if other.Borrowing = other == v && v.Offer != (wire.Size{}); other.Borrowing {
			size = v.Offer
		}
	}
	if size == p.size() {
		return
	}
	p.screen.Resize(size.Cols, size.Rows)
	if !p.Exited {
		_ = tty.Resize(p.master.fd, size.Cols, size.Rows) // fails only as the program exits
	}
	for _, v := range p.viewers {
		v.redraw()
	}
}

// Reply answers one of the program's queries.
func (p *pane) Reply(answer []byte) {
	if !p.Exited && p.master.backlog() < maxUnreadReplies {
		p.master.send(answer)
	}
}

// Title journals a change of title.
func (p *pane) Title(title string) {
	if title != p.LastTitle {
		p.LastTitle = title
		p.report(wire.Title, title)
	}
}

// Status journals an OSC 7501 report.
func (p *pane) Status(report string) { p.report(wire.Status, report) }

// report journals what a program can say far faster than is worth a message each.
func (p *pane) report(kind wire.Kind, text string) {
	interval := calmReports
	if p.meter.level == calmBurst {
		interval = floodReports
	}
	p.host.journal.recordPaced(p.ID, kind, []byte(text), interval)
}

// A meter tells a flood from calm output: it is a bucket that output fills and
// that leaks at a steady rate.
type meter struct {
	level int
	at    time.Time
}

const (
	calmBurst = 256 << 10
	calmRate  = 2 // bytes a microsecond: about 32 KB per repaint
)

// add records n bytes and reports whether the bucket overflowed.
func (m *meter) add(now time.Time, n int) (flood bool) {
	level := max(0, m.level-int(min(now.Sub(m.at), time.Second).Microseconds())*calmRate) + n
	m.level, m.at = min(level, calmBurst), now
	return level > calmBurst
}

// settled reports whether the bucket has all but emptied.
func (m *meter) settled(now time.Time) bool {
	m.add(now, 0)
	return m.level < calmBurst/4
}
