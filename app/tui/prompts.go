package tui

import (
	"os"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"foredeck/app/api"
	"foredeck/app/tui/look"
)

// folder is where a new task would run: the selected project, or else the current folder.
func (m *model) folder() api.Project {
	if i := m.board.projectIndex(m.selected.ProjectID); i >= 0 {
		return m.board.projects[i]
	}
	dir, _ := os.Getwd() // without one, the backend's refusal says what is missing
	return api.Project{Name: dir, Dir: dir}
}

// start opens a new task, at the size that it is shown in.
func (m *model) start(request api.NewTask, then func(ok bool)) tea.Cmd {
	size := m.paneSize()
	request.Cols, request.Rows = size.Cols, max(size.Rows, 2)
	var task api.Task
	return m.call(func() (err error) {
		task, err = m.client.NewTask(m.ctx, request)
		return err
	}, func(ok bool) {
		if ok && m.board.index(task.ID) < 0 { // the reply has overtaken the watch stream
			m.board.apply(api.Update{Tasks: []api.Task{task}, Queue: m.board.queue})
		}
		if ok {
			m.choose(m.board.tasks[m.board.index(task.ID)])
		}
		if then != nil {
			then(ok)
		}
	})
}

// brief takes a new task's first prompt on the status line.
type brief struct {
	project  api.Project
	field    field
	starting bool
}

func newBrief(m *model) *brief { return &brief{project: m.folder()} }

func (b *brief) view(m *model) overlay {
	if b.starting {
		return overlay{status: "Starting…"}
	}
	label := look.Paint(look.Bold, "New task in "+ansi.Truncate(oneLine(b.project.Name), m.width/3, "…")+": ")
	return overlay{status: b.field.after(label, m.width-1), hints: []hint{{"Enter", "start"}, {"Esc", "cancel"}}}
}

func (b *brief) handle(m *model, in input) tea.Cmd {
	switch name := in.name(); {
	case b.starting:
	case cancels(name):
		m.mode = nil
	case name == "enter":
		b.starting = true
		return m.start(api.NewTask{Dir: b.project.Dir, Prompt: strings.TrimSpace(b.field.String())}, func(ok bool) {
			if b.starting = false; ok && m.mode == b {
				m.mode = nil
			}
		})
	default:
		b.field.edit(in)
	}
	return nil
}

func cancels(key string) bool { return key == "esc" || key == "ctrl+c" }

// ending asks before it ends a task.
type ending struct{ task api.Task }

func (e ending) view(*model) overlay {
	return overlay{
		status: look.Paint(look.Bold, "End task “"+oneLine(e.task.Title)+"”?") + " Its processes stop, and its files stay.",
		hints:  []hint{{"y", "end it"}, {"n", "keep it"}},
	}
}

func (e ending) handle(m *model, in input) tea.Cmd {
	if m.mode = nil; in.name() != "y" {
		return nil
	}
	return m.call(func() error { _, err := m.client.End(m.ctx, e.task.ID); return err }, nil)
}
