package tui

import (
	"fmt"
	"image"
	"strings"
	"unicode"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"foredeck/app/tui/look"
)

func clamp(v, low, high int) int { return max(low, min(v, high)) }

// oneLine makes any text safe for one row.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n':
			return '↵'
		case r == '\t':
			return ' '
		case unicode.IsControl(r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// pad cuts or fills a row to exactly width cells.
func pad(row string, width int) string {
	row = ansi.Truncate(row, width, "…")
	return row + strings.Repeat(" ", max(width-ansi.StringWidth(row), 0))
}

// spread puts right at the end of a row, if left leaves room for it.
func spread(left, right string, width int) string {
	if room := width - ansi.StringWidth(right); ansi.StringWidth(left) < room {
		return pad(left, room) + right
	}
	return pad(left, width)
}

// fits reports whether a row shows whole, by either of the ways in which terminals measure emoji.
func fits(row string, width int) bool {
	return max(ansi.StringWidth(row), ansi.StringWidthWc(row)) <= width
}

// literal breaks text into rows that fit, and drops nothing, not even a space.
func literal(text string, width int) []string {
	text = strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\t", "    ")
	return strings.Split(ansi.HardwrapWc(ansi.Hardwrap(text, width, true), width, true), "\n")
}

// prose breaks text into rows that fit, between words.
func prose(text string, width int) []string { return literal(ansi.Wrap(text, width, ""), width) }

func painted(style string, rows []string) []string {
	for i, row := range rows {
		rows[i] = look.Paint(style, row)
	}
	return rows
}

func marker(on bool) string {
	if on {
		return "▌"
	}
	return " "
}

func emphasis(on bool, text string) string {
	if on {
		return look.Paint(look.Bold, text)
	}
	return text
}

// A scroller is a window on more rows than fit.
type scroller struct{ top, height int }

// scroll reports whether the input is one that moves the window. None skips rows on the way down.
func (s *scroller) scroll(in input) bool {
	page := max(s.height-1, 1)
	step, found := map[string]int{
		"up": -1, "down": 1, "pgup": -page, "pgdown": page, "space": page, "home": -s.top,
		"wheelup": -min(wheelLines, page), "wheeldown": min(wheelLines, page),
	}[in.name()]
	s.top += step
	return found
}

// reveal moves the window as little as it takes to show the rows from first to last.
func (s *scroller) reveal(first, last, height int) { s.top = min(max(s.top, last-height+1), first) }

func (s *scroller) window(rows []string, height int) []string {
	s.height = clamp(height, 0, len(rows))
	s.top = clamp(s.top, 0, len(rows)-s.height)
	return rows[s.top : s.top+s.height]
}

// boxSize is the most that a box holds.
func (m *model) boxSize() image.Point { return m.paneArea().Size().Sub(image.Pt(4, 2)) }

// box frames the window on rows, as wide as the terminal's area.
func (s *scroller) box(m *model, title string, rows []string) []string {
	size, border := m.boxSize(), lipgloss.RoundedBorder()
	if size.X < 2 || size.Y < 1 {
		s.height = 0
		return nil
	}
	edge := func(left, label, right string) string {
		if label != "" {
			label = " " + ansi.Truncate(label, size.X-1, "…") + " "
		}
		return left + border.Top + label + strings.Repeat(border.Top, max(size.X+1-ansi.StringWidth(label), 0)) + right
	}
	framed := []string{edge(border.TopLeft, look.Paint(look.Bold, title), border.TopRight)}
	for _, row := range s.window(rows, size.Y) {
		framed = append(framed, border.Left+" "+pad(row, size.X)+" "+border.Right)
	}
	place := ""
	if s.height < len(rows) {
		place = fmt.Sprintf("lines %d–%d of %d", s.top+1, s.top+s.height, len(rows))
	}
	return append(framed, edge(border.BottomLeft, place, border.BottomRight))
}
