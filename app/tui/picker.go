package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"foredeck/app/api"
	"foredeck/app/tui/look"
)

// picker finds a task by its project or title.
type picker struct {
	scroller
	filter field
	focus  string // an id, so that a change of the list moves nothing under Enter
}

// matches lists the tasks that hold every word of the filter, and the place of the one in focus.
func (p *picker) matches(m *model) (tasks []api.Task, focus int) {
	words := strings.Fields(strings.ToLower(p.filter.String()))
	for _, task := range m.board.tasks {
		name := strings.ToLower(task.Project + "/" + task.Title)
		if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(name, word) }) {
			continue
		}
		if task.ID == p.focus {
			focus = len(tasks)
		}
		tasks = append(tasks, task)
	}
	return tasks, focus
}

func (p *picker) view(m *model) overlay {
	tasks, focus := p.matches(m)
	var lines []string
	for i, task := range tasks {
		lines = append(lines, marker(i == focus)+m.shape(task.Look())+" "+look.Paint(look.Dim, oneLine(task.Project)+" / ")+emphasis(i == focus, oneLine(task.Title)))
	}
	if len(tasks) == 0 {
		lines = []string{look.Paint(look.Dim, "No task matches.")}
	}
	p.reveal(focus, focus, m.boxSize().Y)
	return overlay{
		rows:   p.box(m, "Go to a task", lines),
		status: p.filter.after(look.Paint(look.Bold, "Go to: "), m.width-1),
		hints:  []hint{{"Enter", "open"}, {"↑ ↓", "task"}, {"← →", "project"}, {"Esc", "close"}},
	}
}

func (p *picker) handle(m *model, in input) tea.Cmd {
	tasks, focus := p.matches(m)
	name := in.name()
	step, moves := map[string]int{"up": -1, "wheelup": -1, "left": -1, "down": 1, "wheeldown": 1, "right": 1}[name]
	switch {
	case cancels(name):
		m.mode = nil
	case !moves && name != "enter":
		p.filter.edit(in)
	case len(tasks) == 0:
	case name == "enter":
		m.mode = nil
		m.choose(tasks[focus])
	case name == "left", name == "right":
		firsts := slices.CompactFunc(slices.Clone(tasks), func(x, y api.Task) bool { return x.ProjectID == y.ProjectID })
		here := slices.IndexFunc(firsts, func(task api.Task) bool { return task.ProjectID == tasks[focus].ProjectID })
		p.focus = firsts[around(here, step, len(firsts))].ID
	default:
		p.focus = tasks[around(focus, step, len(tasks))].ID
	}
	return nil
}
