package daemon

import (
	"fmt"
	"log/slog"
	"os"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"foredeck/ptyhost/proc"
	"foredeck/ptyhost/wire"
)

const (
	// grace is the time between the hang-up and the kill.
	grace = 3 * time.Second
	// maxKills bounds the wait for processes that we may not or cannot kill. It counts
	// rounds rather than time, so that a host that was held up still gets to try.
	maxKills   = 50
	roundPause = 100 * time.Millisecond
)

// reap records the exit of each program that has ended.
func (h *host) reap() {
	codes := make(map[*pane]int)
	for _, p := range h.allPanes() {
		if code, ended := p.wait(); ended {
			codes[p] = code
		}
	}
	if len(codes) == 0 {
		return
	}
	h.census.Take()
	h.listener.drain(bounded())
	for l := range h.allLinks {
		l.finishOpening() // a program's last hooks come before its exit
	}
	for p, code := range codes {
		p.count(true)
		p.master.drain(bounded())
		p.do(func() { p.exited(code) })
	}
}

// wait collects the program's exit code, or minus its signal, if it has just ended.
func (p *pane) wait() (code int, ended bool) {
	if p.describe().Exited {
		return 0, false
	}
	var status unix.WaitStatus
	if pid, _ := unix.Wait4(p.PID, &status, unix.WNOHANG, nil); pid != p.PID {
		return 0, false
	}
	if status.Signaled() {
		return -int(status.Signal()), true
	}
	return status.ExitStatus(), true
}

// exited gives the PTY back to the system and keeps the screen.
func (p *pane) exited(code int) {
	if p.Exited {
		return
	}
	p.Exited = true
	p.master.close()
	p.host.journal.exit(p.ID, code)
	p.exit <- struct{}{}
	for _, v := range slices.Clone(p.viewers) {
		if v.terminal != nil {
			v.remove(wire.ErrExited)
		}
	}
}

// count finds the pane's processes in the latest census. It remembers them, so that
// one which has left the session stays ours when its parent dies. ours vouches that
// the session cannot have passed to strangers since the last count.
func (p *pane) count(ours bool) (family []proc.Process) {
	p.do(func() {
		all, err := p.host.census.Latest()
		if err != nil {
			slog.Error("cannot list processes", "error", err)
			all = append(slices.Clone(p.Family), p.leader()...)
			all = slices.DeleteFunc(all, func(member proc.Process) bool { return !member.Alive() })
		}
		p.Family = proc.Family(all, p.Family, p.PID, ours || !p.Exited)
		family = p.Family
	})
	return family
}

func (p *pane) leader() []proc.Process {
	if leader, err := proc.Find(p.PID); err == nil && !p.Exited {
		return []proc.Process{leader}
	}
	return nil
}

// inhabited reports whether the pane's session may still have members.
func (p *pane) inhabited() (inhabited bool) {
	p.do(func() { inhabited = !p.Exited || slices.ContainsFunc(p.Family, proc.Process.Alive) })
	return inhabited
}

// end starts ending the pane, unless that is under way. l, if any, is answered
// when it is done.
func (p *pane) end(l *link) {
	if l != nil {
		p.mourners = append(p.mourners, l)
	}
	if p.KillAt.IsZero() {
		p.KillAt = time.Now().Add(grace)
		go p.seeOut()
	}
}

// seeOut hangs up, waits, kills, and forgets the pane. The PTY is drained
// meanwhile, so that programs can say their last words and call their hooks.
func (p *pane) seeOut() {
	ours, done := false, false
	for pause := time.Millisecond; ; pause = min(2*pause, roundPause) {
		p.host.enter(func() {
			p.host.census.Take()
			family := p.count(ours)
			if len(family) == 0 && ours {
				// A count can miss a process that was forked while it ran.
				p.host.census.Take()
				family = p.count(ours)
			}
			ours = slices.ContainsFunc(family, func(member proc.Process) bool { return member.Session == p.PID })
			done = p.press(family)
		})
		if done {
			return
		}
		select {
		case <-time.After(pause):
		case <-p.exit:
		}
	}
}

// press sends the signals that are due, and reports whether the ending is over.
func (p *pane) press(family []proc.Process) bool {
	var signals []unix.Signal
	var over bool
	var err error
	p.do(func() {
		switch now := time.Now(); {
		case p.Exited && len(family) == 0:
			over = true
		case !p.HungUp:
			// A stopped process sees the hang-up only when it continues.
			p.HungUp, p.KillAt, signals = true, now.Add(grace), []unix.Signal{unix.SIGHUP, unix.SIGCONT}
		case p.Kills == maxKills:
			over, err = true, survivors(family)
		case now.After(p.KillAt):
			p.Kills++
			signals = []unix.Signal{unix.SIGKILL}
		}
	})
	for _, signal := range signals {
		for _, member := range family {
			_ = member.Signal(signal) // the next count shows who is left
		}
	}
	if over {
		p.host.forget(p, err)
	}
	return over
}

func survivors(family []proc.Process) error {
	var pids []int
	for _, member := range family {
		pids = append(pids, member.PID)
	}
	return fmt.Errorf("the pane is closed, but these processes could not be killed: %v", pids)
}

func (h *host) forget(p *pane, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.panes, p.ID)
	p.do(func() {
		p.forgotten = true
		p.exited(-int(unix.SIGKILL)) // for a program that outlasted even that
		for _, l := range p.mourners {
			l.answer(wire.Response{}, err)
		}
		for _, v := range slices.Clone(p.viewers) {
			v.remove(fmt.Errorf("%w: %q has been ended", wire.ErrNoPane, p.ID))
		}
	})
	h.exitIfDone()
}

// shutdown ends every pane and then the process. l, if any, is answered last.
func (h *host) shutdown(l *link) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.stopping = true
	if l != nil {
		h.mourners = append(h.mourners, l)
	}
	for _, p := range h.panes {
		p.do(func() { p.end(nil) })
	}
	h.exitIfDone()
}

func (h *host) exitIfDone() {
	if !h.stopping || len(h.panes) > 0 {
		return
	}
	slog.Info("stopping")
	// In this order, a caller who is answered can start the next host at once.
	_ = os.Remove(h.socket)
	unix.Close(h.lock)
	for _, l := range h.mourners {
		l.answer(wire.Response{}, nil)
	}
	os.Exit(0)
}
