package tui

import (
	"cmp"
	"slices"
	"strconv"

	"foredeck/app/api"
	"foredeck/app/tui/look"
)

// A railRow is one row of the rail, and what a click on it selects.
type railRow struct {
	text    string
	project int
	task    *api.Task // nil on a project's own rows
	current bool
}

// railWidth includes the line at its side. A narrow terminal has no rail.
func (m *model) railWidth() int {
	if m.width < 60 {
		return 0
	}
	return clamp(m.width/4, 20, 34)
}

func (m *model) rail() (rows []railRow) {
	for p, project := range m.board.projects {
		number := " "
		if p < 9 {
			number = strconv.Itoa(p + 1)
		}
		if p > 0 {
			rows = append(rows, railRow{project: p})
		}
		current := m.selected.ID == "" && m.selected.ProjectID == project.ID
		rows = append(rows, railRow{marker(current) + look.Paint(look.Dim, number) + " " + look.Paint(look.Bold, oneLine(project.Name)), p, nil, current})
		for i := range m.board.tasks {
			task := &m.board.tasks[i]
			if task.ProjectID != project.ID {
				continue
			}
			current := task.ID == m.selected.ID
			rows = append(rows,
				railRow{marker(current) + m.shape(task.Look()) + " " + emphasis(current, oneLine(task.Title)), p, task, current},
				railRow{marker(current) + "  " + look.Paint(look.Dim, oneLine(cmp.Or(task.Detail, task.Label))), p, task, current})
		}
	}
	return rows
}

// shape shows a state, which without the backend is not known.
func (m *model) shape(state api.State) string {
	if m.watch == nil {
		state = api.Unknown
	}
	return look.Paint(look.States[state].Style, look.States[state].Shape)
}

// visibleRail is the part of the rail that fits.
func (m *model) visibleRail() []railRow {
	rows, height := m.rail(), m.paneArea().Dy()
	top := clamp(m.railTop, 0, len(rows)-height)
	return rows[top:min(top+height, len(rows))]
}

func (m *model) revealSelected() {
	if row := slices.IndexFunc(m.rail(), func(row railRow) bool { return row.current }); row >= 0 {
		m.railTop = max(min(max(m.railTop, row+2-m.paneArea().Dy()), row-1), 0)
	}
}

func (m *model) pointAtRail(y int, in input, click bool) {
	rows := m.visibleRail()
	switch {
	case !click:
		step := map[string]int{"wheelup": -wheelLines, "wheeldown": wheelLines}[in.name()]
		m.railTop = clamp(m.railTop+step, 0, len(m.rail())-len(rows))
	case y < 0 || y >= len(rows) || rows[y].text == "":
	case rows[y].task != nil:
		m.choose(*rows[y].task)
	default:
		m.chooseProject(rows[y].project)
	}
}
