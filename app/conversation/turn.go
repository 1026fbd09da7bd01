package conversation

import (
	"cmp"
	"slices"
	"time"

	"foredeck/app/agent"
	"foredeck/app/text"
)

// report takes the agent at its word.
func (s *step) report(report agent.Report) {
	previous, first := s.Phase, !s.Reports
	s.Reports = true
	if s.Closing && report.Phase == agent.Idle && !s.Paused {
		s.beginTurn() // it went on after its end, and that is what was stopped
	}
	s.Closing = s.Closing && report.Phase == agent.Working
	if report.Phase == agent.Blocked {
		s.Phase = agent.Blocked
		s.block(report)
		return
	}
	s.unblock()
	if report.Phase == agent.Starting {
		s.withdrawReport()
		return
	}
	s.enter(report.Phase, report.Text)
	if report.Phase == agent.Working && !s.Hooks {
		s.Unread = false // no hook will tell of the new prompt
	}
	if previous == report.Phase || first && report.Phase == agent.Idle {
		return
	}
	switch {
	case report.Phase == agent.Done:
		s.finish()
		if !s.Hooks {
			s.log("done", SourceAgent, turnFinished)
		}
	case report.Phase == agent.Failed && !s.Hooks:
		s.log("error", SourceAgent, report.Text)
	case report.Phase == agent.Idle && s.InTurn && (previous == agent.Working || previous == agent.Blocked):
		// Esc and "No" fire no hook.
		s.InTurn, s.Prompt = false, ""
		s.log("idle", SourceAgent, "The turn was interrupted")
	}
}

const turnFinished = "Finished its turn"

// finish marks the result unread, once however many signals tell of it.
func (s *step) finish() {
	if !s.Unread {
		s.Unread, s.FinishedAt = true, s.in.At
	}
}

// infer sets the phase from a hook, for agents that send no reports.
func (s *step) infer(phase agent.Phase, message string) {
	if !s.Reports && s.Ready {
		s.enter(phase, message)
	}
}

func (s *step) busy(busy bool) {
	switch {
	case busy && s.InTurn:
		s.infer(agent.Working, "")
	case !busy && !s.Reports && s.InTurn && s.Phase == agent.Working:
		// The spinner also stops just before a request's hook.
		s.infer(agent.Idle, "")
		s.RestAt = s.in.At.Add(crossing)
	}
}

func (s *step) enter(phase agent.Phase, message string) {
	changed := s.Phase != phase
	s.Phase, s.Text = phase, text.Line(message, lineLimit)
	s.becomeReady()
	if phase != agent.Working {
		s.InsistAt = time.Time{}
	}
	switch resting := phase == agent.Idle || phase == agent.Done; {
	case !resting:
		s.Briefed, s.RestAt = false, time.Time{}
	case changed && s.Briefed:
		s.RestAt = s.in.At.Add(briefPatience)
	case changed && s.Paused && phase == agent.Done:
		s.RestAt = s.in.At.Add(crossing)
	}
}

func (s *step) beginTurn() {
	s.InTurn, s.Paused, s.Closing, s.Unread, s.Result = true, false, false, false, ""
}

func (s *step) call(call agent.Call) {
	s.Calls = lastOf(append(s.Calls, call))
	if call.Job == "" && !s.InTurn && (s.Phase == agent.Working || !s.Reports) {
		s.beginTurn() // it goes on without a prompt
		s.infer(agent.Working, "")
	}
}

func (s *step) prompted(prompt string) {
	s.beginTurn()
	s.InsistAt = time.Time{} // this is not the turn that was to stop
	if !s.Reports {
		s.unblock()
		s.enter(agent.Working, "")
	}
	if prompt != "" {
		s.Prompt = text.Line(prompt, lineLimit)
		s.log("prompt", SourceAgent, prompt)
		s.do(Name{Title: prompt, FromPrompt: true})
	}
}

func (s *step) turnEnded(ended agent.TurnEnded) {
	s.endTurn()
	// A done report may have come first, and its result been read already.
	if s.Phase != agent.Done {
		s.finish()
	}
	s.Result, s.Closing = text.Line(ended.Result, lineLimit), s.Reports && s.Phase == agent.Working
	s.Jobs, s.Paused = nil, len(ended.Jobs) > 0
	for _, job := range ended.Jobs {
		s.addJob(job)
	}
	if s.Paused {
		s.infer(agent.Working, "")
	} else {
		s.RestAt, s.Briefed = time.Time{}, false
		s.infer(agent.Done, "")
	}
	kind := "done"
	if s.Paused && !s.onlyShellsLeft() {
		kind = "message" // its subagents have yet to finish
	}
	s.log(kind, SourceAgent, cmp.Or(ended.Result, turnFinished))
}

// endTurn forgets what the main agent had under way. Hooks arrive in order, so none of it is new.
func (s *step) endTurn() {
	s.InTurn, s.Paused, s.Closing, s.Prompt = false, false, false, ""
	s.dropWorkOf("")
}

func (s *step) addJob(job agent.Job) {
	job.Name, job.Kind = text.Line(job.Name, lineLimit), text.Line(job.Kind, 20)
	if !slices.ContainsFunc(s.Jobs, func(known agent.Job) bool { return known.ID == job.ID }) {
		s.Jobs = lastOf(append(s.Jobs, job))
	}
}

func (s *step) jobEnded(id string) {
	if id == "" {
		return
	}
	s.Jobs = slices.DeleteFunc(s.Jobs, func(job agent.Job) bool { return job.ID == id })
	s.dropWorkOf(id)
	if s.Paused && len(s.Jobs) == 0 {
		s.infer(agent.Done, "")
	}
}

func (s *step) dropWorkOf(job string) {
	s.Calls = slices.DeleteFunc(s.Calls, func(call agent.Call) bool { return call.Job == job })
	s.closeWhere(func(ask Ask) bool { return ask.Job == job && !ask.isDialog() }, SourceAgent, withdrawn)
}
