package screen

// selectGraphics carries out SGR. Terminals disagree about colons, about
// unfinished colours and (xterm.js turns the underline white) about 59, so for
// those the viewer is sent the resulting pen instead.
func (s *Screen) selectGraphics() verdict {
	c, st := &s.csi, s.pen.style
	portable := c.colons == 0
	for i := 0; i < c.count; i++ {
		switch p := c.params[i]; p {
		case 0:
			st = 0
			if s.pen.extra != nil {
				s.pen.setUnderlineColor(0)
			}
		case 30, 31, 32, 33, 34, 35, 36, 37:
			st = st.withFg(basicColor(p - 30))
		case 90, 91, 92, 93, 94, 95, 96, 97:
			st = st.withFg(basicColor(p - 90 + 8))
		case 40, 41, 42, 43, 44, 45, 46, 47:
			st = st.withBg(basicColor(p - 40))
		case 100, 101, 102, 103, 104, 105, 106, 107:
			st = st.withBg(basicColor(p - 100 + 8))
		case 39:
			st = st.withFg(0)
		case 49:
			st = st.withBg(0)
		case 59:
			s.pen.setUnderlineColor(0)
			portable = false
		case 38, 48, 58:
			chosen, used := c.color(i)
			i += used
			switch {
			case chosen == 0:
				portable = false
			case p == 38:
				st = st.withFg(chosen)
			case p == 48:
				st = st.withBg(chosen)
			default:
				s.pen.setUnderlineColor(chosen)
			}
		case 4:
			kind := 1
			if c.subParams(i) > 0 && c.params[i+1] <= 5 {
				kind = c.params[i+1]
			}
			st = st.withUnderline(kind)
		default:
			if p < len(attributeChanges) {
				st = st&^attributeChanges[p].off | attributeChanges[p].on
			}
		}
		if c.colons != 0 {
			i += c.subParams(i)
		}
	}
	s.pen.style = st
	if portable {
		return forward
	}
	s.substitute = s.pen.appendSGR(s.substitute)
	return replace
}

var attributeChanges = [...]struct{ on, off style }{
	1: {on: bold}, 2: {on: dim}, 22: {off: bold | dim},
	3: {on: italic}, 23: {off: italic},
	5: {on: blink}, 25: {off: blink},
	7: {on: inverse}, 27: {off: inverse},
	8: {on: invisible}, 28: {off: invisible},
	9: {on: strike}, 29: {off: strike},
	53: {on: overline}, 55: {off: overline},
	21: {on: 2 << underlineShift, off: underlineMask}, 24: {off: underlineMask},
}

// color reads the colour that follows parameter i and says how many parameters
// it took. An unfinished or unknown colour is zero and takes all that are left.
func (c *csi) color(i int) (chosen color, used int) {
	args := c.params[i+1 : c.count]
	if n := c.subParams(i); n > 0 {
		args = args[:n]
		if n >= 5 && args[0] == 2 { // with a colour space
			return rgbColor(args[2], args[3], args[4]), n
		}
	}
	switch {
	case len(args) >= 2 && args[0] == 5:
		return indexedColor(args[1]), 2
	case len(args) >= 4 && args[0] == 2:
		return rgbColor(args[1], args[2], args[3]), 4
	}
	return 0, len(args)
}
