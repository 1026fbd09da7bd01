package task

import (
	"maps"
	"slices"

	"foredeck/app/api"
)

// While the journal cannot be stored, as on a full disk, it waits in the host and the agents
// go on. What we last knew of them may no longer be true, so it is not shown.

// Stuck returns why the agents' news cannot be stored, or nil.
func (s *Service) Stuck() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.stuck
}

// commitJournal is commit for a change that moves the cursor.
func (s *Service) commitJournal(edit func(*change)) error {
	err := s.commit(edit)
	if err != nil && s.stuck == nil {
		s.stuck = err
		s.Publish(s.openViews(), nil, slices.Collect(maps.Keys(s.asks)))
	}
	return err
}

func (s *Service) unstick() {
	if s.stuck == nil {
		return
	}
	s.stuck = nil
	var asks []api.Ask
	for _, pending := range s.asks {
		asks = append(asks, pending.Ask)
	}
	s.Publish(s.openViews(), oldestFirst(asks), nil)
}

func (s *Service) openViews() (tasks []api.Task) {
	for _, r := range s.open {
		if !r.launching {
			tasks = append(tasks, r.view(s.stuck))
		}
	}
	return tasks
}
