package tui

import (
	"cmp"
	"fmt"
	"image"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"foredeck/app/api"
	"foredeck/app/tui/look"
	"foredeck/ptyhost/screen"
)

// The rows around the terminal never come or go, so it never jumps.
const headerRows, footerRows = 1, 2

func (m *model) paneArea() image.Rectangle {
	return image.Rect(m.railWidth(), headerRows, m.width, max(m.height-footerRows, headerRows))
}

func (m *model) View() tea.View {
	view := tea.View{AltScreen: true, ReportFocus: true, MouseMode: tea.MouseModeCellMotion}
	view.KeyboardEnhancements.ReportAlternateKeys = true
	if m.modes().Mouse == screen.MouseMoves {
		view.MouseMode = tea.MouseModeAllMotion
	}
	if m.width == 0 || !m.begun {
		return view
	}
	area := m.paneArea()
	body := make([]string, area.Dy())
	rows, cursor := m.terminal(area.Size())
	copy(body, rows)
	copy(body[max(len(body)-len(m.overlay.rows), 0):], m.overlay.rows)
	if cursor != nil && m.mode == nil {
		cursor.X, cursor.Y = cursor.X+area.Min.X, cursor.Y+area.Min.Y
		view.Cursor = cursor
	}
	if area.Min.X > 0 {
		rail := append(m.visibleRail(), make([]railRow, len(body))...)
		for y := range body {
			body[y] = pad(rail[y].text, area.Min.X-1) + look.Paint(look.Dim, "│") + body[y]
		}
	}
	lines := append(append([]string{m.header()}, body...), pad(" "+cmp.Or(m.overlay.status, m.status()), m.width), m.hintLine())
	view.Content = strings.Join(lines, "\n")
	return view
}

// terminal gives the selected task's terminal, or the reason why there is none.
func (m *model) terminal(size image.Point) ([]string, *tea.Cursor) {
	var reason string
	switch {
	case m.selected.ID == "":
		reason = "No task is open here.\nCtrl-] c starts one, and Ctrl-] s a shell."
	case m.ownPane != "" && Pane(m.selected) == m.ownPane:
		reason = "This is the terminal that you are using."
	case m.pane == nil:
	case m.pane.problem != "":
		reason = "No terminal: " + oneLine(m.pane.problem)
	default:
		return m.pane.picture(size)
	}
	message := lipgloss.NewStyle().Faint(true).Width(size.X).Height(size.Y).Align(lipgloss.Center, lipgloss.Center).Render(reason)
	return strings.Split(message, "\n"), nil
}

func (m *model) header() string {
	left := " " + look.Paint(look.Bold, "Foredeck")
	if waiting := m.board.count(api.Waiting); waiting > 0 && m.watch != nil {
		left = " " + m.shape(api.Waiting) + look.Paint(look.Bold, fmt.Sprintf(" %d waiting", waiting))
	}
	left = pad(left, max(m.railWidth()-1, lipgloss.Width(left)+1)) + look.Paint(look.Dim, "│")
	if task := m.selected; task.ID != "" {
		left += " " + look.Paint(look.Dim, oneLine(task.Project)+" / ") + look.Paint(look.Bold, oneLine(task.Title))
	}
	right := oneLine(m.selected.Branch)
	if size := m.paneArea().Size(); m.pane != nil && m.selected.State != api.Ended {
		if cols, rows := m.pane.screen.Size(); cols > size.X || rows > size.Y {
			right = "cropped until you type"
		}
	}
	return spread(left, look.Paint(look.Dim, right+" "), m.width)
}

// status says what the selected task does or waits for.
func (m *model) status() string {
	task := m.selected
	if m.watch == nil {
		return look.Paint(look.Red, "The backend is unreachable.") + " Tasks keep running. Reconnecting…"
	}
	if task.ID == "" {
		return ""
	}
	label, detail := task.Label, task.Detail
	if ask, found := m.board.askOf(task.ID); found {
		label, detail = ask.Headline, ask.Detail
	}
	status := m.shape(task.Look()) + " " + look.Paint(look.Bold, oneLine(label))
	// The cut spares each frame the measuring of a huge request, and leaves it too long to fit.
	status += "  " + oneLine(strings.ToValidUTF8(detail[:min(len(detail), maxCellBytes*m.width)], ""))
	return strings.TrimRight(status, " ")
}

// maxCellBytes is the most bytes of a request that the status line takes for each of its cells.
const maxCellBytes = 8

// A hint is a key and what it does.
type hint struct{ keys, action string }

// resting is what shows while keys go to the terminal.
func (m *model) resting() overlay {
	view := overlay{hints: append([]hint{{"Ctrl-]", "then"}}, m.askHints()...)}
	if ask, found := m.board.askOf(m.selected.ID); m.watch == nil {
		view.hints = append(view.hints, hint{"r", "start the backend"})
	} else if found {
		view.meaning = fmt.Sprint(ask.ID, m.allowsAtOnce(ask))
	}
	view.hints = append(view.hints, hint{"?", "keys"})
	return view
}

// hintLine lists the keys. Those that decide an ask are dim, and lack the arrow, until they work.
func (m *model) hintLine() string {
	if m.notice != "" {
		return pad(" "+look.Paint(look.Red, "✕ "+oneLine(m.notice)), m.width)
	}
	line, style := " › ", look.Bold
	if m.overlay.meaning != "" && !m.armed() {
		line, style = "   ", look.Dim
	}
	for _, hint := range m.overlay.hints {
		line += look.Paint(style, hint.keys) + " " + look.Paint(look.Dim, hint.action) + "  "
	}
	aside := oneLine(m.selected.Missing)
	if ask, found := m.board.askOf(m.selected.ID); found && m.watch != nil {
		aside = fmt.Sprintf("%s · %d of %d", look.Age(ask.CreatedAt), m.board.place(ask.Task)+1, len(m.board.queue))
	} else if m.mode == nil {
		line, aside = line+look.Paint(look.Dim, aside), ""
	}
	return spread(strings.TrimRight(line, " "), look.Paint(look.Dim, aside+" "), m.width)
}
