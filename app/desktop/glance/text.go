package glance

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// The room for text, in the cells of a terminal. Some trays cut a wider item without a word.
const (
	menuWidth   = 50
	menuLines   = 10
	noticeWidth = 60
)

// oneLine makes a summary of any text.
func oneLine(text string, width int) string {
	return ansi.Truncate(strings.Join(strings.Fields(clip(text, width)), " "), width, "…")
}

// clip spares the work on the part of a huge text that could never show.
func clip(text string, cells int) string {
	if most := 16 * cells; len(text) > most {
		return strings.ToValidUTF8(text[:most], "") + "…"
	}
	return text
}

// literalLines lays a request out for a menu with nothing dropped. A line that only wraps has no
// mark, and a real line end has one, so that one command cannot pass for two or two for one.
// A space that a wrap would hide has one too.
func literalLines(text string) (lines []string, whole bool) {
	clipped := clip(text, menuWidth*menuLines)
	marked := strings.NewReplacer("\n", "↵\n", "\t", "⇥").Replace(clipped)
	lines, whole = fit(strings.ReplaceAll(ansi.Hardwrap(marked, menuWidth, true), " \n", "␣\n"))
	return lines, whole && clipped == text
}

// proseLines is literalLines for sentences.
func proseLines(text string) (lines []string, whole bool) {
	clipped := clip(text, menuWidth*menuLines)
	lines, whole = fit(ansi.Wrap(strings.ReplaceAll(clipped, "\t", " "), menuWidth, ""))
	return lines, whole && clipped == text
}

func fit(wrapped string) (lines []string, whole bool) {
	lines = strings.FieldsFunc(wrapped, func(r rune) bool { return r == '\n' })
	if len(lines) > menuLines {
		return append(lines[:menuLines-1], "…"), false
	}
	return lines, len(lines) > 0
}
