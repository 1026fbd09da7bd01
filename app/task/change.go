package task

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/jmoiron/sqlx"

	"foredeck/app/api"
	"foredeck/app/ask"
	"foredeck/app/checkout"
	"foredeck/app/conversation"
	"foredeck/app/store"
	"foredeck/app/text"
)

// change is one transaction. It works on copies, so that memory follows only what was stored.
type change struct {
	s       *Service
	tx      *sqlx.Tx
	err     error // the first failed write
	tasks   map[string]*record
	opened  []ask.Pending
	settled []string
	after   []func()
}

// commit stores what edit does, shows it, and then carries out its effects. The caller holds the lock.
func (s *Service) commit(edit func(*change)) error {
	c := &change{s: s, tasks: map[string]*record{}}
	err := store.Transact(s.DB, func(tx *sqlx.Tx) error {
		c.tx = tx
		edit(c)
		for id, r := range c.tasks {
			if r.State.Unread && s.presenceAt(id).Task != "" {
				c.signal(id, conversation.Seen{})
			}
			c.check(r.save(tx, s.open[id]))
		}
		return c.err
	})
	if err != nil {
		return fmt.Errorf("the data folder cannot be written (%w); check that its disk has space", err)
	}
	c.adopt()
	s.deferred = append(s.deferred, c.after...)
	for id := range c.tasks {
		s.deferred = append(s.deferred, func() { s.tend(id) })
	}
	s.carryOut()
	return nil
}

func (c *change) check(err error) { c.err = cmp.Or(c.err, err) }

// task returns this change's own copy of an open task.
func (c *change) task(id string) *record {
	if c.tasks[id] == nil {
		r := *c.s.open[id]
		c.tasks[id] = &r
	}
	return c.tasks[id]
}

// signal applies something that happened just now, outside the journal.
func (c *change) signal(id string, signal any) {
	c.apply(id, conversation.Input{Signal: signal, At: time.Now(), Key: store.NewID()})
}

func (c *change) apply(id string, in conversation.Input) {
	r := c.task(id)
	before := r.State.View().State
	var effects []conversation.Effect
	r.State, effects = conversation.Step(r.State, in)
	if r.State.View().State != before {
		r.Since = in.At.UnixMilli()
	}
	for _, effect := range effects {
		c.effect(r, in.At, effect)
	}
}

func (c *change) effect(r *record, at time.Time, effect conversation.Effect) {
	switch effect := effect.(type) {
	case conversation.Log:
		c.log(r.ID, at, effect)
		if effect.Kind == "done" {
			c.after = append(c.after, func() { go c.s.readHead(r.Dir) })
		}
	case conversation.Move:
		if top, found := checkout.Holding(r.Root, effect.Dir); found && top != r.Dir {
			r.Dir, r.Base = top, ""
			c.log(r.ID, at, conversation.Log{Kind: "note", Source: conversation.SourceAgent, Text: "Moved to " + text.Visible(top)})
			c.after = append(c.after, func() { go c.s.readHead(top) })
		}
	case conversation.Open:
		identity := api.Ask{ID: effect.ID, Task: r.ID, Conversation: r.Conversation, Subagent: effect.Subagent, CreatedAt: at}
		pending := ask.New(identity, effect.Request, r.Dir)
		c.opened = append(c.opened, pending)
		c.check(ask.Insert(c.tx, pending))
	case conversation.Close:
		c.settled = append(c.settled, effect.ID)
		c.check(ask.Settle(c.tx, effect.ID, at, effect.Source, effect.Outcome))
	case conversation.Name:
		if effect.FromPrompt && r.TitledBy == titledByNobody {
			r.setTitle(effect.Title, titledByPrompt)
		} else if !effect.FromPrompt && r.TitledBy <= titledByAgent {
			r.setTitle(effect.Title, titledByAgent)
		}
	case conversation.LetGo:
		c.letGo(effect.Hold)
	case conversation.Insist:
		c.after = append(c.after, func() { _ = c.s.pressInterrupt(r) }) // the agent may have exited since
	case conversation.ReadScreen:
		c.after = append(c.after, func() { c.s.readScreen(r.ID) })
	}
}

func (c *change) letGo(hold uint64) {
	c.after = append(c.after, func() { _ = c.s.reply(hold, nil) }) // it may have gone by itself
}

const (
	titleLimit       = 200
	promptTitleLimit = 48
)

func (r *record) setTitle(title string, by int) {
	limit := titleLimit
	if by == titledByPrompt {
		limit = promptTitleLimit
	}
	if title = text.Line(title, limit); title != "" {
		r.Title, r.TitledBy = title, by
	}
}

// adopt makes the stored change the service's state, and publishes what a person could notice.
func (c *change) adopt() {
	s := c.s
	var tasks []api.Task
	var asks []api.Ask
	for _, pending := range c.opened {
		s.asks[pending.ID] = pending
	}
	for _, id := range c.settled {
		delete(s.asks, id)
	}
	for id, r := range c.tasks {
		previous := s.open[id]
		s.open[id], s.byPane[r.Pane] = r, id
		if r.Status == api.Closed {
			delete(s.open, id)
			delete(s.byPane, r.Pane)
		}
		if view := r.view(s.stuck); !r.launching && (previous == nil || previous.launching || !reflect.DeepEqual(view, previous.view(s.stuck))) {
			tasks = append(tasks, view)
		}
		for _, state := range r.State.Asks {
			pending := s.asks[state.ID]
			if answerable := state.Hold != 0; pending.Answerable != answerable || pending.OnScreen != state.OnScreen {
				pending.Answerable, pending.OnScreen = answerable, state.OnScreen
				s.asks[state.ID] = pending
				asks = append(asks, pending.Ask)
			}
		}
	}
	if s.stuck != nil {
		asks = nil
	}
	if len(tasks)+len(asks)+len(c.settled) > 0 {
		s.Publish(tasks, oldestFirst(asks), c.settled)
	}
}

func oldestFirst(asks []api.Ask) []api.Ask {
	slices.SortStableFunc(asks, func(a, b api.Ask) int { return a.CreatedAt.Compare(b.CreatedAt) })
	return asks
}
