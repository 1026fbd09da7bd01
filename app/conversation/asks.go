package conversation

import (
	"cmp"
	"slices"

	"foredeck/app/agent"
	"foredeck/app/api"
	"foredeck/app/text"
)

// The outcomes of asks that no surface settled.
const (
	answeredInTerminal = "answered"
	withdrawn          = "withdrawn"
)

func (a Ask) isDialog() bool { return a.Kind == api.Dialog }

func (s *step) request(request agent.Request) {
	ask := Ask{
		ID: s.in.Key, Kind: request.Kind, Summary: text.Line(request.Detail, lineLimit), Subject: request.Subject,
		Job: request.Job, Hold: s.in.Hold, OnScreen: request.OnScreen,
	}
	if i := slices.IndexFunc(s.Calls, func(call agent.Call) bool { return call.Job == request.Job && call.Digest == request.Digest }); i >= 0 {
		ask.Call = s.Calls[i].ID
		s.Calls = slices.Delete(s.Calls, i, i+1)
	}
	s.open(ask, request)
	s.claimBlock(ask)
}

func (s *step) open(ask Ask, request agent.Request) {
	s.Asks = append(s.Asks, ask)
	open := Open{ID: ask.ID, Request: request}
	if ask.Job != "" {
		open.Subagent = "subagent"
		if i := slices.IndexFunc(s.Jobs, func(job agent.Job) bool { return job.ID == ask.Job }); i >= 0 {
			open.Subagent = cmp.Or(s.Jobs[i].Name, open.Subagent)
		}
	}
	s.do(open)
	if ask.Kind == api.Permission {
		s.log(string(ask.Kind), SourceAgent, request.Tool+": "+request.Detail)
	} else {
		s.log(string(ask.Kind), SourceAgent, request.Detail)
	}
}

func (s *step) answered(answer Answered) {
	if ask, pending := s.Ask(answer.Ask); pending {
		ask.Hold = 0
		s.close(ask, answer.Source, answer.Outcome, answer.Note)
	}
}

func (s *step) released(id string) {
	if i := slices.IndexFunc(s.Asks, func(ask Ask) bool { return ask.ID == id }); i >= 0 {
		s.Asks[i].Hold, s.Asks[i].OnScreen = 0, true
		s.claimBlock(s.Asks[i])
	}
}

func (s *step) hookEnded(ended HookEnded) {
	i := slices.IndexFunc(s.Asks, func(ask Ask) bool { return ask.Hold == ended.Hold })
	if i < 0 || ended.Hold == 0 {
		return
	}
	ask := s.Asks[i]
	ask.Hold = 0
	switch {
	case ended.Replied: // the backend died between replying and writing that down
		s.close(ask, SourceForedeck, "answered", "")
	case ask.OnScreen:
		s.close(ask, SourceTerminal, answeredInTerminal, "")
	default:
		s.close(ask, SourceAgent, withdrawn, "")
	}
}

// callEnded covers "Yes" in the terminal, which leaves the hook waiting.
func (s *step) callEnded(id string) {
	s.Calls = slices.DeleteFunc(s.Calls, func(call agent.Call) bool { return call.ID == id })
	s.closeWhere(func(ask Ask) bool { return ask.Call == id && id != "" }, SourceTerminal, answeredInTerminal)
}

func (s *step) closeWhere(matches func(Ask) bool, source, outcome string) {
	for _, ask := range slices.Clone(s.Asks) {
		if matches(ask) {
			s.close(ask, source, outcome, "")
		}
	}
}

func (s *step) close(ask Ask, source, outcome, note string) {
	s.Asks = slices.DeleteFunc(s.Asks, func(other Ask) bool { return other.ID == ask.ID })
	s.do(Close{ask.ID, source, outcome})
	if ask.Hold != 0 {
		s.do(LetGo{ask.Hold})
	}
	line := text.Capital(outcome) + ": " + ask.Summary
	if note != "" {
		line += " → " + note
	}
	s.log("decision", source, line)
	if s.Block.Key != "" && (s.Block.Owner == ask.ID || s.Block.Owner == "" && ask.OnScreen) {
		s.Block.Owner, s.Block.Stale, s.Block.DueAt = "", true, s.in.At.Add(crossing)
	}
}
