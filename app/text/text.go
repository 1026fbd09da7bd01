// Package text makes untrusted text safe to show on any surface.
package text

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Visible spells out the characters that could hide or reorder text, or drive a terminal.
// Newlines and tabs stay.
func Visible(s string) string {
	var out strings.Builder
	out.Grow(len(s))
	previous := ' '
	for _, r := range s {
		if hides(r, previous) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
		previous = r
	}
	return out.String()
}

func hides(r, previous rune) bool {
	switch {
	case r < utf8.RuneSelf:
		return unicode.IsControl(r) && r != '\n' && r != '\t'
	case r == '\u200c' || r == '\u200d':
		// Joiners are ordinary spelling in emoji and several scripts, but never after ASCII.
		return previous < utf8.RuneSelf
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp, unicode.Other_Default_Ignorable_Code_Point)
}

// Cut keeps the first limit characters, and marks what it drops with an ellipsis.
func Cut(s string, limit int) string {
	for at := range s {
		if limit == 0 {
			return s[:at] + "…"
		}
		limit--
	}
	return s
}

// Line turns any text into one visible line of about limit characters.
func Line(s string, limit int) string {
	words := strings.Fields(Cut(strings.TrimSpace(s), 8*limit))
	return Visible(Cut(strings.Join(words, " "), limit))
}

// Count gives "1 shell" or "2 shells".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Capital starts a phrase with a capital letter.
func Capital(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	if size == 0 {
		return s
	}
	return string(unicode.ToUpper(first)) + s[size:]
}
