package task

import (
	"context"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"foredeck/app/agent"
	"foredeck/app/conversation"
	"foredeck/app/text"
	"foredeck/ptyhost"
)

// cursor is how far the journal has been applied. It is stored with the state that resulted,
// so an entry counts once however the backend stops.
type cursor struct {
	Epoch string
	Seq   uint64
}

// Follow applies the host's journal until that fails or ctx ends. It calls caughtUp once
// the state includes all that happened before it began.
func (s *Service) Follow(ctx context.Context, caughtUp func()) error {
	journal, err := s.Host.Journal(ctx)
	if err != nil {
		return err
	}
	defer journal.Close()
	defer context.AfterFunc(ctx, func() { journal.Close() })()
	defer s.setCaughtUp(false)

	at, err := s.reconcile(ctx, journal.Epoch)
	if err != nil {
		return err
	}
	behind := journal.Pending
	for announced := false; ; {
		if !behind && !announced {
			announced = true
			s.setCaughtUp(true)
			caughtUp()
		}
		entries, err := journal.Next()
		if err != nil {
			return err
		}
		last := entries[len(entries)-1].Seq
		if err := s.applyEntries(at, entries); err != nil {
			return fmt.Errorf("store the journal: %w", err)
		}
		at.Seq, behind = max(at.Seq, last), last < journal.Backlog
		if err := journal.Ack(last); err != nil {
			return err
		}
	}
}

func (s *Service) setCaughtUp(caughtUp bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.caughtUp = caughtUp; caughtUp {
		s.unstick()
	}
	s.carryOut()
}

// reconcile squares the tasks with the panes that the host really has.
func (s *Service) reconcile(ctx context.Context, epoch string) (at cursor, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.DB.Get(&at, `SELECT epoch, seq FROM journal_cursor`); err != nil {
		return at, err
	}
	if at.Epoch != epoch {
		at, s.deferred = cursor{Epoch: epoch}, nil // those effects name another host's hooks
	}
	panes, err := s.Host.Panes(ctx)
	if err != nil {
		return at, err
	}
	pids, dirs := map[string]int{}, map[string]bool{}
	for _, pane := range panes {
		pids[pane.ID] = pane.PID
		if s.byPane[pane.ID] == "" {
			go s.finishEnding(pane.ID)
		}
	}
	return at, s.commitJournal(func(c *change) {
		c.moveCursor(at)
		for id, r := range s.open {
			if r.launching {
				continue
			}
			pid, exists := pids[r.Pane]
			c.task(id).pid = pid
			if !exists {
				c.signal(id, conversation.Exited{Reason: "Its terminal was closed by a restart or shutdown"})
			}
			if !dirs[r.Dir] {
				dirs[r.Dir] = true
				go s.readHead(r.Dir)
			}
		}
	})
}

// finishEnding ends the pane of a task that a backend closed just before it died.
func (s *Service) finishEnding(pane string) {
	closed, err := selectRecords(s.DB, `c.pane = ? AND t.status = 'closed'`, pane)
	if err == nil && len(closed) > 0 {
		err = s.endPane(context.Background(), pane)
	}
	if err != nil {
		slog.Error("end a closed task's pane", "pane", pane, "error", err)
	}
}

func (c *change) moveCursor(at cursor) {
	_, err := c.tx.Exec(`UPDATE journal_cursor SET epoch = ?, seq = ?`, at.Epoch, at.Seq)
	c.check(err)
}

func (s *Service) applyEntries(at cursor, entries []ptyhost.Entry) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.commitJournal(func(c *change) {
		for _, entry := range entries {
			if entry.Seq > at.Seq {
				at.Seq = entry.Seq
				c.entry(at, entry)
			}
		}
		c.moveCursor(at)
	})
}

func (c *change) entry(at cursor, entry ptyhost.Entry) {
	in := conversation.Input{At: entry.At, Key: at.key()}
	if entry.Kind == ptyhost.HeldHook {
		in.Hold = entry.Seq
	}
	held := false
	if id, open := c.s.byPane[entry.Pane]; open {
		if c.task(id).State.Preparing { // the script itself reports nothing
			c.apply(id, conversation.Input{Signal: conversation.Prepared{}, At: entry.At})
		}
		if entry.Kind == ptyhost.Hook || entry.Kind == ptyhost.Exit {
			c.after = append(c.after, func() { c.s.Checkouts.Touch(c.task(id).ProjectID, c.task(id).Dir) })
		}
		for _, in.Signal = range signalsOf(entry, c.s.Programs.Adapter(c.s.open[id].Agent)) {
			c.apply(id, in)
			held = slices.ContainsFunc(c.task(id).State.Asks, func(ask conversation.Ask) bool { return ask.Hold == in.Hold })
		}
	}
	if in.Hold != 0 && !held {
		c.letGo(in.Hold)
	}
}

// key is the same whenever an entry is read, so a pending ask keeps its id across restarts.
func (at cursor) key() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s/%d", at.Epoch, at.Seq))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:10])
}

func signalsOf(entry ptyhost.Entry, adapter agent.Adapter) []agent.Signal {
	var signal agent.Signal
	switch {
	case entry.Kind == ptyhost.Exit:
		signal = exitOf(entry.Code)
	case adapter == nil:
		return nil
	case entry.Kind == ptyhost.HookReplied || entry.Kind == ptyhost.HookGone:
		signal = conversation.HookEnded{Hold: entry.Ref, Replied: entry.Kind == ptyhost.HookReplied}
	case entry.Kind == ptyhost.HookRefused:
		signal = agent.Notice{Text: "Ignored a hook: " + text.Line(string(entry.Data), titleLimit)}
	case entry.Kind == ptyhost.Lost:
		signal = agent.Notice{Text: "Some events are missing here: they outgrew the journal while the backend was stopped"}
	default:
		return adapter.Read(entry)
	}
	return []agent.Signal{signal}
}

func exitOf(code int) conversation.Exited {
	switch {
	case code == 0:
		return conversation.Exited{Reason: "Exited normally"}
	case code > 0:
		return conversation.Exited{Reason: fmt.Sprintf("Exited with status %d", code), Abnormal: true}
	}
	return conversation.Exited{Reason: "Killed by " + unix.SignalName(syscall.Signal(-code)), Abnormal: true}
}
