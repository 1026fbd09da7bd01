package screen

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
)

// A saved screen is the magic, the version, the fields in the order of
// Screen.transfer, and a checksum of all that. A host upgrade loads what the
// release before it saved, so a change of format needs a new version.
const (
	magic         = "FDSCREEN"
	formatVersion = 1
)

var errDamaged = errors.New("the saved screen is damaged")

func checksum(data []byte) []byte {
	return binary.LittleEndian.AppendUint32(nil, crc32.ChecksumIEEE(data))
}

// MarshalBinary saves everything, even a sequence that is only half written.
func (s *Screen) MarshalBinary() ([]byte, error) {
	c := codec{data: make([]byte, 0, s.history.bytes+2*s.cols*len(s.buf.rows)+1024)}
	c.data = append(append(c.data, magic...), formatVersion)
	s.transfer(&c)
	return append(c.data, checksum(c.data)...), nil
}

// Unmarshal loads a screen that MarshalBinary saved. It keeps no reference to data.
func Unmarshal(data []byte, h Handler) (*Screen, error) {
	end := len(data) - crc32.Size
	if end <= len(magic) || !bytes.HasPrefix(data, []byte(magic)) || !bytes.Equal(data[end:], checksum(data[:end])) {
		return nil, errDamaged
	}
	if version := data[len(magic)]; version != formatVersion {
		return nil, fmt.Errorf("the saved screen has format %d; this program reads format %d", version, formatVersion)
	}
	s, c := New(0, 0, h), codec{loading: true, data: data[len(magic)+1 : end]}
	if s.transfer(&c); c.damaged || len(c.data) > 0 || !s.consistent() {
		return nil, errDamaged
	}
	return s, nil
}

// consistent checks what the ranges of single fields cannot.
func (s *Screen) consistent() bool {
	b := s.buf
	switch {
	case s.mouse != MouseOff && !s.mouse.tracks(),
		s.modes.has(modeOrigin) && !b.inRegion(),
		s.state == stateText && len(s.collected) > 0,
		(s.state == stateEscape || s.state == stateCSI) && len(s.collected) == 0:
		return false
	case s.grapheme.width() == 0:
		return s.grapheme <= 1
	}
	return b.x > 0 && !b.row().isTail(b.x) && b.row().before(b.x).kind != spanBlank &&
		b.row().before(b.x).width == s.grapheme.width()
}

// A codec saves or loads the fields that it is shown, so the format is written down once.
type codec struct {
	loading bool
	damaged bool
	data    []byte
}

// number transfers a value between low and high. A value that fails to load becomes low.
func number[T ~int | ~uint8 | ~uint16 | ~uint32 | ~uint64](c *codec, v *T, low, high T) {
	if !c.loading {
		c.data = binary.AppendUvarint(c.data, uint64(*v))
		return
	}
	n, size := binary.Uvarint(c.data)
	if size <= 0 || n < uint64(low) || n > uint64(high) {
		*v, c.damaged, c.data = low, true, nil
		return
	}
	*v, c.data = T(n), c.data[size:]
}

func (c *codec) flag(v *bool) {
	n := 0
	if *v {
		n = 1
	}
	number(c, &n, 0, 1)
	*v = n == 1
}

// bytes transfers at most limit bytes. Loaded bytes are part of the codec's data.
func (c *codec) bytes(v *[]byte, limit int) {
	n := len(*v)
	number(c, &n, 0, limit)
	switch {
	case !c.loading:
		c.data = append(c.data, *v...)
	case n > len(c.data):
		c.damaged, c.data = true, nil
	default:
		*v, c.data = c.data[:n:n], c.data[n:]
	}
}

func (c *codec) label(v *string) {
	text := []byte(*v)
	c.bytes(&text, maxLabel)
	*v = string(text)
}

func list[T any](c *codec, items *[]T, limit int, transfer func(*T)) {
	n := len(*items)
	if number(c, &n, 0, limit); c.loading {
		*items = make([]T, n)
	}
	for i := range *items {
		transfer(&(*items)[i])
	}
}

func (c *codec) pen(p *pen) {
	e := p.extras()
	number(c, &p.style, 0, math.MaxUint64)
	number(c, &e.underline, 0, colorMask)
	c.label(&e.link)
	p.setExtras(e)
}

func (s *Screen) transfer(c *codec) {
	rows, alternate := len(s.buf.rows), s.alternate()
	number(c, &s.cols, minCols, MaxCols)
	number(c, &rows, 1, MaxRows)
	if c.flag(&alternate); c.loading {
		s.reset(rows)
		if alternate {
			s.buf = newBuffer(s.cols, rows, 0)
		}
	}
	if s.normal.transfer(c, s.cols); alternate {
		s.buf.transfer(c, s.cols)
	}
	s.history.transfer(c)

	c.pen(&s.pen)
	number(c, &s.charsets, 0, 2*shiftedOut-1)
	number(c, &s.grapheme, 0, grapheme(len(graphemeSteps)>>3-1))
	number(c, &s.graphemeSize, 0, maxGrapheme)
	number(c, &s.modes, 0, 2*modeThemeReports-1)
	number(c, &s.mouse, MouseOff, MouseMoves)
	number(c, &s.cursorStyle, 0, maxCursorStyle)
	number(c, &s.otherKeys, 0, maxOtherKeys)
	c.label(&s.title)
	list(c, &s.titles, maxStack, c.label)
	number(c, &s.fg, 0, maxRGB)
	number(c, &s.bg, 0, maxRGB)

	number(c, &s.state, stateText, stateOtherString)
	c.flag(&s.tooLong)
	if c.bytes(&s.collected, MaxString); c.loading {
		s.collected = bytes.Clone(s.collected)
	}
}

func (b *buffer) transfer(c *codec, cols int) {
	for y, r := range b.rows {
		l := r.line()
		c.flag(&l.wrapped)
		if c.bytes(&l.data, maxHistoryBytes); c.loading {
			b.rows[y] = newRow(l, cols)
		}
	}
	last := len(b.rows) - 1
	number(c, &b.x, 0, cols)
	number(c, &b.y, 0, last)
	number(c, &b.top, 0, last)
	number(c, &b.bottom, b.top, last)
	for x := range b.tabs {
		c.flag(&b.tabs[x])
	}
	number(c, &b.saved.x, 0, cols-1)
	number(c, &b.saved.y, 0, last)
	c.pen(&b.saved.pen)
	number(c, &b.saved.charsets, 0, 2*shiftedOut-1)
	keyFlags := func(flags *int) { number(c, flags, 0, allKeyFlags) }
	keyFlags(&b.keyFlags)
	list(c, &b.pushedFlags, maxStack, keyFlags)
}

func (h *history) transfer(c *codec) {
	list(c, &h.blocks, maxHistoryBytes/blockSize+1, func(b *block) {
		if c.bytes(&b.data, maxHistoryBytes); !c.loading {
			return
		}
		_, rest, ok := cutLine(b.data)
		for ; ok; _, rest, ok = cutLine(rest) {
			b.lines++
		}
		if c.damaged = c.damaged || b.lines == 0 || len(rest) > 0; !c.damaged {
			b.data = append(make([]byte, 0, max(len(b.data), blockSize)), b.data...)
			h.lines, h.bytes = h.lines+b.lines, h.bytes+cap(b.data)
		}
	})
	if len(h.blocks) == 0 {
		return
	}
	if number(c, &h.expired, 0, max(h.blocks[0].lines-1, 0)); c.loading {
		h.lines -= h.expired
		c.damaged = c.damaged || h.lines > HistoryLines
	}
}
