package task

import (
	"foredeck/app/api"
	"foredeck/app/conversation"
)

// Look records what one viewer is looking at, in place of what it looked at before.
func (s *Service) Look(viewer any, presence api.Presence) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if presence.Task == "" {
		delete(s.presence, viewer)
		return
	}
	s.presence[viewer] = presence
	s.notify(presence.Task, conversation.Seen{})
}

// presenceAt sums up everyone who looks at a task.
func (s *Service) presenceAt(id string) (sum api.Presence) {
	for _, presence := range s.presence {
		if presence.Task == id {
			sum = api.Presence{Task: id, TerminalOnly: sum.TerminalOnly || presence.TerminalOnly}
		}
	}
	return sum
}
