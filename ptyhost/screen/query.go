package screen

import (
	"fmt"
	"strconv"
	"strings"
)

func (s *Screen) reply(format string, args ...any) {
	s.handler.Reply(fmt.Appendf(nil, format, args...))
}

// answerQuery answers s.csi if it is a query. Those about the kitty keyboard
// protocol and modifyOtherKeys get no answer, which means "not supported":
// xterm.js has neither, and a program must work in every viewer.
func (s *Screen) answerQuery() {
	c := &s.csi
	x, y := min(s.buf.x+1, s.cols), s.buf.y-s.origin()+1
	type query struct {
		name
		param int
	}
	switch (query{c.name(), c.params[0]}) {
	case query{name{0, 0, 'c'}, 0}:
		s.reply("\x1b[?1;2c")
	case query{name{'>', 0, 'c'}, 0}:
		s.reply("\x1b[>0;276;0c")
	case query{name{'>', 0, 'q'}, 0}:
		s.reply("\x1bP>|Foredeck\x1b\\")
	case query{name{0, 0, 'n'}, 5}:
		s.reply("\x1b[0n")
	case query{name{0, 0, 'n'}, 6}:
		s.reply("\x1b[%d;%dR", y, x)
	case query{name{'?', 0, 'n'}, 6}:
		s.reply("\x1b[?%d;%dR", y, x)
	case query{name{'?', 0, 'n'}, 996}:
		s.reportTheme()
	case query{name{0, '$', 'p'}, c.params[0]}:
		s.reply("\x1b[%d;%d$y", c.params[0], s.modeStatus(modeName{false, c.params[0]}))
	case query{name{'?', '$', 'p'}, c.params[0]}:
		s.reply("\x1b[?%d;%d$y", c.params[0], s.modeStatus(modeName{true, c.params[0]}))
	}
}

// modeStatus returns a mode's value for DECRPM.
func (s *Screen) modeStatus(n modeName) int {
	const unknown, set, reset = 0, 1, 2
	switch {
	case s.modes.has(n.mode()), n.isMouse() && s.mouse == Mouse(n.number), n.isAlternate() && s.alternate():
		return set
	case n.mode() != 0, n.isMouse(), n.isAlternate():
		return reset
	}
	return unknown
}

// reportSetting answers a DCS sequence if it is DECRQSS.
func (s *Screen) reportSetting(request string) {
	switch setting, ok := strings.CutPrefix(request, "$q"); {
	case !ok:
	case setting == "m":
		s.reply("\x1bP1$r%sm\x1b\\", s.pen.appendParams(nil))
	case setting == "r":
		s.reply("\x1bP1$r%d;%dr\x1b\\", s.buf.top+1, s.buf.bottom+1)
	case setting == " q":
		s.reply("\x1bP1$r%d q\x1b\\", s.cursorStyle)
	default:
		s.reply("\x1bP0$r\x1b\\")
	}
}

// SetColors sets the default colours, as 0xRRGGBB, that the program is told of
// when it asks. They start as light on dark. A program that has turned on mode
// 2031 is told of a change at once, through Handler.Reply.
func (s *Screen) SetColors(fg, bg uint32) {
	fg, bg = fg&maxRGB, bg&maxRGB
	changed := fg != s.fg || bg != s.bg
	if s.fg, s.bg = fg, bg; changed && s.modes.has(modeThemeReports) {
		s.reportTheme()
	}
}

const maxRGB = 0xffffff

func (s *Screen) reportTheme() {
	brightness := func(rgb uint32) uint32 { return 299*(rgb>>16) + 587*(rgb>>8&0xff) + 114*(rgb&0xff) }
	if brightness(s.bg) < brightness(s.fg) {
		s.reply("\x1b[?997;1n")
	} else {
		s.reply("\x1b[?997;2n")
	}
}

// reportColors answers OSC 10, 11 and 12. Each further argument is about the next of the three.
func (s *Screen) reportColors(first int, args, terminator string) {
	colors := [...]uint32{s.fg, s.bg, s.fg}
	for i, arg := range strings.SplitN(args, ";", len(colors)+1) {
		if which := first + i; which < len(colors) && arg == "?" {
			s.reply("\x1b]%d;%s%s", 10+which, colorSpec(colors[which]), terminator)
		}
	}
}

// reportPalette answers OSC 4, whose arguments are pairs of an index and "?".
func (s *Screen) reportPalette(args, terminator string) {
	for fields := strings.SplitN(args, ";", 2*256+1); len(fields) >= 2; fields = fields[2:] {
		if index, err := strconv.ParseUint(fields[0], 10, 8); err == nil && fields[1] == "?" {
			s.reply("\x1b]4;%d;%s%s", index, colorSpec(paletteColor(uint32(index))), terminator)
		}
	}
}

func colorSpec(rgb uint32) string {
	return fmt.Sprintf("rgb:%04x/%04x/%04x", rgb>>16*0x101, rgb>>8&0xff*0x101, rgb&0xff*0x101)
}

// paletteColor returns a colour of xterm's standard palette.
func paletteColor(index uint32) uint32 {
	switch {
	case index < 16:
		return [...]uint32{
			0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5,
			0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
		}[index]
	case index < 232:
		levels, i := [...]uint32{0, 95, 135, 175, 215, 255}, index-16
		return levels[i/36]<<16 | levels[i/6%6]<<8 | levels[i%6]
	}
	return (8 + 10*(index-232)) * 0x010101
}
