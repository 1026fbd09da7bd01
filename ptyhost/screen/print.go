package screen

import "unicode/utf8"

// charsets says which of G0 and G1 hold DEC's line-drawing set, and which is in use.
type charsets uint8

const (
	drawingG0 charsets = 1 << iota
	drawingG1
	shiftedOut
)

var drawingSet = []rune("◆▒␉␌␍␊°±␤␋┘┐┌└┼⎺⎻─⎼⎽├┤┴┬│≤≥π≠£·") // from '`' to '~'

func (c charsets) drawing() bool { return c>>(c/shiftedOut)&1 != 0 }

func (c charsets) appendSelection(dst []byte) []byte {
	return append(dst, esc, '(', "B0"[c&1], esc, ')', "B0"[c>>1&1], "\x0f\x0e"[c>>2&1])
}

// printRun prints the ordinary text that p starts with and returns its length.
// What it leaves is for print: joining, the right margin and the rarer modes.
func (s *Screen) printRun(p []byte) int {
	if s.modes&(modeWrap|modeInsert) != modeWrap || s.charsets != 0 && s.charsets.drawing() {
		return 0
	}
	b := s.buf
	if p[0] >= del {
		return s.printUnicode(p)
	}
	n := asciiPrefix(p)
	for text := p[:n]; len(text) > 0; {
		if b.x == s.cols {
			s.wrap()
		}
		fits := min(len(text), s.cols-b.x)
		b.row().putText(b.x, text[:fits], fits, s.pen)
		b.x += fits
		text = text[fits:]
	}
	s.grapheme, s.graphemeSize = grapheme(0).then(commonClasses[p[n-1]]), 1
	return n
}

func (s *Screen) printUnicode(p []byte) int {
	b := s.buf
	n, last, width, g := 0, 0, 0, s.grapheme
	for room := s.cols - b.x; n < len(p); {
		if n+1 < len(p) && p[n]|p[n+1] < utf8.RuneSelf {
			break // more than a space between words goes faster as ASCII
		}
		r, size := decodeRune(p[n:])
		c := classOf(r)
		next := g.then(c)
		if c == classIgnored || r == utf8.RuneError || next.joined() || width+next.width() > room {
			break
		}
		n, last, width, g = n+size, size, width+next.width(), next
	}
	if n > 0 {
		b.row().putText(b.x, p[:n], width, s.pen)
		b.x += width
		s.grapheme, s.graphemeSize = g, last
	}
	return n
}

// decodeRune is utf8.DecodeRune with a short cut for the three bytes of CJK and box drawing.
func decodeRune(p []byte) (rune, int) {
	if len(p) >= 3 && 0xe1 <= p[0] && p[0] <= 0xec && p[1]&0xc0 == 0x80 && p[2]&0xc0 == 0x80 {
		return rune(p[0]&0x0f)<<12 | rune(p[1]&0x3f)<<6 | rune(p[2]&0x3f), 3
	}
	return utf8.DecodeRune(p)
}

// print prints and relays any one code point. One that has nowhere to go is dropped.
func (s *Screen) print(r rune) {
	if s.charsets.drawing() && '`' <= r && r <= '~' {
		r = drawingSet[r-'`']
	}
	c := classOf(r)
	next := s.grapheme.then(c)
	var encoded [utf8.UTFMax]byte
	text := utf8.AppendRune(encoded[:0], r)
	var printed bool
	switch {
	case c == classIgnored:
	case !next.joined():
		printed = s.startCell(text, next.width())
	case next.width() > 0:
		printed = s.joinCell(r, next.width())
	case c == classMark:
		printed = s.markCell(text)
	}
	if printed {
		s.grapheme = next
		s.send(text)
	}
}

func (s *Screen) startCell(text []byte, width int) bool {
	b, blank := s.buf, s.pen.style.erased()
	switch {
	case b.x+width <= s.cols:
	case s.modes.has(modeWrap):
		b.row().erase(b.x, s.cols, blank)
		s.wrap()
	case width == 2:
		return false
	default:
		if b.x--; b.row().isTail(b.x) {
			s.send([]byte(eraseCell))
		}
	}
	if s.modes.has(modeInsert) {
		b.row().insert(b.x, width, blank)
	}
	b.row().putText(b.x, text, width, s.pen)
	b.x += width
	s.graphemeSize = len(text)
	return true
}

// eraseCell goes to viewers before an edit that starts on the right half of a
// wide character, of which xterm.js would leave one half standing.
const eraseCell = "\x1b[X"

// joinCell adds r to the cell just printed, which may widen it.
func (s *Screen) joinCell(r rune, width int) bool {
	b, grows := s.buf, width-s.grapheme.width()
	fits := b.x+grows <= s.cols
	if s.graphemeSize+utf8.RuneLen(r) > maxGrapheme || !fits && !s.modes.has(modeWrap) {
		return false
	}
	s.graphemeSize += utf8.RuneLen(r)
	if fits && b.row().extendTo(b.x) {
		b.row().join(r, grows > 0)
		b.x += grows
		return true
	}
	last := b.row().before(b.x)
	b.x -= last.width
	if !fits {
		b.row().erase(b.x, s.cols, s.pen.style.erased())
		s.wrap()
	}
	b.row().putGrapheme(b.x, utf8.AppendRune(last.text, r), width, s.pen)
	b.x += width
	return true
}

// markCell adds a combining mark that a control has parted from its letter to the cell before the cursor.
func (s *Screen) markCell(mark []byte) bool {
	b := s.buf
	if b.x == 0 || b.row().isTail(b.x) {
		return false
	}
	last := b.row().before(b.x)
	if last.kind == spanBlank || len(last.text)+len(mark) > maxGrapheme {
		return false
	}
	b.row().putGrapheme(b.x-last.width, append(last.text, mark...), last.width, last.pen)
	return true
}

// repeat carries out REP, for at most a row's length. Viewers get the text itself, since not all know REP.
func (s *Screen) repeat(n int) {
	if s.grapheme.width() == 0 {
		return
	}
	text := string(s.buf.row().before(s.buf.x).text)
	for range min(n, s.cols) {
		for _, r := range text {
			s.print(r)
		}
	}
}

func (s *Screen) wrap() {
	s.buf.x = 0
	s.index()
	s.buf.row().wrapped = true
}
