package typeset

import (
	"sort"
	"strings"

	"github.com/rivo/uniseg"
)

// Line is one line of wrapped text.
type Line struct {
	Text string
	// Split says that the line ends inside a word. A reader must be told, or "/tmp/x" and
	// "/ tmp/x" could look the same.
	Split bool
}

const (
	// maxText bounds the work, in bytes. No deck has room for so much.
	maxText = 4096
	// maxLine is more characters than any display has across.
	maxLine = 320
)

type paragraph struct {
	text  string
	style Style
	width float64
	limit int
}

type wrapped struct {
	lines []Line
	whole bool
}

// Wrap breaks text into at most limit lines, and ends the last with an ellipsis if more is left.
// It is whole if every character is there and can be drawn. Literal text shows its line ends and tabs.
func (s *Setter) Wrap(text string, style Style, width float64, limit int) (lines []Line, whole bool) {
	if len(text) > maxText {
		lines, _ = s.Wrap(strings.ToValidUTF8(text[:maxText], ""), style, width, limit)
		return lines, false
	}
	result := s.wraps.get(paragraph{text, style, width, limit}, func() wrapped {
		fits := func(line string) bool { return s.Width(line, style) <= width }
		result, rest := wrapped{whole: true}, strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' }), " ")
		if style.Font == Mono {
			rest = strings.NewReplacer("\n", "↵\n", "\t", "⇥").Replace(text)
		}
		for rest != "" && len(result.lines) < limit {
			var line Line
			line, rest = nextLine(rest, fits)
			if rest != "" && len(result.lines) == limit-1 {
				kept := line.Text[:longest(line.Text, func(start string) bool { return fits(start + "…") })]
				line = Line{Text: strings.TrimRight(kept, " ") + "…"}
			}
			result.lines = append(result.lines, line)
			result.whole = result.whole && !s.shape(line.Text, style.Font).missing
		}
		result.whole = result.whole && rest == ""
		return result
	})
	return result.lines, result.whole
}

func nextLine(text string, fits func(string) bool) (line Line, rest string) {
	first, after, _ := strings.Cut(text, "\n")
	end := longest(first, fits)
	if end == len(first) {
		return Line{Text: first}, after
	}
	if space := strings.LastIndexByte(first[:end+1], ' '); space > 0 {
		return Line{Text: first[:space]}, text[space+1:]
	}
	// A path or an address reads best when it breaks at its own joints.
	if joint := strings.LastIndexAny(first[:end], "/_-.,=&?(") + 1; joint > end/2 {
		end = joint
	}
	return Line{Text: first[:end], Split: true}, text[end:]
}

// longest returns the length of the longest start of text that fits, and of one character at least.
func longest(text string, fits func(string) bool) int {
	var ends []int
	for graphemes := uniseg.NewGraphemes(text); len(ends) < maxLine && graphemes.Next(); {
		_, end := graphemes.Positions()
		ends = append(ends, end)
	}
	if len(ends) == 0 {
		return 0
	}
	// Doubling first keeps the cost to that of the line, however long the text is.
	bound := 16
	for bound < len(ends) && fits(text[:ends[bound]]) {
		bound *= 2
	}
	count := sort.Search(min(bound, len(ends)), func(i int) bool { return !fits(text[:ends[i]]) })
	return ends[max(count, 1)-1]
}
