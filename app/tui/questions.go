package tui

import (
	"fmt"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"foredeck/app/api"
	"foredeck/app/tui/look"
)

// questions is the sheet of an ask of that kind. It shows one part at a time.
type questions struct {
	sheet
	parts []part
	at    int
	moved bool // the focus has moved, so the window must follow
}

type part struct {
	api.Question
	focus  int // an option, or after the last the user's own words
	ticked map[int]bool
	words  field
}

func newQuestions(ask api.Ask) *questions {
	q := &questions{sheet: sheet{ask: ask}}
	for _, question := range ask.Questions {
		q.parts = append(q.parts, part{Question: question, ticked: map[int]bool{}})
	}
	if len(q.parts) == 0 {
		q.parts = make([]part, 1) // the backend will say what is wrong with any answer
	}
	return q
}

func (p *part) writing() bool { return p.focus == len(p.Options) }

func (p *part) answer() (choices []string) {
	for i, option := range p.Options {
		if p.ticked[i] || !p.Multi && p.focus == i {
			choices = append(choices, option)
		}
	}
	if words := strings.TrimSpace(p.words.String()); words != "" && (p.Multi || p.writing()) {
		choices = append(choices, words)
	}
	return choices
}

// lay returns the part's rows, and the first and last of those in focus.
func (p *part) lay(width int) (rows []string, first, last int) {
	rows = append(painted(look.Bold, prose(p.Text, width)), "")
	for i := range len(p.Options) + 1 {
		lead := marker(i == p.focus) + look.Paint(look.Dim, strconv.Itoa(i+1)) + " "
		if i == p.focus {
			first = len(rows)
		}
		switch {
		case i < len(p.Options):
			rows = append(rows, p.option(i, lead, width)...)
		case p.writing():
			rows = append(rows, p.words.after(lead+"Other: ", width))
		default:
			rows = append(rows, lead+"Other: "+oneLine(p.words.String()))
		}
		if i == p.focus {
			last = len(rows) - 1
		}
	}
	return rows, first, last
}

func (p *part) option(i int, lead string, width int) (rows []string) {
	indent := marker(i == p.focus) + "  "
	if p.Multi {
		lead, indent = lead+map[bool]string{true: "[x] ", false: "[ ] "}[p.ticked[i]], indent+"    "
	}
	room := max(width-len([]rune(indent)), 2)
	for _, row := range prose(p.Options[i], room) {
		rows, lead = append(rows, lead+emphasis(i == p.focus, row)), indent
	}
	if i < len(p.Hints) && p.Hints[i] != "" {
		for _, row := range prose(p.Hints[i], room) {
			rows = append(rows, indent+look.Paint(look.Dim, row))
		}
	}
	return rows
}

func (q *questions) view(m *model) overlay {
	part, size := &q.parts[q.at], m.boxSize()
	rows, first, last := part.lay(max(size.X, 2))
	if q.moved {
		q.reveal(first, last, size.Y)
		q.moved = false
	}
	title := q.title()
	if len(q.parts) > 1 {
		title += fmt.Sprintf(" · %d of %d", q.at+1, len(q.parts))
	}
	view, inactive := q.inactive(m)
	view.rows = q.box(m, title, rows)
	if inactive {
		return view
	}
	view.meaning = fmt.Sprint(q.ask.ID, q.at)
	view.hints = []hint{{"Enter", "next"}, {"↑ ↓", "move"}}
	if q.at == len(q.parts)-1 {
		view.hints[0].action = "send"
	}
	if part.Multi {
		view.hints = append(view.hints, hint{"Space", "tick"})
	}
	if q.at > 0 {
		view.hints = append(view.hints, hint{"Shift-Tab", "back"})
	}
	view.hints = append(view.hints, hint{"Esc", "close"})
	return view
}

func (q *questions) handle(m *model, in input) tea.Cmd {
	part, name := &q.parts[q.at], in.name()
	number, _ := strconv.Atoi(name)
	q.moved = true
	switch {
	case !q.takes(m, in):
	case cancels(name):
		m.mode = nil
	case name == "enter":
		return q.advance(m)
	case name == "shift+tab":
		q.at = max(q.at-1, 0)
	case name == "up":
		part.focus = around(part.focus, -1, len(part.Options)+1)
	case name == "down", name == "tab":
		part.focus = around(part.focus, 1, len(part.Options)+1)
	case name != "space" && name != "home" && q.scroll(in):
		q.moved = false
	case part.writing():
		part.words.edit(in)
	case name == "space":
		part.ticked[part.focus] = part.Multi && !part.ticked[part.focus]
	case number >= 1 && number <= len(part.Options)+1:
		part.focus = number - 1
		part.ticked[part.focus] = part.Multi && !part.ticked[part.focus]
	case in.text() != "":
		part.focus = len(part.Options)
		part.words.edit(in)
	}
	return nil
}

func (q *questions) advance(m *model) tea.Cmd {
	switch {
	case !m.armed():
	case len(q.parts[q.at].answer()) == 0:
		m.notice = "Choose an option, or write an answer."
	case q.at < len(q.parts)-1:
		q.at, q.top, q.moved = q.at+1, 0, false
	default:
		answer := api.Answer{Decision: api.Respond}
		for _, part := range q.parts {
			answer.Answers = append(answer.Answers, part.answer())
		}
		return q.answer(m, answer)
	}
	return nil
}
