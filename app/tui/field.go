package tui

import (
	"slices"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"foredeck/app/tui/look"
)

// A field is text that is edited on one row. Pasted line ends are kept.
type field struct {
	text   []rune
	cursor int
}

func (f *field) String() string { return string(f.text) }

func (f *field) edit(in input) {
	switch in.name() {
	case "left", "ctrl+b":
		f.cursor = max(f.cursor-1, 0)
	case "right", "ctrl+f":
		f.cursor = min(f.cursor+1, len(f.text))
	case "home", "ctrl+a":
		f.cursor = 0
	case "end", "ctrl+e":
		f.cursor = len(f.text)
	case "backspace", "ctrl+h":
		f.remove(max(f.cursor-1, 0), f.cursor)
	case "delete", "ctrl+d":
		f.remove(f.cursor, min(f.cursor+1, len(f.text)))
	case "ctrl+u":
		f.remove(0, f.cursor)
	case "ctrl+k":
		f.remove(f.cursor, len(f.text))
	case "ctrl+w", "alt+backspace":
		rest := strings.TrimRightFunc(strings.TrimRightFunc(string(f.text[:f.cursor]), unicode.IsSpace), func(r rune) bool { return !unicode.IsSpace(r) })
		f.remove(len([]rune(rest)), f.cursor)
	case "shift+enter", "alt+enter", "ctrl+j":
		f.insert("\n")
	default:
		f.insert(in.text())
	}
}

func (f *field) insert(text string) {
	runes := []rune(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"))
	f.text, f.cursor = slices.Insert(f.text, f.cursor, runes...), f.cursor+len(runes)
}

func (f *field) remove(from, to int) { f.text, f.cursor = slices.Delete(f.text, from, to), from }

// after draws the field behind a label, in width cells for both, with the cursor in view.
func (f *field) after(label string, width int) string {
	room := max(width-ansi.StringWidth(label), 2)
	before := oneLine(string(f.text[max(f.cursor-room, 0):f.cursor]))
	if excess := ansi.StringWidth(before) + 2 - room; excess > 0 {
		before = ansi.TruncateLeft(before, excess+1, "…")
	}
	rest := []rune(oneLine(string(f.text[f.cursor:min(f.cursor+room, len(f.text))])) + " ")
	return label + ansi.Truncate(before+look.Paint(look.Reverse, string(rest[0]))+string(rest[1:]), room, "")
}
