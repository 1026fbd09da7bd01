package screen

// cancelWrap brings a cursor that waits to wrap back onto the last column.
func (s *Screen) cancelWrap() { s.buf.x = min(s.buf.x, s.cols-1) }

// origin returns the row that absolute positions count from.
func (s *Screen) origin() int {
	if s.modes.has(modeOrigin) {
		return s.buf.top
	}
	return 0
}

func (s *Screen) moveTo(x, y int) {
	b := s.buf
	b.x, b.y = clamp(x, 0, s.cols-1), clamp(y, 0, len(b.rows)-1)
	if s.modes.has(modeOrigin) {
		b.y = clamp(y, b.top, b.bottom)
	}
}

// jump is moveTo for the cursor sequences. In origin mode xterm.js adds the top
// margin to relative moves too, so viewers are sent the position instead.
func (s *Screen) jump(x, y int) verdict {
	if s.moveTo(x, y); !s.modes.has(modeOrigin) {
		return forward
	}
	s.substitute = s.appendPosition(s.substitute)
	return replace
}

func (s *Screen) appendPosition(dst []byte) []byte {
	return appendMove(dst, s.buf.x, s.buf.y-s.origin())
}

// above returns the row n above the cursor, stopping at a margin that is in the way.
func (b *buffer) above(n int) int {
	if b.y >= b.top {
		return max(b.y-n, b.top)
	}
	return b.y - n
}

func (b *buffer) below(n int) int {
	if b.y <= b.bottom {
		return min(b.y+n, b.bottom)
	}
	return b.y + n
}

func (s *Screen) setRegion(top, bottom int) {
	if bottom = min(bottom, len(s.buf.rows)-1); top < bottom {
		s.buf.top, s.buf.bottom = top, bottom
		s.moveTo(0, 0)
	}
}

func (s *Screen) saveCursor() {
	b := s.buf
	b.saved = savedCursor{min(b.x, s.cols-1), b.y, s.pen, s.charsets}
	b.saved.pen.setLink("")
}

// restoreCursor spells the result out for viewers: xterm.js lets a saved
// position scroll away, and restores only part of the pen and character sets.
func (s *Screen) restoreCursor() {
	saved, link := s.buf.saved, s.pen.extras().link
	s.moveTo(saved.x, saved.y)
	s.pen, s.charsets = saved.pen, saved.charsets
	s.pen.setLink(link)
	s.substitute = s.charsets.appendSelection(s.pen.appendSGR(s.appendPosition(s.substitute)))
}

func (s *Screen) eraseLine(part int) {
	b, blank := s.buf, s.pen.style.erased()
	switch {
	case part == 2, part == 0 && b.x == 0:
		b.row().reset(blank)
	case part == 0:
		b.row().erase(b.x, s.cols, blank)
	case part == 1:
		b.row().erase(0, b.x+1, blank)
	}
}

func (s *Screen) eraseDisplay(part int) verdict {
	b := s.buf
	var whole []*row
	switch part {
	case 0:
		s.eraseLine(0)
		whole = b.rows[b.y+1:]
	case 1:
		s.eraseLine(1)
		b.row().wrapped = false
		whole = b.rows[:b.y]
	case 2:
		whole = b.rows
	case 3:
		if !s.alternate() {
			s.history = history{}
		}
	}
	for _, r := range whole {
		r.reset(s.pen.style.erased())
	}
	if part == 1 && b.x >= s.cols-1 {
		// From the last column xterm.js unwraps the wrong line, or throws.
		s.cancelWrap()
		s.substitute = s.appendPosition(append(s.substitute, "\r\x1b[1J\x1b[2K"...))
		return replace
	}
	return forward
}

func (s *Screen) insertCells(n int) verdict {
	s.cancelWrap()
	b, v := s.buf, forward
	if b.row().isTail(b.x) {
		s.substitute, v = s.csi.appendTo(append(s.substitute, eraseCell...)), replace
	}
	b.row().insert(b.x, n, s.pen.style.erased())
	return v
}

// editLines inserts or deletes lines at the cursor.
func (s *Screen) editLines(n int, shift func(top, n int, blank style)) {
	s.cancelWrap()
	if b := s.buf; b.inRegion() {
		shift(b.y, n, s.pen.style.erased())
		b.x = 0
	}
}
