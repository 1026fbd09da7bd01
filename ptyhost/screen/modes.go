package screen

import "fmt"

// ResetModes puts a real terminal back to normal after showing any screen.
// The cursor stays where it is, unless the alternate screen was showing.
const ResetModes = "\x1b[?1049h\x1b[=0u\x1b[?1049l" + // leaving restores a cursor, so enter first; each screen has its own key flags
	"\x1b[=0u\x1b[>4m\x1b7\x1b[?6l\x1b[r\x1b8" +
	neutralPen + "\x1b[?7h\x1b[?45l\x1b[20l\x1b[?1l\x1b>" + mouseOff + "\x1b[?1006l\x1b[?1004l\x1b[?2004l" +
	"\x1b[0 q\x1b[?25h" + endUpdate

const (
	beginUpdate = "\x1b[?2026h"
	endUpdate   = "\x1b[?2026l"
	mouseOff    = "\x1b[?9l\x1b[?1000l\x1b[?1002l\x1b[?1003l"
	// neutralPen makes text print as it is: no style, link, character set or insert mode.
	neutralPen = "\x1b[0m\x1b]8;;\x1b\\\x1b(B\x1b)B\x0f\x1b[4l"

	maxCursorStyle = 6
	maxOtherKeys   = 2
	allKeyFlags    = 31
)

// Mouse says which mouse events a program wants. The values are the modes' numbers.
type Mouse int

const (
	MouseOff     Mouse = 0
	MousePresses Mouse = 9
	MouseClicks  Mouse = 1000 // presses, releases and the wheel
	MouseDrags   Mouse = 1002
	MouseMoves   Mouse = 1003
)

func (m Mouse) tracks() bool {
	return m == MousePresses || m == MouseClicks || m == MouseDrags || m == MouseMoves
}

// modes is the set of on/off modes that are on.
type modes uint16

const (
	modeInsert modes = 1 << iota
	modeNewline
	modeCursorKeys
	modeOrigin
	modeWrap
	modeCursorVisible
	modeReverseWrap
	modeKeypad
	modeFocus
	modeSGRMouse
	modePaste
	modeSynchronized
	modeThemeReports

	defaultModes = modeWrap | modeCursorVisible
)

func (m modes) has(mode modes) bool { return m&mode != 0 }

// A modeName is how sequences refer to a mode.
type modeName struct {
	private bool
	number  int
}

var modeNames = [...]struct {
	modeName
	mode modes
}{
	{modeName{true, 25}, modeCursorVisible},
	{modeName{true, 2026}, modeSynchronized},
	{modeName{true, 1}, modeCursorKeys},
	{modeName{true, 6}, modeOrigin},
	{modeName{true, 7}, modeWrap},
	{modeName{true, 45}, modeReverseWrap},
	{modeName{true, 66}, modeKeypad},
	{modeName{true, 1004}, modeFocus},
	{modeName{true, 1006}, modeSGRMouse},
	{modeName{true, 2004}, modePaste},
	{modeName{true, 2031}, modeThemeReports},
	{modeName{false, 4}, modeInsert},
	{modeName{false, 20}, modeNewline},
}

// mode returns the on/off mode of that name, or zero.
func (n modeName) mode() modes {
	for _, m := range modeNames {
		if m.modeName == n {
			return m.mode
		}
	}
	return 0
}

func (n modeName) isMouse() bool { return n.private && Mouse(n.number).tracks() }

func (n modeName) isAlternate() bool {
	return n.private && (n.number == 47 || n.number == 1047 || n.number == 1049)
}

func (n modeName) appendSwitch(dst []byte, on bool) []byte {
	final := byte('l')
	if on {
		final = 'h'
	}
	if n.private {
		return append(appendNumber(append(dst, esc, '['), '?', n.number), final)
	}
	return appendCSI(dst, n.number, final)
}

// appendModes appends the sequences that set the chosen modes as the screen has them.
func (s *Screen) appendModes(dst []byte, chosen modes) []byte {
	for _, m := range modeNames {
		switch on := s.modes.has(m.mode); {
		case !chosen.has(m.mode):
		case m.mode == modeThemeReports: // the model sends these reports, so viewers must not
		case m.mode == modeKeypad && on: // more terminals know these than mode 66
			dst = append(dst, esc, '=')
		case m.mode == modeKeypad:
			dst = append(dst, esc, '>')
		default:
			dst = m.appendSwitch(dst, on)
		}
	}
	return dst
}

// setModes carries out SM, RM, DECSET and DECRST. Viewers are sent the known modes, one by one.
func (s *Screen) setModes() {
	c := &s.csi
	for _, number := range c.params[:c.count] {
		s.setMode(modeName{c.prefix == '?', number}, c.final == 'h')
	}
}

func (s *Screen) setMode(n modeName, on bool) {
	switch mode := n.mode(); {
	case mode != 0:
		if s.modes &^= mode; on {
			s.modes |= mode
		}
		if mode == modeOrigin {
			s.moveTo(0, 0)
		}
		s.substitute = s.appendModes(s.substitute, mode)
	case n.isMouse():
		if s.mouse = MouseOff; on {
			s.mouse = Mouse(n.number)
		}
		s.substitute = n.appendSwitch(s.substitute, on)
	case n.isAlternate():
		s.switchBuffer(n, on)
	case n == modeName{true, 1048} && on:
		s.saveCursor()
		s.substitute = append(s.substitute, esc, '7')
	case n == modeName{true, 1048}:
		s.restoreCursor()
	}
}

// switchBuffer enters or leaves the alternate screen, which starts blank every time.
func (s *Screen) switchBuffer(n modeName, alternate bool) {
	from, withCursor := s.buf, n.number == 1049
	s.substitute = n.appendSwitch(s.substitute, alternate)
	if alternate && withCursor {
		s.saveCursor()
	}
	if !alternate {
		s.buf = s.normal
	} else if from == s.normal {
		s.buf = newBuffer(s.cols, len(from.rows), s.pen.style.erased())
	}
	s.buf.x, s.buf.y = from.x, from.y
	if from.keyFlags != 0 || s.buf.keyFlags != 0 {
		s.substitute = s.buf.appendKeyFlags(s.substitute)
	}
	if !alternate && withCursor {
		s.restoreCursor()
	} else if s.modes.has(modeOrigin) {
		s.jump(s.buf.x, s.buf.y)
	}
}

// softReset carries out DECSTR.
func (s *Screen) softReset() {
	b := s.buf
	b.top, b.bottom, b.saved = 0, len(b.rows)-1, savedCursor{}
	s.pen, s.charsets, s.cursorStyle = pen{}, 0, 0
	s.modes = s.modes&(modeNewline|modeSGRMouse|modeThemeReports) | defaultModes
}

// setKeyFlags pushes, pops or sets the kitty keyboard flags. Viewers are sent
// only the result, so that their own stack is left alone.
func (s *Screen) setKeyFlags() {
	c, b := &s.csi, s.buf
	flags := c.params[0] & allKeyFlags
	switch how := c.param(1, 1); {
	case c.prefix == '>':
		b.pushedFlags, b.keyFlags = pushLimited(b.pushedFlags, b.keyFlags), flags
	case c.prefix == '<':
		left := len(b.pushedFlags) - c.param(0, 1)
		if b.keyFlags = 0; left >= 0 {
			b.keyFlags = b.pushedFlags[left]
		}
		b.pushedFlags = b.pushedFlags[:max(left, 0)]
	case how == 1:
		b.keyFlags = flags
	case how == 2:
		b.keyFlags |= flags
	case how == 3:
		b.keyFlags &^= flags
	}
	s.substitute = b.appendKeyFlags(s.substitute)
}

func (b *buffer) appendKeyFlags(dst []byte) []byte {
	return fmt.Appendf(dst, "\x1b[=%du", b.keyFlags)
}

func (s *Screen) appendOtherKeys(dst []byte) []byte {
	if s.otherKeys == 0 {
		return append(dst, "\x1b[>4m"...)
	}
	return fmt.Appendf(dst, "\x1b[>4;%dm", s.otherKeys)
}
