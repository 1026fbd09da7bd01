package screen

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unicode/utf8"
)

// A packed line is its text in UTF-8, with these codes in place of control
// characters. Codes 1 to 8 are followed by that many low bytes of the style.
// Cells after the end of the line are blank.
const (
	codePlain = 0  // back to the default style
	codeExtra = 9  // then the underline colour, the link's length and the link
	codeBlank = 10 // then a number of cells that hold no character
	codeJoin  = 11 // the next code point belongs to the cell before
	codeWiden = 12 // as codeJoin, and that cell becomes wide
)

// A packer builds a packed line from left to right.
type packer struct {
	data  []byte
	width int
	pen   pen
}

func (p *packer) clear() { p.data, p.width, p.pen = p.data[:0], 0, pen{} }

func (p *packer) setPen(to pen) {
	if changed := p.pen.style ^ to.style; changed != 0 {
		size := (bits.Len64(uint64(changed)) + 7) / 8
		if to.style == 0 {
			size = codePlain
		}
		end := len(p.data)
		p.data = slices.Grow(p.data, 9)[:end+1+size]
		p.data[end] = byte(size)
		binary.LittleEndian.PutUint64(p.data[end+1:end+9], uint64(to.style))
		p.pen.style = to.style
	}
	if p.pen.extra != to.extra {
		e := to.extras()
		p.data = binary.AppendUvarint(append(p.data, codeExtra), uint64(e.underline))
		p.data = append(binary.AppendUvarint(p.data, uint64(len(e.link))), e.link...)
		p.pen.extra = to.extra
	}
}

// addText adds code points that each have their own cell.
func (p *packer) addText(text []byte, width int, with pen) {
	if p.pen != with {
		p.setPen(with)
	}
	p.data = append(p.data, text...)
	p.width += width
}

// addGrapheme adds one cell that may hold several code points.
func (p *packer) addGrapheme(text []byte, width int, with pen) {
	first, size := utf8.DecodeRune(text)
	end := p.width + width
	p.addText(text[:size], runeWidth(first), with)
	for _, r := range string(text[size:]) {
		p.join(r, p.width < end)
	}
}

func (p *packer) join(r rune, widens bool) {
	code := byte(codeJoin)
	if widens {
		code = codeWiden
		p.width++
	}
	p.data = utf8.AppendRune(append(p.data, code), r)
}

func (p *packer) addBlanks(n int, st style) {
	if n > 0 {
		p.setPen(pen{style: st})
		p.data = binary.AppendUvarint(append(p.data, codeBlank), uint64(n))
		p.width += n
	}
}

// A reader walks a packed line span by span. It stops at anything that a packer would not write.
type reader struct {
	span       // the current one
	x      int // its first column
	data   []byte
	joined []byte
	// inRuns yields text in pieces as long as can be copied, and leaves their widths at zero.
	inRuns bool
}

func (r *reader) next() bool {
	r.x, r.width = r.x+r.width, 0
	for len(r.data) > 0 {
		code := r.data[0]
		if code >= ' ' {
			if r.inRuns {
				return r.readRun()
			}
			return r.readText()
		}
		r.data = r.data[1:]
		switch {
		case code == codePlain:
			r.pen.style = 0
		case code <= 8 && int(code) <= len(r.data):
			for i, b := range r.data[:code] {
				r.pen.style = r.pen.style&^(0xff<<(8*i)) | style(b)<<(8*i)
			}
			r.data = r.data[code:]
		case code == codeExtra:
			underline := color(r.number(colorMask))
			size := min(r.number(maxLabel), len(r.data))
			r.pen.setExtras(extra{underline, string(r.data[:size])})
			r.data = r.data[size:]
		case code == codeBlank:
			r.kind, r.text, r.width = spanBlank, nil, r.number(MaxCols)
			return r.width > 0
		case r.inRuns && (code == codeJoin || code == codeWiden):
		default:
			return false
		}
	}
	return false
}

func (r *reader) number(limit int) int {
	n, size := binary.Uvarint(r.data)
	if size <= 0 || n > uint64(limit) {
		r.data = nil
		return 0
	}
	r.data = r.data[size:]
	return int(n)
}

func (r *reader) readRun() bool {
	n := asciiPrefix(r.data)
	for n < len(r.data) && r.data[n] >= ' ' {
		n++
	}
	r.kind, r.text, r.data = spanASCII, r.data[:n], r.data[n:]
	return true
}

func (r *reader) readText() bool {
	n := asciiPrefix(r.data)
	if n > 0 && startsWithJoin(r.data[n:]) {
		n-- // the last character begins a grapheme
	}
	if n > 0 {
		r.kind, r.text, r.width, r.data = spanASCII, r.data[:n], n, r.data[n:]
		return true
	}
	first, size := utf8.DecodeRune(r.data)
	r.kind, r.text, r.width, r.data = spanGrapheme, r.data[:size], runeWidth(first), r.data[size:]
	if r.width == 0 || classOf(first) == classIgnored || first == utf8.RuneError && size == 1 {
		return false
	}
	for startsWithJoin(r.data) {
		if r.data[0] == codeWiden {
			r.width = 2
		}
		next, size := utf8.DecodeRune(r.data[1:])
		r.joined = utf8.AppendRune(append(r.joined[:0], r.text...), next)
		r.text, r.data = r.joined, r.data[1+size:]
	}
	return true
}

func startsWithJoin(data []byte) bool {
	return len(data) > 0 && (data[0] == codeJoin || data[0] == codeWiden)
}

func (p *packer) addSpan(part span) {
	switch part.kind {
	case spanBlank:
		p.addBlanks(part.width, part.pen.style)
	case spanASCII:
		p.addText(part.text, part.width, part.pen)
	case spanGrapheme:
		p.addGrapheme(part.text, part.width, part.pen)
	}
}

// asciiPrefix returns the number of printable ASCII characters that p starts with.
func asciiPrefix(p []byte) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	i := 0
	for ; i+8 <= len(p); i += 8 {
		// A byte's high bit ends up set if it is below space or above tilde.
		// Carries spoil only the bytes after the first such byte.
		w := binary.LittleEndian.Uint64(p[i:])
		if others := ((w - ' '*ones) | (w + ones) | w) & highs; others != 0 {
			return i + bits.TrailingZeros64(others)/8
		}
	}
	for i < len(p) && ' ' <= p[i] && p[i] <= '~' {
		i++
	}
	return i
}
