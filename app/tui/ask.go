package tui

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"foredeck/app/api"
	"foredeck/app/tui/look"
)

// allowsAtOnce reports whether one press may approve an ask: its risk is normal, and the status line shows it whole.
func (m *model) allowsAtOnce(ask api.Ask) bool {
	return ask.Kind == api.Permission && ask.Risk == api.Normal && m.height >= headerRows+footerRows &&
		len(ask.Detail) < maxCellBytes*m.width && !strings.Contains(ask.Detail, "\n") && fits(m.status(), m.width-1)
}

func (m *model) askHints() []hint {
	ask, found := m.board.askOf(m.selected.ID)
	switch {
	case !found || !ask.Answerable || m.watch == nil:
		return nil
	case ask.Kind == api.Questions:
		return []hint{{"a", "answer"}, {"n", "skip"}}
	case m.allowsAtOnce(ask):
		return []hint{{"y", "allow"}, {"n", "deny"}, {"a", "more"}}
	}
	return []hint{{"a", "review"}, {"n", "deny"}}
}

// decide takes a key after the prefix for the selected task's oldest ask.
func (m *model) decide(key string) tea.Cmd {
	ask, found := m.board.askOf(m.selected.ID)
	switch {
	case !found:
		m.notice = "This task asks for nothing."
	case !ask.Answerable:
		m.notice = "Only the task's own terminal can answer this."
	case key == "n", key == "y" && m.allowsAtOnce(ask):
		if m.armed() {
			return (&sheet{ask: ask}).answer(m, api.Answer{Decision: map[string]api.Decision{"y": api.Allow, "n": api.Deny}[key]})
		}
	case m.drafts[ask.ID] != nil:
		m.mode = m.drafts[ask.ID]
	case ask.Kind == api.Questions:
		m.mode = newQuestions(ask)
		m.drafts[ask.ID] = m.mode
	default:
		m.mode = &request{sheet: sheet{ask: ask}}
		m.drafts[ask.ID] = m.mode
	}
	return nil
}

// A sheet shows one ask over the terminal, and can never answer another.
type sheet struct {
	scroller
	ask     api.Ask
	sending bool
}

func (s *sheet) title() string {
	if s.ask.Subagent != "" {
		return oneLine(s.ask.Headline + " · asked by " + s.ask.Subagent)
	}
	return oneLine(s.ask.Headline)
}

// inactive gives the overlay for a sheet that has nothing to decide. One whose ask was settled
// elsewhere stays open, or the rest of a note and its Enter would go to the agent.
func (s *sheet) inactive(m *model) (view overlay, is bool) {
	switch {
	case s.sending:
		view.status = "Sending…"
	case !m.board.pending(s.ask.ID):
		view.status = look.Paint(look.Bold, "This was settled elsewhere.")
		view.hints = []hint{{"Esc", "close"}}
	default:
		return view, false
	}
	return view, true
}

// takes reports whether the sheet's own keys apply, and otherwise deals with the input.
func (s *sheet) takes(m *model, in input) bool {
	_, inactive := s.inactive(m)
	if inactive && cancels(in.name()) {
		m.mode = nil
	}
	return !inactive
}

func (s *sheet) answer(m *model, answer api.Answer) tea.Cmd {
	s.sending = true
	m.deafen()
	opened := m.mode
	return m.call(func() error { _, err := m.client.Answer(m.ctx, s.ask.ID, answer); return err }, func(ok bool) {
		if s.sending = false; ok && opened != nil && m.mode == opened {
			m.mode = nil
			m.deafen()
		}
	})
}
