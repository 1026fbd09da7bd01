package tui

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"foredeck/app/api"
	"foredeck/app/tui/look"
)

// request is the sheet of a permission or a plan.
type request struct {
	sheet
	rows       []string
	width      int          // that rows were made for
	read       bool         // every row has been on the screen
	confirming api.Decision // a careful approval that waits for its second key
	noting     bool
	note       field
}

func (r *request) lay(width int) (rows []string) {
	ask := r.ask
	if ask.Risk == api.Careful {
		rows = append(painted(look.Red, prose("Careful: "+ask.RiskReason, width)), "")
	}
	if ask.Kind == api.Plan {
		for line := range strings.SplitSeq(strings.TrimSpace(ask.Plan), "\n") {
			for _, row := range prose(line, width) {
				rows = append(rows, emphasis(strings.HasPrefix(line, "#"), row))
			}
		}
	} else {
		rows = append(rows, painted(look.Bold, literal(ask.Detail, width))...)
	}
	for line := range strings.Lines(ask.Preview) {
		style, changed := map[byte]string{'-': look.Red, '+': look.Green}[line[0]]
		if !changed {
			style = look.Dim
		}
		rows = append(rows, painted(style, literal(line, width))...)
	}
	if ask.AlwaysRule != "" {
		rows = append(append(rows, ""), literal("Always: "+ask.AlwaysRule, width)...)
	}
	return rows
}

func (r *request) view(m *model) overlay {
	if width := max(m.boxSize().X, 2); width != r.width {
		r.rows, r.width, r.top = r.lay(width), width, 0
	}
	box := r.box(m, r.title(), r.rows)
	r.read = r.read || box != nil && r.top+r.height == len(r.rows)
	view, inactive := r.inactive(m)
	view.rows = box
	if inactive {
		return view
	}
	view.meaning = fmt.Sprint(r.ask.ID, r.read, r.confirming, r.noting)
	switch {
	case r.noting:
		view.status = r.note.after(look.Paint(look.Bold, "Note for the agent: "), m.width-1)
		view.hints = []hint{{"Enter", "deny with this note"}, {"Esc", "back"}}
	case r.confirming != "":
		view.status = look.Paint(look.Red, "Careful: "+oneLine(r.ask.RiskReason)+".") + " Allow it?"
		view.hints = []hint{{"Enter", map[api.Decision]string{api.Allow: "allow it", api.Always: "allow it, always"}[r.confirming]}, {"Esc", "back"}}
	default:
		view.hints = r.choices(m)
	}
	return view
}

func (r *request) choices(m *model) []hint {
	allow, deny := hint{"y", "allow"}, hint{"n", "deny"}
	if r.ask.Kind == api.Plan {
		allow.action, deny.action = "approve", "reject"
	}
	hints := []hint{allow}
	if !r.read {
		hints = []hint{{"↓ Space", "read on to " + allow.action}}
	} else if r.ask.AlwaysRule != "" {
		hints = append(hints, hint{"A", "always"})
	}
	hints = append(hints, deny, hint{"m", deny.action + " with a note"})
	if !m.board.asks[r.ask.ID].OnScreen {
		hints = append(hints, hint{"t", "answer in terminal"})
	}
	return append(hints, hint{"Esc", "close"})
}

func (r *request) handle(m *model, in input) tea.Cmd {
	switch name := in.name(); {
	case !r.takes(m, in):
	case cancels(name) && (r.noting || r.confirming != ""):
		r.noting, r.confirming = false, ""
	case cancels(name):
		m.mode = nil
	case r.noting && name != "enter":
		r.note.edit(in)
	case r.scroll(in):
	case name == "m" && r.confirming == "":
		r.noting = true
	case m.armed():
		return r.decide(m, name)
	}
	return nil
}

func (r *request) decide(m *model, key string) tea.Cmd {
	decision := map[string]api.Decision{"y": api.Allow, "A": api.Always, "n": api.Deny, "t": api.ToTerminal}[key]
	approves := decision == api.Allow || decision == api.Always
	switch {
	case r.noting:
		return r.answer(m, api.Answer{Decision: api.Deny, Message: r.note.String()})
	case r.confirming != "" && key == "enter":
		return r.answer(m, api.Answer{Decision: r.confirming})
	case decision == "", approves && !r.read, decision == api.Always && r.ask.AlwaysRule == "":
	case approves && r.ask.Risk == api.Careful:
		r.confirming = decision
	default:
		return r.answer(m, api.Answer{Decision: decision})
	}
	return nil
}
