package conversation

import (
	"cmp"
	"slices"

	"foredeck/app/agent"
	"foredeck/app/api"
	"foredeck/app/text"
)

func (s *step) planStep(change agent.PlanStep) {
	change.Text, change.Doing = text.Line(change.Text, lineLimit), text.Line(change.Doing, lineLimit)
	switch i := slices.IndexFunc(s.Steps, func(known agent.PlanStep) bool { return known.ID == change.ID }); {
	case i >= 0 && change.Status == agent.StepDropped:
		s.Steps = slices.Delete(s.Steps, i, i+1)
	case i >= 0:
		known := &s.Steps[i]
		known.Text, known.Doing, known.Status = cmp.Or(change.Text, known.Text), cmp.Or(change.Doing, known.Doing), cmp.Or(change.Status, known.Status)
	case change.Text != "":
		if progress := s.progress(); progress.Done == progress.Total {
			s.Steps = nil // a step after a finished list starts a new one
		}
		s.Steps = lastOf(append(s.Steps, change))
	}
}

func (s State) progress() api.Progress {
	progress := api.Progress{Total: len(s.Steps)}
	var running, next string
	for _, step := range s.Steps {
		switch step.Status {
		case agent.StepDone:
			progress.Done++
		case agent.StepRunning:
			running = cmp.Or(running, step.Doing, step.Text)
		default:
			next = cmp.Or(next, step.Text)
		}
	}
	progress.Step = cmp.Or(running, next)
	return progress
}
