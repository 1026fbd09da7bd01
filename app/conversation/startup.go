package conversation

import (
	"time"

	"foredeck/app/agent"
)

// Some start-up dialogs come before any report or hook, so until the agent is ready
// the screen is the only witness.
const (
	lookEvery = time.Second
	// channelPatience is how long one channel may stay silent after the other has spoken.
	channelPatience = 5 * time.Second
	// silencePatience is how long both may stay silent before the state is unknown.
	silencePatience = 15 * time.Second
	// briefPatience is how long an idle agent may take to pick up its first prompt.
	briefPatience = 10 * time.Second
)

func (s *step) prepared() {
	if s.Preparing {
		s.Preparing, s.StartedAt, s.CheckAt = false, s.in.At, s.in.At.Add(lookEvery)
	}
}

func (s *step) becomeReady() {
	if !s.Ready {
		s.Ready, s.Judged, s.CheckAt = true, false, s.in.At.Add(channelPatience)
	}
}

// withdrawReport handles the report that follows the trust dialog, and the one before exit.
func (s *step) withdrawReport() {
	if s.Ready {
		if s.Phase == agent.Blocked {
			s.Phase = agent.Idle
		}
		return
	}
	s.Phase, s.Judged, s.StartedAt, s.CheckAt = agent.Starting, false, s.in.At, s.in.At.Add(lookEvery)
}

func (s *step) check() {
	s.CheckAt = time.Time{}
	switch {
	case s.Ready:
		s.Judged = true
	case s.Phase == agent.Starting:
		// Look less often as the wait grows.
		s.CheckAt = s.in.At.Add(min(max(s.in.At.Sub(s.StartedAt)/10, lookEvery), 5*lookEvery))
		s.do(ReadScreen{})
	}
}

func (s *step) screenRead(dialog string) {
	if s.Phase != agent.Starting {
		return
	}
	waited := s.in.At.Sub(s.StartedAt)
	switch {
	case dialog != "":
		s.block(agent.Report{Text: dialog})
	case s.Block.Key != "":
		s.unblock()
		s.StartedAt = s.in.At
	case s.Hooks && waited >= channelPatience:
		s.enter(agent.Idle, "")
	case waited >= silencePatience:
		s.Judged = true
	}
}
