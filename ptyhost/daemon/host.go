// Package daemon is the pane host: it owns the PTYs, their screens, the journal
// and the connections of clients and hooks.
//
// Goroutines wait for descriptors and timers outside the host's gate and do all
// their work inside it, with system calls that never block. Closing the gate
// therefore stops the host between steps, with its whole state in plain data.
// That is how an upgrade carries every connection over.
//
// Locks nest in this order: the gate, a port's reading, the host's mu,
// a pane's mu, the journal's mu, a port's mu.
package daemon

import (
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"foredeck/ptyhost/proc"
	"foredeck/ptyhost/wire"
)

type host struct {
	gate     sync.RWMutex
	home     folder
	info     wire.Info
	socket   string
	lock     int
	binary   *os.File // our own executable, whatever happens to its path
	listener *port
	journal  *journal
	links    sync.Map // of *link, as keys
	census   proc.Census

	attention atomic.Pointer[attention]
	untidy    atomic.Bool
	upgrading sync.Mutex

	mu       sync.Mutex
	panes    map[string]*pane
	stopping bool
	mourners []*link // waiting for the shutdown
}

// enter runs a step of work inside the gate. It must not be nested.
func (h *host) enter(step func()) {
	h.gate.RLock()
	defer h.gate.RUnlock()
	step()
}

func (h *host) pane(id string) (*pane, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if p := h.panes[id]; p != nil {
		return p, nil
	}
	return nil, fmt.Errorf("%w: %q", wire.ErrNoPane, id)
}

func (h *host) allPanes() []*pane {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.SortedFunc(maps.Values(h.panes), func(a, b *pane) int { return strings.Compare(a.ID, b.ID) })
}

func (h *host) allLinks(yield func(*link) bool) {
	h.links.Range(func(l, _ any) bool { return yield(l.(*link)) })
}

// fromAgent reports whether a process runs within an agent's pane.
func (h *host) fromAgent(pid int) (bool, error) {
	sessions := make(map[int]bool)
	for _, p := range h.allPanes() {
		if p.Agent && p.inhabited() {
			sessions[p.PID] = true
		}
	}
	within, err := proc.Within(pid, sessions)
	if err != nil {
		return false, fmt.Errorf("process %d: %w", pid, err)
	}
	return within, nil
}

func (h *host) listenOn(fd int) {
	h.listener = newPort(h, fd, h.accept)
	h.listener.start()
}

// accept takes one waiting connection.
func (h *host) accept(listener int) progress {
	syscall.ForkLock.RLock()
	fd, _, err := unix.Accept(listener)
	if err == nil {
		unix.CloseOnExec(fd)
	}
	syscall.ForkLock.RUnlock()
	if errors.Is(err, unix.EAGAIN) {
		return idle
	} else if err != nil {
		return throttled // out of descriptors, most likely
	}
	if uid, err := proc.SocketUID(fd); err != nil || uid != os.Getuid() {
		unix.Close(fd)
		return busy
	}
	// macOS gives a socket 8 KB, which would send a snapshot in hundreds of steps.
	_ = unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_SNDBUF, 128<<10)
	l := h.newLink(fd)
	// Hooks that queued up while we were away keep their order.
	if l.isHook() {
		l.finishOpening()
	}
	l.port.start()
	return busy
}

// restoreSocket listens afresh if the socket's file has been removed, as
// cleaners of /tmp do.
func (h *host) restoreSocket() {
	if _, err := os.Stat(h.socket); err == nil {
		return
	}
	h.gate.Lock()
	defer h.gate.Unlock()
	fd, _, err := listen(h.home)
	if err != nil {
		slog.Error("the socket is gone", "error", err)
		return
	}
	h.listener.close()
	h.listenOn(fd)
}

// attention is the latest sign that a person waits for a pane: a key, or a new view of it.
type attention struct {
	pane int // its PID, so that an ended pane is not kept alive
	at   time.Time
}

func (p *pane) attend() { p.host.attention.Store(&attention{pane: p.PID, at: time.Now()}) }

// attendingElsewhere reports whether someone waits for a pane other than p.
func (h *host) attendingElsewhere(p *pane, now time.Time) bool {
	const span = time.Second // a pause between words
	latest := h.attention.Load()
	return latest != nil && latest.pane != p.PID && now.Sub(latest.at) < span
}
