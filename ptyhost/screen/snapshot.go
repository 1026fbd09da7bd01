package screen

import (
	"fmt"
	"iter"
	"slices"
)

// prepare lets a painter draw on a viewer in any state.
const prepare = beginUpdate + "\x1b[?6l\x1b[r\x1b[?7h" + neutralPen

// Snapshot appends the escape sequences that bring a terminal of this size, in
// any state, to the state of the screen, so that WriteRelay's output can
// continue from there. Without history, the viewer's scrollback is left alone.
func (s *Screen) Snapshot(dst []byte, history bool) []byte {
	if history {
		dst = slices.Grow(dst, s.history.paintedSize())
	}
	p := &painter{out: dst}
	p.control(beginUpdate + "\x1b[?1047l" + prepare)
	s.paintBuffer(p, s.normal, s.normalLines(history), history)
	if n := s.normal; s.alternate() {
		if p.move(n.x, n.y); n.saved.x == n.x && n.saved.y == n.y {
			p.save(n.saved, "\x1b[?1049h")
		} else {
			p.control("\x1b[?1047h")
		}
		p.control(prepare)
		s.paintBuffer(p, s.buf, s.buf.lines(), false)
	}
	if s.title != "" {
		p.out = appendOSC(p.out, "2;", s.title)
	}
	p.out = s.appendInputModes(p.out)
	p.out = s.appendModes(p.out, modeFocus|modeReverseWrap|modeNewline|modeOrigin)

	// Only printing can leave a wrap pending, or a grapheme open for more code points.
	if s.buf.x == s.cols {
		s.reprint(p, false)
	} else {
		p.out = s.appendPosition(p.out)
	}
	p.setPen(s.pen)
	p.out = s.charsets.appendSelection(p.out)
	p.out = s.appendModes(p.out, modeWrap|modeInsert|modeSynchronized)
	if s.grapheme.width() > 0 {
		s.reprint(p, s.modes.has(modeInsert))
	}
	return p.out
}

// reprint prints the cell before the cursor again.
func (s *Screen) reprint(p *painter, inserting bool) {
	b := s.buf
	last := b.row().before(b.x)
	if last.kind == spanBlank {
		last.kind, last.text = spanASCII, []byte{' '}
	}
	p.move(b.x-last.width, b.y-s.origin())
	if inserting {
		first, _ := decodeRune(last.text)
		p.csi(runeWidth(first), 'P')
	}
	p.text(last)
}

// paintBuffer draws b on the viewer's current buffer. Lines beyond a screenful scroll into its history.
func (s *Screen) paintBuffer(p *painter, b *buffer, lines iter.Seq[line], clearHistory bool) {
	for y := range b.rows { // some terminals copy the screen into history when it is erased whole
		p.move(0, y)
		p.control("\x1b[2K")
	}
	if clearHistory {
		p.control("\x1b[3J")
	}
	p.move(0, 0)
	first, last := true, span{}
	for l := range lines {
		p.setPen(pen{})
		switch {
		case !first && l.wrapped:
			p.wrap(last, s.cols)
		case !first:
			p.control("\r\n")
		case l.wrapped && len(b.rows) > 1: // the line that it continues is gone, so borrow a row to wrap from
			p.wrap(last, s.cols)
			p.control("\x1b[H\x1b[M")
		}
		first, last = false, p.line(l, 0, s.cols, true)
	}
	p.setPen(pen{})
	p.control("\x1b[3g")
	for x, stop := range b.tabs {
		if stop {
			p.csi(x+1, 'G')
			p.control("\x1bH")
		}
	}
	p.out = fmt.Appendf(b.appendKeyFlags(p.out), "\x1b[%d;%dr", b.top+1, b.bottom+1)
	p.move(b.saved.x, b.saved.y)
	p.save(b.saved, "\x1b7")
}

// wrap moves to the start of the next row by printing past the end of this one,
// whose last span is given, and erases what it printed. Nothing else marks a row as wrapped.
func (p *painter) wrap(last span, cols int) {
	if last.kind == spanBlank {
		p.csi(cols, 'G')
		p.control("  \x1b[A")
		p.csi(cols, 'G')
		p.erase(span{width: 1, pen: last.pen})
		p.setPen(pen{})
		p.control("\x1b[B")
	} else {
		p.control(" ")
	}
	p.control("\r" + eraseCell)
}

// save sends a sequence that saves the cursor, with the saved pen and character sets in force.
func (p *painter) save(saved savedCursor, seq string) {
	p.setPen(saved.pen)
	p.out = saved.charsets.appendSelection(p.out)
	p.control(seq)
	p.setPen(pen{})
	p.out = charsets(0).appendSelection(p.out)
}

// appendInputModes appends what decides how a viewer reports keys, pastes and the mouse, and shows the cursor.
func (s *Screen) appendInputModes(dst []byte) []byte {
	if s.mouse == MouseOff {
		dst = append(dst, mouseOff...)
	} else {
		dst = modeName{true, int(s.mouse)}.appendSwitch(dst, true)
	}
	dst = s.appendOtherKeys(s.buf.appendKeyFlags(dst))
	dst = s.appendModes(dst, modeCursorKeys|modeKeypad|modeSGRMouse|modePaste|modeCursorVisible)
	return fmt.Appendf(dst, "\x1b[%d q", s.cursorStyle)
}

// Repaint appends a flicker-free drawing of the visible screen, its cursor and
// its input modes, for a viewer of cols x rows. A larger viewer is padded; a
// smaller one sees the lowest text that keeps the cursor in view. The viewer
// stays on its buffer and keeps its scrollback, and needs a Snapshot before it
// can follow WriteRelay again.
func (s *Screen) Repaint(dst []byte, cols, rows int) []byte {
	cols, rows = clamp(cols, 1, MaxCols), clamp(rows, 1, MaxRows)
	b, cursor := s.buf, s.Cursor()
	lowest := len(b.rows) - 1
	for lowest > cursor.Y && lowest >= rows && b.rows[lowest].line().textWidth() == 0 {
		lowest--
	}
	left, top := max(cursor.X-cols+1, 0), clamp(lowest-rows+1, 0, cursor.Y)

	p := &painter{out: dst}
	p.control(prepare + "\x1b[?25l")
	for y := range rows {
		var l line
		if top+y < len(b.rows) {
			l = b.rows[top+y].line()
		}
		p.move(0, y)
		p.line(l, left, left+cols, false)
	}
	p.setPen(pen{})
	p.move(cursor.X-left, cursor.Y-top)
	p.out = s.appendInputModes(p.out)
	if !s.modes.has(modeFocus) { // never turned on here: xterm.js would report the focus on every repaint
		p.out = s.appendModes(p.out, modeFocus)
	}
	return append(p.out, endUpdate...)
}
