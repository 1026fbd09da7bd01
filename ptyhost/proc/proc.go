// Package proc finds out about other processes: who is at the far end of a
// socket, and which processes belong to a terminal.
package proc

import (
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

// ErrGone reports a process that has exited.
var ErrGone = errors.New("no such process")

// Process is a live process.
type Process struct {
	PID     int
	Parent  int
	Session int
	Started uint64 // tells the process from a later one with the same PID
}

// PeerPID returns the process that opened the far end of conn.
func PeerPID(conn *net.UnixConn) (int, error) {
	raw, err := conn.SyscallConn()
	if err != nil {
		return 0, err
	}
	var pid int
	if closed := raw.Control(func(fd uintptr) { pid, err = SocketPID(int(fd)) }); closed != nil {
		return 0, closed
	}
	return pid, err
}

// Alive reports whether p still runs.
func (p Process) Alive() bool {
	now, err := Find(p.PID)
	return err == nil && now.Started == p.Started
}

// Signal signals p, unless its PID has passed to another process.
func (p Process) Signal(signal syscall.Signal) error {
	if !p.Alive() {
		return ErrGone
	}
	return syscall.Kill(p.PID, signal)
}

// Within reports whether the process or one of its ancestors is in one of the sessions.
func Within(pid int, sessions map[int]bool) (bool, error) {
	p, err := Find(pid)
	for err == nil && !sessions[p.Session] && p.Parent > 1 {
		parent, gone := Find(p.Parent)
		if gone == nil {
			p = parent
			continue
		}
		// Either the parent has just exited and p has a new one, or it is
		// hidden from us and so belongs to another user.
		before := p.Parent
		if p, err = Find(p.PID); p.Parent == before {
			break
		}
	}
	return err == nil && sessions[p.Session], err
}

// A Census shares the work of All, so that ending many panes at once does not
// list every process for each of them.
type Census struct {
	taking sync.Mutex
	latest atomic.Pointer[listing]
}

type listing struct {
	began time.Time
	all   []Process
	err   error
}

// Take returns once there is a list that was begun after the call.
func (c *Census) Take() {
	asked := time.Now()
	c.taking.Lock()
	defer c.taking.Unlock()
	if l := c.latest.Load(); l == nil || !l.began.After(asked) {
		l = &listing{began: time.Now()}
		l.all, l.err = All()
		c.latest.Store(l)
	}
}

// Latest returns the newest list without waiting. Take comes first, and callers must not change it.
func (c *Census) Latest() ([]Process, error) {
	l := c.latest.Load()
	return l.all, l.err
}

// Family returns those of all that are among known, in the session, or
// descended from either. The number of a session that has emptied can be given
// out again, so unless the caller knows it to be ours, the session counts only
// while one of known is in it.
func Family(all, known []Process, session int, ours bool) []Process {
	started := make(map[int]uint64, len(known))
	for _, p := range known {
		started[p.PID] = p.Started
	}
	isKnown := func(p Process) bool {
		at, ok := started[p.PID]
		return ok && at == p.Started
	}
	children := make(map[int][]Process)
	for _, p := range all {
		ours = ours || isKnown(p) && p.Session == session
		children[p.Parent] = append(children[p.Parent], p)
	}
	var family []Process
	seen := make(map[int]bool)
	var add func(Process)
	add = func(p Process) {
		if seen[p.PID] {
			return
		}
		seen[p.PID] = true
		family = append(family, p)
		for _, child := range children[p.PID] {
			add(child)
		}
	}
	for _, p := range all {
		if isKnown(p) || ours && p.Session == session {
			add(p)
		}
	}
	return family
}
