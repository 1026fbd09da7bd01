package screen

import (
	"math/bits"
	"strconv"
)

// csi is a parsed control sequence.
type csi struct {
	prefix, intermediate, final byte

	count   int    // at least 1; an omitted parameter is 0
	colons  uint64 // bit i is set if a colon comes before parameter i
	clamped bool   // some parameter was cut down to maxParam
	params  [maxParams]int
}

// parse reads the sequence at the start of p and returns its length, or 0
// unless p starts with a whole, well-formed one within the limits.
func (c *csi) parse(p []byte) int {
	if len(p) < 3 || p[1] != '[' {
		return 0
	}
	p = p[:min(len(p), maxSequence)]
	c.prefix, c.intermediate, c.colons, c.clamped = 0, 0, 0, false
	i, count, value := 2, 0, 0
	if '<' <= p[i] && p[i] <= '?' {
		c.prefix = p[i]
		i++
	}
	for ; i < len(p); i++ {
		b := p[i]
		if digit := b - '0'; digit <= 9 {
			if value = value*10 + int(digit); value > maxParam {
				value, c.clamped = maxParam, true
			}
			continue
		}
		if count >= maxParams {
			return 0
		}
		c.params[count] = value
		count, value = count+1, 0
		if b == ';' {
			continue
		}
		if b == ':' {
			c.colons |= 1 << count
			continue
		}
		if ' ' <= b && b < '0' && i+1 < len(p) {
			c.intermediate = b
			i++
		}
		if c.count, c.final = count, p[i]; '@' <= c.final && c.final <= '~' {
			return i + 1
		}
		break
	}
	return 0
}

// param returns parameter i, or fallback if it is omitted or zero.
func (c *csi) param(i, fallback int) int {
	if i >= c.count || c.params[i] == 0 {
		return fallback
	}
	return c.params[i]
}

// subParams returns how many parameters colons attach to parameter i.
func (c *csi) subParams(i int) int { return bits.TrailingZeros64(^(c.colons >> (i + 1))) }

func (c *csi) appendTo(dst []byte) []byte {
	dst = append(dst, esc, '[')
	if c.prefix != 0 {
		dst = append(dst, c.prefix)
	}
	for i, p := range c.params[:c.count] {
		if i > 0 {
			dst = append(dst, ';')
		}
		dst = strconv.AppendInt(dst, int64(p), 10)
	}
	if c.intermediate != 0 {
		dst = append(dst, c.intermediate)
	}
	return append(dst, c.final)
}

// controlSequence carries out s.csi.
func (s *Screen) controlSequence() verdict {
	c, v := &s.csi, replace
	plain := c.prefix == 0 && c.intermediate == 0
	switch {
	case plain && c.final == 'm':
		v = s.selectGraphics()
	case c.colons != 0:
	case plain:
		v = s.plainSequence()
	default:
		v = s.markedSequence()
	}
	if v == forward && c.clamped { // xterm.js would loop for as long as the number says
		s.substitute = c.appendTo(s.substitute)
		return replace
	}
	return v
}

func (s *Screen) plainSequence() verdict {
	c, b, blank := &s.csi, s.buf, s.pen.style.erased()
	n := c.param(0, 1)
	switch c.final {
	case 'A':
		return s.jump(b.x, b.above(n))
	case 'B':
		return s.jump(b.x, b.below(n))
	case 'C', 'a':
		return s.jump(b.x+n, b.y)
	case 'D':
		return s.jump(min(b.x, s.cols-1)-n, b.y)
	case 'E':
		return s.jump(0, b.below(n))
	case 'F':
		return s.jump(0, b.above(n))
	case 'G', '`':
		return s.jump(n-1, b.y)
	case 'H', 'f':
		return s.jump(c.param(1, 1)-1, s.origin()+n-1)
	case 'd':
		return s.jump(b.x, s.origin()+n-1)
	case 'e':
		return s.jump(b.x, b.y+n)
	case 'I':
		s.tab(n, b.nextTab)
	case 'Z':
		s.tab(n, b.previousTab)
	case 'g':
		s.clearTabs(c.params[0])
	case 'J':
		return s.eraseDisplay(c.params[0])
	case 'K':
		s.eraseLine(c.params[0])
	case 'X':
		s.cancelWrap()
		b.row().erase(b.x, b.x+n, blank)
	case '@':
		return s.insertCells(n)
	case 'P':
		s.cancelWrap()
		b.row().remove(b.x, n, blank)
	case 'L':
		s.editLines(n, b.shiftDown)
	case 'M':
		s.editLines(n, b.shiftUp)
	case 'S':
		b.shiftUp(b.top, n, blank)
	case 'T':
		b.shiftDown(b.top, n, 0) // xterm.js gives these rows no background
	case 'r':
		s.setRegion(n-1, c.param(1, MaxRows)-1)
	case 's':
		s.saveCursor()
	default:
		s.replacedSequence()
		return replace
	}
	return forward
}

// replacedSequence carries out the plain sequences that never reach a viewer as they are.
func (s *Screen) replacedSequence() {
	switch c := &s.csi; c.final {
	case 'b':
		s.repeat(c.param(0, 1))
	case 'u':
		s.restoreCursor()
	case 'h', 'l':
		s.setModes()
	case 't':
		s.windowOperation()
	default:
		s.answerQuery()
	}
}

// markedSequence carries out a sequence that has a prefix or an intermediate.
func (s *Screen) markedSequence() verdict {
	c := &s.csi
	switch c.name() {
	case name{'?', 0, 'h'}, name{'?', 0, 'l'}:
		s.setModes()
	case name{'?', 0, 'J'}, name{'?', 0, 'K'}: // no cell is ever protected from a selective erase
		return s.plainSequence()
	case name{0, '!', 'p'}:
		s.softReset()
		return forward
	case name{0, ' ', 'q'}:
		if c.params[0] <= maxCursorStyle {
			s.cursorStyle = c.params[0]
			return forward
		}
	case name{'>', 0, 'u'}, name{'<', 0, 'u'}, name{'=', 0, 'u'}:
		s.setKeyFlags()
	case name{'>', 0, 'm'}:
		if c.params[0] == 4 {
			s.otherKeys = min(c.param(1, 0), maxOtherKeys)
			s.substitute = s.appendOtherKeys(s.substitute)
		}
	default:
		s.answerQuery()
	}
	return replace
}

// A name is a sequence's prefix, intermediate and final byte.
type name [3]byte

func (c *csi) name() name { return name{c.prefix, c.intermediate, c.final} }
