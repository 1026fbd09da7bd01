package task

import (
	"context"
	"errors"
	"slices"

	"foredeck/app/agent"
	"foredeck/app/api"
	"foredeck/app/ask"
	"foredeck/app/conversation"
	"foredeck/ptyhost"
)

// Ask returns a pending ask, or says who settled it.
func (s *Service) Ask(id string) (api.Ask, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	pending, err := s.pending(id)
	return pending.Ask, err
}

func (s *Service) pending(id string) (ask.Pending, error) {
	if pending, found := s.asks[id]; found {
		return pending, s.ready()
	}
	return ask.Pending{}, ask.Refusal(s.DB, id)
}

// Answer settles an ask. Only the first answer gets through.
func (s *Service) Answer(id string, answer api.Answer, source string) (api.Ask, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	pending, err := s.pending(id)
	if err != nil {
		return api.Ask{}, err
	}
	if answer.Decision == api.ToTerminal {
		if state, _ := s.open[pending.Task].State.Ask(id); !state.OnScreen {
			err = s.release(pending.Task, state)
		}
		return pending.Ask, err
	}
	checked, err := pending.Check(answer)
	if err != nil {
		return api.Ask{}, err
	}
	return pending.Ask, s.settle(pending, checked, source)
}

func (s *Service) settle(pending ask.Pending, answer agent.Answer, source string) error {
	r := s.open[pending.Task]
	output, err := s.Programs.Adapter(r.Agent).Reply(pending.Payload, answer)
	if err != nil {
		return err
	}
	state, _ := r.State.Ask(pending.ID)
	outcome, note := pending.Outcome(answer)
	return s.replyAndRecord(r.ID, state, output, conversation.Answered{Ask: pending.ID, Source: source, Outcome: outcome, Note: note})
}

func (s *Service) release(task string, state conversation.Ask) error {
	return s.replyAndRecord(task, state, nil, conversation.Released{Ask: state.ID})
}

// replyAndRecord replies first, since only the host knows whether the hook still waits.
// Should the record fail or the backend die in between, the journal still tells of the reply.
func (s *Service) replyAndRecord(task string, state conversation.Ask, output []byte, signal any) error {
	err := s.reply(state.Hold, output)
	if errors.Is(err, ptyhost.ErrNotHeld) {
		return api.Conflict("ask %s was already settled in the terminal", state.ID)
	}
	if err != nil {
		return err
	}
	s.notify(task, signal)
	return nil
}

// Interrupt stops the turn. With no turn to stop, it does nothing.
func (s *Service) Interrupt(ctx context.Context, id, source string) (api.Task, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r, err := s.openRecord(id)
	if err == nil {
		err = s.ready()
	}
	if err != nil {
		return api.Task{}, err
	}
	err = s.interrupt(ctx, r, source)
	return s.open[id].view(s.stuck), err
}

func (s *Service) interrupt(ctx context.Context, r *record, source string) error {
	state := r.State
	switch {
	case state.Exit != nil:
		return nil
	case state.Plain:
		return s.Host.Input(ctx, r.Pane, []byte{0x03}) // Ctrl-C
	case !state.Ready, state.View().State == api.Starting:
		// At a start-up dialog the key would quit the agent, and after that it would be lost.
		return api.Conflict("the agent is still starting, so there is no turn to stop")
	}
	held := slices.DeleteFunc(slices.Clone(state.Asks), func(ask conversation.Ask) bool { return ask.Hold == 0 })
	for _, request := range held {
		if err := s.settle(s.asks[request.ID], agent.Answer{Decision: api.Deny, Stop: true}, source); err != nil {
			return err
		}
	}
	switch {
	case slices.ContainsFunc(held, func(ask conversation.Ask) bool { return ask.Job == "" }):
		return nil // that denial has stopped the turn
	case state.Interruptible():
		if err := s.pressInterrupt(r); err != nil {
			return err
		}
		s.notify(r.ID, conversation.Interrupting{Source: source})
	case state.View().State == api.Working:
		return api.Conflict("the turn is over and only background work is left (%s); stop that in the terminal", state.View().Detail)
	}
	return nil
}
