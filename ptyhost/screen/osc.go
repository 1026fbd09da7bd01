package screen

import (
	"regexp"
	"strings"
	"unicode"
)

// printable drops invalid UTF-8 and control characters, which could end the string early in a viewer.
func printable(text []byte) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return -1
		}
		return r
	}, strings.ToValidUTF8(string(text), ""))
}

// clipboardWrite matches an OSC 52 that sets the clipboard. One that reads it has "?" for its data.
var clipboardWrite = regexp.MustCompile(`^[cpqs0-7]*;[A-Za-z0-9+/=]*$`)

// command carries out an OSC sequence. Answers end with the terminator that the query used.
func (s *Screen) command(text, terminator string) {
	number, args, ok := strings.Cut(text, ";")
	if !ok {
		return
	}
	switch number {
	case "0", "2":
		s.setTitle(strings.Clone(strings.ToValidUTF8(args[:min(len(args), maxLabel)], "")))
	case "8":
		if _, address, _ := strings.Cut(args, ";"); address == "" || len(args) > maxLabel {
			args = ""
		}
		s.pen.setLink(args)
		s.substitute = appendLink(s.substitute, args)
	case "52":
		if clipboardWrite.MatchString(args) {
			s.send(appendOSC(nil, "52;", args))
			s.grapheme = 0
		}
	case "4":
		s.reportPalette(args, terminator)
	case "10", "11", "12":
		s.reportColors(int(number[1]-'0'), args, terminator)
	case "7501":
		if args == "?" {
			s.reply("\x1b]7501;?%s", terminator)
		} else {
			s.handler.Status(args)
		}
	}
}

func (s *Screen) setTitle(title string) {
	s.title = title
	s.handler.Title(title)
	s.substitute = appendOSC(s.substitute, "2;", title)
}

// A program that asks for pixels is told of cells this size, since each viewer has its own.
const cellPixelWidth, cellPixelHeight = 8, 16

// windowOperation answers size queries and keeps the title stack. No operation reaches a viewer's window.
func (s *Screen) windowOperation() {
	const iconOnly = 1
	cols, rows := s.Size()
	switch op, which := s.csi.params[0], s.csi.param(1, 0); {
	case op == 14:
		s.reply("\x1b[4;%d;%dt", rows*cellPixelHeight, cols*cellPixelWidth)
	case op == 16:
		s.reply("\x1b[6;%d;%dt", cellPixelHeight, cellPixelWidth)
	case op == 18:
		s.reply("\x1b[8;%d;%dt", rows, cols)
	case op == 22 && which != iconOnly:
		s.titles = pushLimited(s.titles, s.title)
	case op == 23 && which != iconOnly && len(s.titles) > 0:
		last := len(s.titles) - 1
		s.setTitle(s.titles[last])
		s.titles = s.titles[:last]
	}
}
