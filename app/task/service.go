// Package task runs tasks. It feeds the pane host's journal and people's actions through the
// pure state function, stores the result, and then carries out the effects.
package task

import (
	"sync"
	"time"

	"github.com/jmoiron/sqlx"

	"foredeck/app/api"
	"foredeck/app/ask"
	"foredeck/app/checkout"
	"foredeck/app/git"
	"foredeck/app/program"
	"foredeck/app/project"
	"foredeck/ptyhost"
)

// Deps is what the service works with.
type Deps struct {
	DB        *sqlx.DB
	Host      *ptyhost.Client
	Projects  *project.Store
	Programs  program.Resolver
	Checkouts *checkout.Service
	Git       git.Git
	// Publish is given each change once it is stored.
	Publish func(tasks []api.Task, asks []api.Ask, settled []string)
}

// Service holds the open tasks. One lock orders all changes, which is what makes the first answer win.
type Service struct {
	Deps

	mu       sync.Mutex
	open     map[string]*record // by task; a record in here is replaced, never changed
	byPane   map[string]string
	asks     map[string]ask.Pending
	timers   map[string]*time.Timer
	presence map[any]api.Presence
	// caughtUp is false while the journal may hold news. Effects wait for it, in deferred.
	caughtUp bool
	deferred []func()
	// stuck is why the journal cannot be stored, for as long as that lasts.
	stuck error
}

// hostPatience bounds a call to the host that no caller waits for.
const hostPatience = 10 * time.Second

// Load reads the open tasks. Nothing happens to them until Follow has caught up.
func Load(deps Deps) (*Service, error) {
	s := &Service{
		Deps: deps, open: map[string]*record{}, byPane: map[string]string{}, asks: map[string]ask.Pending{},
		timers: map[string]*time.Timer{}, presence: map[any]api.Presence{},
	}
	records, err := selectRecords(s.DB, `t.status = 'open'`)
	if err != nil {
		return nil, err
	}
	pending, err := ask.Load(s.DB)
	if err != nil {
		return nil, err
	}
	loaded := &change{s: s, opened: pending, tasks: map[string]*record{}}
	for _, r := range records {
		loaded.tasks[r.ID] = r
	}
	loaded.adopt()
	return s, nil
}

// InAgentPane reports whether this is the pane of a running agent.
func (s *Service) InAgentPane(pane string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.open[s.byPane[pane]]
	return r != nil && !r.State.Plain && r.State.Exit == nil
}

// Pane returns the pane of an open task.
func (s *Service) Pane(id string) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r, err := s.openRecord(id)
	if err != nil {
		return "", err
	}
	return r.Pane, nil
}

func (s *Service) openRecord(id string) (*record, error) {
	if r := s.open[id]; r != nil && !r.launching {
		return r, nil
	}
	if _, err := s.stored(id); err != nil {
		return nil, err
	}
	return nil, api.Conflict("task %s is closed", id)
}

// ready refuses to act on a state that the journal may have overtaken.
func (s *Service) ready() error {
	switch {
	case s.stuck != nil:
		return api.Conflict("%v, and use the task's terminal meanwhile", s.stuck)
	case !s.caughtUp:
		return api.Conflict("Foredeck is reconnecting to its pane host; try again in a moment")
	}
	return nil
}
