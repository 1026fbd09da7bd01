package conversation

import (
	"cmp"
	"slices"
	"time"

	"foredeck/app/agent"
	"foredeck/app/text"
)

const (
	// crossing is how far apart a report and the hook for the same fact may arrive.
	crossing = 2 * time.Second
	// eventLimit and lineLimit bound text on the timeline and in the state, in characters.
	eventLimit = 4000
	lineLimit  = 200
	// listLimit bounds jobs and calls whose ends are never reported.
	listLimit = 200
)

// step is one transition in progress.
type step struct {
	State
	in      Input
	effects []Effect
}

// Step applies one input. It never changes the state that it is given.
func Step(state State, in Input) (State, []Effect) {
	state.Jobs, state.Calls = slices.Clone(state.Jobs), slices.Clone(state.Calls)
	state.Asks, state.Steps = slices.Clone(state.Asks), slices.Clone(state.Steps)
	s := &step{State: state, in: in}
	if s.Exit == nil {
		s.apply(in.Signal)
	}
	return s.State, s.effects
}

func (s *step) apply(signal agent.Signal) {
	switch signal := signal.(type) {
	case agent.Report:
		s.report(signal)
	case agent.Busy:
		s.busy(signal.Busy)
	case agent.Title:
		if signal.Text != s.Given {
			s.do(Name{Title: signal.Text})
		}
	case agent.Session:
		s.Hooks, s.Session = true, cmp.Or(text.Line(signal.ID, lineLimit), s.Session)
		if signal.Dir != "" && signal.Dir != s.Dir {
			s.Dir = signal.Dir
			s.do(Move{signal.Dir})
		}
	case Prepared:
		s.prepared()
	case agent.Cleared:
		s.endTurn()
		s.Unread, s.Result, s.Steps = false, "", nil
		s.infer(agent.Idle, "")
		s.log("note", SourceAgent, "The conversation was cleared")
	case agent.Prompted:
		s.prompted(signal.Text)
	case agent.TurnEnded:
		s.turnEnded(signal)
	case agent.TurnFailed:
		s.endTurn()
		s.infer(agent.Failed, signal.Text)
		s.log("error", SourceAgent, signal.Text)
	case agent.Job:
		s.addJob(signal)
	case agent.JobEnded:
		s.jobEnded(signal.ID)
	case agent.Call:
		s.call(signal)
	case agent.CallsEnded:
		s.dropWorkOf(signal.Job)
	case agent.CallEnded:
		s.callEnded(signal.ID)
	case agent.PlanStep:
		s.planStep(signal)
	case agent.Request:
		s.request(signal)
	case agent.Notice:
		if signal.Text != s.Notice {
			s.Notice = signal.Text
			s.log("note", SourceForedeck, signal.Text)
		}
	case Answered:
		s.answered(signal)
	case Released:
		s.released(signal.Ask)
	case Interrupting:
		s.InsistAt = s.in.At.Add(crossing)
		s.log("task", signal.Source, "Asked the agent to stop")
	case HookEnded:
		s.hookEnded(signal)
	case ScreenRead:
		s.screenRead(signal.Dialog)
	case Tick:
		s.tick()
	case Seen:
		s.Unread = false
	case Exited:
		s.exited(signal)
	}
}

func (s *step) do(effect Effect) { s.effects = append(s.effects, effect) }

func (s *step) log(kind, source, message string) {
	s.do(Log{kind, source, text.Visible(text.Cut(message, eventLimit))})
}

func (s *step) due(at time.Time) bool { return !at.IsZero() && !s.in.At.Before(at) }

func lastOf[T any](list []T) []T { return list[max(0, len(list)-listLimit):] }

func (s *step) tick() {
	if s.due(s.RestAt) {
		s.RestAt, s.Briefed, s.Paused = time.Time{}, false, false
	}
	if s.due(s.InsistAt) {
		if s.InsistAt = (time.Time{}); s.Interruptible() {
			s.do(Insist{})
		}
	}
	if s.due(s.Block.DueAt) {
		s.explainBlock()
	}
	if s.due(s.CheckAt) {
		s.check()
	}
}

func (s *step) exited(exit Exited) {
	for i := range s.Asks {
		s.Asks[i].Hold = 0 // after a host's death, the number may name another's hook
	}
	s.closeWhere(func(Ask) bool { return true }, SourceAgent, withdrawn)
	s.State = State{Phase: agent.Idle, Plain: s.Plain, Session: s.Session, Exit: &exit}
	s.log("ended", SourceForedeck, exit.Reason)
}
