package screen

import "strconv"

// A color is its value<<2 | its kind. Zero is the terminal's default.
type color uint32

const (
	colorBasic   color = 1 + iota // one of 16, as SGR 30-37 and 90-97 choose them
	colorIndexed                  // one of 256
	colorRGB

	colorMask = 1<<26 - 1
)

func basicColor(index int) color   { return color(index)<<2 | colorBasic }
func indexedColor(index int) color { return color(uint8(index))<<2 | colorIndexed }
func rgbColor(r, g, b int) color {
	return color(uint8(r))<<18 | color(uint8(g))<<10 | color(uint8(b))<<2 | colorRGB
}

// A style holds a cell's attributes and its two colours. What changes most
// often has the lowest bits, since a packed line stores a change as its low bytes.
type style uint64

const (
	bold style = 1 << iota
	dim
	italic
	inverse
	strike
	blink
	fgShift        = iota
	underlineShift = 32 // three bits: none, single, double, curly, dotted, dashed
	underlineMask  = style(7) << underlineShift
	invisible      = style(1) << 35
	overline       = style(1) << 36
	bgShift        = 38
)

func (st style) fg() color      { return color(st>>fgShift) & colorMask }
func (st style) bg() color      { return color(st >> bgShift) }
func (st style) underline() int { return int(st & underlineMask >> underlineShift) }

func (st style) withFg(c color) style { return st&^(colorMask<<fgShift) | style(c)<<fgShift }
func (st style) withBg(c color) style { return st&^(colorMask<<bgShift) | style(c)<<bgShift }
func (st style) withUnderline(kind int) style {
	return st&^underlineMask | style(kind)<<underlineShift
}

// erased is the style of a cell erased under st: only the background stays.
func (st style) erased() style { return st & (colorMask << bgShift) }

// An extra holds the attributes that are too rare to have room in a style. It never changes once made.
type extra struct {
	underline color
	link      string // OSC 8's "parameters;address"
}

// A pen is everything that printed text takes on.
type pen struct {
	style style
	extra *extra // nil when empty
}

func (p pen) extras() extra {
	if p.extra == nil {
		return extra{}
	}
	return *p.extra
}

func (p *pen) setExtras(e extra) {
	switch e {
	case p.extras():
	case extra{}:
		p.extra = nil
	default:
		p.extra = new(e)
	}
}

func (p *pen) setUnderlineColor(c color) { p.setExtras(extra{c, p.extras().link}) }
func (p *pen) setLink(link string)       { p.setExtras(extra{p.extras().underline, link}) }

var attributeCodes = [...]struct {
	attribute style
	code      string
}{
	{bold, ";1"}, {dim, ";2"}, {italic, ";3"}, {blink, ";5"},
	{inverse, ";7"}, {invisible, ";8"}, {strike, ";9"}, {overline, ";53"},
}

// appendSGR appends the sequence that selects the pen, less its link, from any other.
func (p pen) appendSGR(dst []byte) []byte {
	if p == (pen{}) {
		return append(dst, "\x1b[0m"...)
	}
	return append(p.appendParams(append(dst, "\x1b["...)), 'm')
}

func (p pen) appendParams(dst []byte) []byte {
	dst = append(dst, '0')
	if attributes := p.style.withFg(0).withBg(0); attributes == bold {
		dst = append(dst, ";1"...)
	} else if attributes != 0 {
		for _, a := range attributeCodes {
			if p.style&a.attribute != 0 {
				dst = append(dst, a.code...)
			}
		}
		if kind := p.style.underline(); kind == 1 {
			dst = append(dst, ";4"...)
		} else if kind > 1 {
			dst = appendNumber(append(dst, ";4"...), ':', kind)
		}
	}
	dst = p.style.fg().appendParams(dst, 30)
	dst = p.style.bg().appendParams(dst, 40)
	return p.extras().underline.appendParams(dst, 50)
}

// appendParams selects the colour for the foreground (base 30), background (40) or underline (50).
func (c color) appendParams(dst []byte, base int) []byte {
	value := int(c >> 2)
	switch c & 3 {
	case colorBasic:
		return appendNumber(dst, ';', base+value&7+value&8/8*60)
	case colorIndexed:
		return appendNumber(append(appendNumber(dst, ';', base+8), ";5"...), ';', value)
	case colorRGB:
		dst = append(appendNumber(dst, ';', base+8), ";2"...)
		for shift := 16; shift >= 0; shift -= 8 {
			dst = appendNumber(dst, ';', value>>shift&0xff)
		}
	}
	return dst
}

func appendLink(dst []byte, link string) []byte {
	if link == "" {
		link = ";"
	}
	return appendOSC(dst, "8;", link)
}

func appendOSC(dst []byte, command, text string) []byte {
	return append(append(append(append(dst, "\x1b]"...), command...), text...), "\x1b\\"...)
}

func appendNumber(dst []byte, before byte, n int) []byte {
	switch { // coloured history is mostly small numbers
	case uint(n) < 10:
		return append(dst, before, byte('0'+n))
	case uint(n) < 100:
		return append(dst, before, byte('0'+n/10), byte('0'+n%10))
	case uint(n) < 1000:
		return append(dst, before, byte('0'+n/100), byte('0'+n/10%10), byte('0'+n%10))
	}
	return strconv.AppendInt(append(dst, before), int64(n), 10)
}

// appendCSI appends a control sequence with one parameter.
func appendCSI(dst []byte, n int, final byte) []byte {
	return append(appendNumber(append(dst, esc), '[', n), final)
}

// appendMove appends the sequence that puts the cursor on a cell, counted from zero.
func appendMove(dst []byte, x, y int) []byte {
	return append(appendNumber(appendNumber(append(dst, esc), '[', y+1), ';', x+1), 'H')
}
