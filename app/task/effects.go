package task

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"foredeck/app/conversation"
	"foredeck/app/text"
)

// carryOut runs the effects that are due, unless the journal may still overtake them.
func (s *Service) carryOut() {
	for s.caughtUp && len(s.deferred) > 0 {
		effect := s.deferred[0]
		s.deferred = s.deferred[1:]
		effect()
	}
}

// tickRetry is the wait after a tick that could not be stored.
const tickRetry = 5 * time.Second

// tend does what a task's state calls for without any signal: it sets the timer,
// and hands hidden requests to a viewer who can see only the terminal.
func (s *Service) tend(id string) {
	if timer := s.timers[id]; timer != nil {
		timer.Stop()
		delete(s.timers, id)
	}
	r := s.open[id]
	if r == nil {
		return
	}
	if deadline := r.State.Deadline(); !deadline.IsZero() {
		s.timers[id] = time.AfterFunc(time.Until(deadline), func() {
			s.mu.Lock()
			defer s.mu.Unlock()
			if !s.notify(id, conversation.Tick{}) && s.caughtUp && s.timers[id] != nil {
				s.timers[id].Reset(tickRetry)
			}
		})
	}
	if s.presenceAt(id).TerminalOnly {
		for _, pending := range r.State.Asks {
			if !pending.OnScreen && s.release(id, pending) == nil {
				return // the release has tended the task again
			}
		}
	}
}

// notify applies a signal whose failure nobody could act on, and reports whether it was stored.
func (s *Service) notify(id string, signal any) bool {
	if s.open[id] == nil || !s.caughtUp {
		return false
	}
	err := s.commit(func(c *change) { c.signal(id, signal) })
	if err != nil {
		slog.Error("store a task's state", "task", id, "error", err)
	}
	return err == nil
}

func (s *Service) reply(hold uint64, output []byte) error {
	ctx, cancel := context.WithTimeout(context.Background(), hostPatience)
	defer cancel()
	return s.Host.Reply(ctx, hold, output)
}

func (s *Service) pressInterrupt(r *record) error {
	ctx, cancel := context.WithTimeout(context.Background(), hostPatience)
	defer cancel()
	return s.Host.Input(ctx, r.Pane, []byte(s.Programs.Adapter(r.Agent).Info().InterruptKeys))
}

func (s *Service) readScreen(id string) {
	r := s.open[id]
	if r == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), hostPatience)
	defer cancel()
	if screen, err := s.Host.Capture(ctx, r.Pane, false, false); err == nil {
		s.notify(id, conversation.ScreenRead{Dialog: s.Programs.Adapter(r.Agent).Dialog(string(screen))})
	}
}

// readHead brings the branch of every task in a folder up to date, and gives those that
// have just arrived their starting point. It takes the lock itself.
func (s *Service) readHead(dir string) {
	branch, commit := s.head(dir)
	s.mu.Lock()
	defer s.mu.Unlock()
	err := s.commit(func(c *change) {
		for id, r := range s.open {
			if r.Dir == dir && !r.launching {
				c.task(id).branch, c.task(id).Base = branch, cmp.Or(r.Base, commit)
			}
		}
	})
	if err != nil {
		slog.Error("store a task's starting point", "error", err)
	}
}

func (s *Service) head(dir string) (branch, commit string) {
	ctx, cancel := context.WithTimeout(context.Background(), hostPatience)
	defer cancel()
	branch, commit = s.Git.In(dir).Head(ctx)
	return text.Line(branch, titleLimit), commit
}
