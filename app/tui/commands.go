package tui

import (
	"fmt"
	"image"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"

	"foredeck/app/api"
	"foredeck/app/launch"
	"foredeck/app/tui/look"
)

// wheelLines is how far one notch of the wheel scrolls.
const wheelLines = 3

// handle routes one input: to the mode, to the rail or to the terminal.
func (m *model) handle(in input) tea.Cmd {
	switch event := in.event.(type) {
	case pasteTooLong:
		m.notice = fmt.Sprintf("Not pasted: it is over the limit of %d MB", (maxPaste+1<<19)>>20)
		return nil
	case uv.KeyPressEvent, uv.PasteEvent:
		m.notice = ""
	case uv.MouseEvent:
		if m.mode == nil {
			m.point(in, event)
			return nil
		}
		if in.name() == "" {
			return nil
		}
	default:
		m.write(encode(in, m.modes()))
		return nil
	}
	var cmd tea.Cmd
	_, prefixed := m.mode.(prefix)
	switch {
	case in.isPrefix() && !prefixed:
		m.mode = prefix{}
	case m.mode != nil:
		cmd = m.mode.handle(m, in)
	default:
		m.write(encode(in, m.modes()))
		return nil
	}
	return tea.Batch(cmd, m.reconcile()) // the next input of the same read must meet the new state
}

func (m *model) point(in input, event uv.MouseEvent) {
	area, at, modes := m.paneArea(), image.Pt(event.Mouse().X, event.Mouse().Y), m.modes()
	_, click := event.(uv.MouseClickEvent)
	_, wheel := event.(uv.MouseWheelEvent)
	switch {
	case at.X < area.Min.X && (click || wheel):
		m.pointAtRail(at.Y-area.Min.Y, in, click)
	case m.pane == nil, !at.In(area) && (click || wheel): // a drag or a release counts wherever it ends
	case modes.Mouse != 0:
		cols, rows := m.pane.screen.Size()
		at = at.Sub(area.Min).Add(m.pane.origin(area.Size()))
		m.write(encodeMouse(event, clamp(at.X, 0, cols-1), clamp(at.Y, 0, rows-1), modes))
	case modes.Alternate: // such a program has no history, and scrolls by its arrows
		if arrow, found := map[string]rune{"wheelup": uv.KeyUp, "wheeldown": uv.KeyDown}[in.name()]; found {
			m.write(strings.Repeat(encodeKey(uv.Key{Code: arrow}, "", modes), wheelLines))
		}
	case in.name() == "wheelup":
		m.openHistory(wheelLines)
	}
}

// prefix is the mode after Ctrl-], which takes one key.
type prefix struct{}

func (prefix) view(m *model) overlay {
	view := m.resting()
	view.hints = append(m.askHints(), hint{"j k", "task"}, hint{"← →", "project"}, hint{"w", "go to"}, hint{"c", "new"}, hint{"x", "end"}, hint{"q", "quit"}, hint{"?", "keys"})
	return view
}

func (prefix) handle(m *model, in input) tea.Cmd {
	m.mode = nil
	switch name := in.name(); name {
	case "j", "down":
		m.stepTask(1)
	case "k", "up":
		m.stepTask(-1)
	case "right":
		m.stepProject(1)
	case "left":
		m.stepProject(-1)
	case "1", "2", "3", "4", "5", "6", "7", "8", "9":
		if i := int(name[0] - '1'); i < len(m.board.projects) {
			m.chooseProject(i)
		}
	case "tab":
		m.nextNeed()
	case "w":
		m.mode = &picker{focus: m.selected.ID}
	case "c":
		m.mode = newBrief(m)
	case "s":
		return m.start(api.NewTask{Dir: m.folder().Dir, Agent: api.Shell}, nil)
	case "x":
		if m.selected.ID != "" {
			m.mode = ending{m.selected}
		}
	case "y", "n", "a", "enter":
		return m.decide(name)
	case "[", "pgup":
		m.openHistory(m.paneArea().Dy() / 2)
	case "r":
		return m.call(func() error { _, err := launch.Connect(m.ctx, surface); return err }, nil)
	case "?":
		m.mode = &help{}
	case "q":
		return m.quit()
	default:
		if in.isPrefix() {
			m.write(encode(in, m.modes()))
		}
	}
	return nil
}

func (m *model) stepTask(step int) {
	if tasks := m.board.tasks; len(tasks) > 0 {
		m.choose(tasks[around(m.board.index(m.selected.ID), step, len(tasks))])
	}
}

func (m *model) stepProject(step int) {
	if count := len(m.board.projects); count > 0 {
		m.chooseProject(around(m.board.projectIndex(m.selected.ProjectID), step, count))
	}
}

func (m *model) nextNeed() {
	tasks := slices.DeleteFunc(m.board.byNeed(""), func(task api.Task) bool { return task.Urgency == 0 })
	if len(tasks) > 0 {
		here := slices.IndexFunc(tasks, func(task api.Task) bool { return task.ID == m.selected.ID })
		m.choose(tasks[around(here, 1, len(tasks))])
	}
}

// help lists the keys.
type help struct{ scroller }

var keyList = []hint{
	{"j k ↓ ↑", "next or previous task"},
	{"→ ←", "next or previous project"},
	{"1–9", "that project's most urgent task"},
	{"Tab", "next task that needs you"},
	{"w", "go to a task by name"},
	{"y n", "allow or deny the request"},
	{"a Enter", "open the request, question or plan"},
	{"c s", "new task or shell in this project"},
	{"x", "end the task"},
	{"[", "scroll back"},
	{"r", "start the backend, if it has stopped"},
	{"Ctrl-]", "send Ctrl-] to the task"},
	{"q", "quit; every task keeps running"},
}

func (h *help) view(m *model) overlay {
	var lines []string
	for _, key := range keyList {
		lines = append(lines, pad(look.Paint(look.Bold, key.keys), 9)+key.action)
	}
	return overlay{rows: h.box(m, "Keys, after Ctrl-]", lines), hints: []hint{{"Esc", "close"}}}
}

func (h *help) handle(m *model, in input) tea.Cmd {
	if !h.scroll(in) {
		m.mode = nil
	}
	return nil
}
