package conversation

import (
	"time"

	"foredeck/app/agent"
	"foredeck/app/api"
	"foredeck/app/text"
)

// A request reaches us twice, in either order: as a held hook and as a report that the terminal
// is blocked. Tying the two together tells us which ask a person settled when the dialog
// goes. A block that no hook explains becomes an ask of its own, of the kind dialog.

func (s *step) block(report agent.Report) {
	message := text.Line(report.Text, lineLimit)
	if s.Block.Key != "" && s.Block.Text == message {
		return
	}
	if owner, _ := s.Ask(s.Block.Owner); report.ForRequest || owner.isDialog() {
		s.unblock() // otherwise another dialog has only covered the request
	}
	s.Block = Block{Key: s.in.Key, Text: message, Subject: report.Subject}
	if !report.ForRequest || !s.Hooks {
		s.openDialog()
		return
	}
	s.Block.DueAt = s.in.At.Add(crossing)
	for _, ask := range s.Asks {
		if ask.OnScreen && ask.Subject == report.Subject {
			s.own(ask.ID)
			return
		}
	}
}

// claimBlock lets a request explain a block that arrived before it.
func (s *step) claimBlock(ask Ask) {
	if s.Block.Key == "" || s.Block.Stale || !ask.OnScreen || ask.Subject != s.Block.Subject {
		return
	}
	owner, owned := s.Ask(s.Block.Owner)
	if owned && !owner.isDialog() {
		return
	}
	s.own(ask.ID)
	if owned { // the hook was so late that the block had become a dialog
		s.close(owner, SourceAgent, withdrawn, "")
	}
}

func (s *step) own(id string) {
	s.Block.Owner, s.Block.DueAt = id, time.Time{}
}

// explainBlock finds the owner of a block that no request has matched exactly.
func (s *step) explainBlock() {
	if ask, found := s.nearestAsk(); found {
		s.own(ask.ID)
	} else {
		s.Block.Key = s.in.Key // the report's own key may have named a dialog already
		s.openDialog()
	}
}

func (s *step) nearestAsk() (nearest Ask, found bool) {
	longest := -1
	for _, ask := range s.Asks {
		shared := 0
		for shared < min(len(ask.Subject), len(s.Block.Subject)) && ask.Subject[shared] == s.Block.Subject[shared] {
			shared++
		}
		if ask.OnScreen && shared > longest {
			nearest, found, longest = ask, true, shared
		}
	}
	return nearest, found
}

func (s *step) openDialog() {
	detail := text.Capital(s.Block.Text)
	if detail == "" {
		detail = "A dialog is open"
	}
	s.own(s.Block.Key)
	s.open(Ask{ID: s.Block.Key, Kind: api.Dialog, Summary: detail, OnScreen: true},
		agent.Request{Kind: api.Dialog, Headline: "Needs an answer in the terminal", Detail: detail})
}

// unblock settles the ask whose dialog has gone.
func (s *step) unblock() {
	block := s.Block
	ask, found := s.Ask(block.Owner)
	if block.Key != "" && block.Owner == "" && !block.Stale {
		ask, found = s.nearestAsk()
	}
	s.Block = Block{}
	if found {
		s.close(ask, SourceTerminal, answeredInTerminal, "")
	}
}
