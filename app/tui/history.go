package tui

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// history shows the lines that have scrolled off, as they were when it opened.
type history struct {
	scroller
	lines []string
}

func (m *model) openHistory(back int) {
	if m.pane == nil {
		return
	}
	lines := strings.Split(strings.TrimSuffix(string(m.pane.screen.Capture(true, true)), "\n"), "\n")
	if bottom := len(lines) - m.paneArea().Dy(); bottom > 0 {
		m.mode = &history{scroller{top: bottom - back}, lines}
	}
}

func (h *history) view(m *model) overlay {
	size := m.paneArea().Size()
	rows := make([]string, size.Y)
	for y, line := range h.window(h.lines, size.Y) {
		rows[y] = ansi.Truncate(line, size.X, "")
	}
	return overlay{
		rows:   rows,
		status: fmt.Sprintf("History: line %d of %d", h.top+1, len(h.lines)),
		hints:  []hint{{"↑ ↓ PgUp PgDn Home", "scroll"}, {"Esc", "back to the terminal"}},
	}
}

func (h *history) handle(m *model, in input) tea.Cmd {
	switch scrolled := h.scroll(in); {
	case scrolled && h.top+h.height < len(h.lines):
	case scrolled, cancels(in.name()):
		m.mode = nil
	default: // typing goes back to the prompt, as in any terminal
		m.mode = nil
		m.write(encode(in, m.modes()))
	}
	return nil
}
