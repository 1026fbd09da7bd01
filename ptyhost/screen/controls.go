package screen

// control carries out a C0 control character.
func (s *Screen) control(c byte) verdict {
	switch c {
	case '\r':
		s.buf.x = 0
	case '\n', '\v', '\f':
		s.lineFeed()
	case '\b':
		s.backspace()
	case '\t':
		s.tab(1, s.buf.nextTab)
	case 0x0e:
		s.charsets |= shiftedOut
	case 0x0f:
		s.charsets &^= shiftedOut
	case bel:
		s.bells++
	default:
		return replace
	}
	return forward
}

// escape carries out an escape sequence, given without its ESC.
func (s *Screen) escape(seq []byte) verdict {
	b := s.buf
	if len(seq) == 2 && (seq[0] == '(' || seq[0] == ')') {
		s.designate(seq[0], seq[1])
		return replace
	}
	switch string(seq) {
	case "7":
		s.saveCursor()
	case "8":
		s.restoreCursor()
		return replace
	case "D":
		s.cancelWrap()
		s.index()
	case "E":
		b.x = 0
		s.index()
	case "M":
		s.reverseIndex()
	case "H":
		if b.x == s.cols {
			return replace
		}
		b.tabs[b.x] = true
	case "=":
		s.modes |= modeKeypad
	case ">":
		s.modes &^= modeKeypad
	case "c":
		s.reset(len(b.rows))
		// xterm.js keeps these two modes through a reset.
		s.substitute = append(s.substitute, "\x1bc\x1b[?25h\x1b[20l"...)
		return replace
	default:
		return replace
	}
	return forward
}

// designate puts a character set in G0 or G1. Every set but line drawing counts as ASCII.
func (s *Screen) designate(slot, set byte) {
	bit := drawingG0 << (slot - '(')
	if set == '0' {
		s.charsets |= bit
	} else {
		s.charsets &^= bit
		set = 'B'
	}
	s.substitute = append(s.substitute, esc, slot, set)
}

// index moves down a row, scrolling at the end of the region.
func (s *Screen) index() {
	b := s.buf
	if b.y != b.bottom {
		b.y = min(b.y+1, len(b.rows)-1)
		return
	}
	if b.top == 0 && !s.alternate() {
		s.history.push(b.rows[0].line())
	}
	b.shiftUp(b.top, 1, s.pen.style.erased())
}

func (s *Screen) reverseIndex() {
	s.cancelWrap()
	if b := s.buf; b.y == b.top {
		b.shiftDown(b.top, 1, s.pen.style.erased())
	} else {
		b.y = max(b.y-1, 0)
	}
}

func (s *Screen) lineFeed() {
	b, from := s.buf, s.buf.y
	if s.modes.has(modeNewline) {
		b.x = 0
	}
	s.cancelWrap()
	if s.index(); b.y != from {
		b.row().wrapped = false
	}
}

func (s *Screen) backspace() {
	b := s.buf
	if !s.modes.has(modeReverseWrap) {
		s.cancelWrap()
	} else if b.x == 0 && b.y > b.top && b.inRegion() && b.row().wrapped {
		b.row().wrapped = false
		b.x, b.y = s.cols, b.y-1
		if b.row().before(b.x).kind == spanBlank { // the gap that a wrapped wide character left
			b.x--
		}
	}
	b.x = max(b.x-1, 0)
}

func (s *Screen) tab(n int, stop func(x int) int) {
	if b := s.buf; b.x < s.cols {
		for range min(n, s.cols) {
			b.x = stop(b.x)
		}
	}
}

func (s *Screen) clearTabs(which int) {
	switch b := s.buf; {
	case which == 0 && b.x < s.cols:
		b.tabs[b.x] = false
	case which == 3:
		clear(b.tabs)
	}
}
