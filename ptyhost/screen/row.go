package screen

import "unicode/utf8"

// A cell is one column of an unpacked row. It holds no pointer, so rows cost the collector nothing.
type cell struct {
	content uint32 // a code point and the flags below; zero when blank
	extra   uint32 // 1 + an index into the row's extras, or zero
	style   style
}

const (
	cellWide   = 1 << 31 // the left half of a wide character
	cellTail   = 1 << 30 // the right half
	cellJoined = 1 << 29 // the value is an index into the row's graphemes
	cellValue  = cellJoined - 1
)

// A row is one line of the visible screen. Most output only ever adds to the
// end of a row, so a row starts out packed: printing is then a copy, and so is
// scrolling into history. The first change anywhere else unpacks it into cells.
type row struct {
	packer
	cols     int
	wrapped  bool // it continues the row above
	unpacked bool

	cells     []cell
	extras    []*extra
	graphemes []string
}

func newRow(l line, cols int) *row {
	r := &row{cols: cols, wrapped: l.wrapped}
	r.addLine(l, cols)
	return r
}

// reset blanks the row and ends its link to the row above.
func (r *row) reset(blank style) {
	r.wrapped, r.unpacked = false, false
	r.clear()
	if blank != 0 {
		r.addBlanks(r.cols, blank)
	}
}

// line returns the row in packed form, valid until the row changes.
func (r *row) line() line {
	if r.unpacked {
		r.pack()
	}
	return line{r.data, r.wrapped}
}

func (r *row) pack() {
	r.clear()
	cells := r.cells
	for len(cells) > 0 && cells[len(cells)-1] == (cell{}) {
		cells = cells[:len(cells)-1]
	}
	for x := 0; x < len(cells); x = r.width {
		c := cells[x]
		if c.content == 0 {
			n := 1
			for x+n < len(cells) && cells[x+n] == c {
				n++
			}
			r.addBlanks(n, c.style)
			continue
		}
		width := 1 + int(c.content/cellWide)
		if c.content&cellJoined != 0 {
			r.addGrapheme([]byte(r.graphemes[c.content&cellValue]), width, r.penAt(x))
		} else {
			r.addText(nil, 0, r.penAt(x))
			r.data = utf8.AppendRune(r.data, rune(c.content&cellValue))
		}
		r.width = x + width
	}
}

func (r *row) unpack() {
	if !r.unpacked {
		r.decode()
	}
}

func (r *row) decode() {
	if r.cells == nil {
		r.cells = make([]cell, r.cols)
	}
	clear(r.cells)
	r.unpacked, r.extras, r.graphemes = true, nil, nil
	for in := (reader{data: r.data}); in.next(); {
		switch in.kind {
		case spanBlank:
			fill(r.cells[in.x:in.x+in.width], in.pen.style)
		case spanASCII:
			r.putText(in.x, in.text, in.width, in.pen)
		case spanGrapheme:
			r.putGrapheme(in.x, in.text, in.width, in.pen)
		}
	}
}

// compact drops the extras and graphemes of cells that were overwritten, once
// they must be at least half of all.
func (r *row) compact() {
	if len(r.extras)+len(r.graphemes) > 4*r.cols {
		r.pack()
		r.decode()
	}
}

func fill(cells []cell, blank style) {
	if blank == 0 {
		clear(cells)
		return
	}
	for i := range cells {
		cells[i] = cell{style: blank}
	}
}

// extendTo pads a packed row up to column x. It reports false if the row is unpacked or already longer.
func (r *row) extendTo(x int) bool {
	if r.unpacked || x < r.width {
		return false
	}
	if x > r.width {
		r.addBlanks(x-r.width, 0)
	}
	return true
}

// split blanks a wide character that lies across the left edge of column x.
func (r *row) split(x int, blank style) {
	if x < len(r.cells) && r.cells[x].content == cellTail {
		r.cells[x-1], r.cells[x] = cell{style: blank}, cell{style: blank}
	}
}

// claim readies width cells for overwriting, and returns them with an empty cell in the given pen.
func (r *row) claim(x, width int, with pen) ([]cell, cell) {
	r.unpack()
	c := cell{style: with.style}
	if with.extra != nil {
		if len(r.extras) == 0 || r.extras[len(r.extras)-1] != with.extra {
			r.compact()
			r.extras = append(r.extras, with.extra)
		}
		c.extra = uint32(len(r.extras))
	}
	r.split(x, with.style.erased())
	r.split(x+width, with.style.erased())
	return r.cells[x : x+width], c
}

// putText writes code points that each have their own cell.
func (r *row) putText(x int, text []byte, width int, with pen) {
	if r.extendTo(x) {
		r.addText(text, width, with)
		return
	}
	cells, c := r.claim(x, width, with)
	if len(text) == len(cells) { // only ASCII is as wide as it is long
		for i, b := range text {
			cells[i] = cell{uint32(b), c.extra, c.style}
		}
		return
	}
	for i := 0; len(text) > 0; i++ {
		char, size := decodeRune(text)
		text = text[size:]
		cells[i] = cell{uint32(char), c.extra, c.style}
		if runeWidth(char) == 2 {
			cells[i].content |= cellWide
			i++
			cells[i] = cell{content: cellTail}
		}
	}
}

// putGrapheme writes one cell that may hold several code points.
func (r *row) putGrapheme(x int, text []byte, width int, with pen) {
	if _, size := decodeRune(text); size == len(text) {
		r.putText(x, text, width, with)
		return
	}
	r.unpack()
	r.compact()
	cells, c := r.claim(x, width, with)
	c.content = cellJoined | uint32(len(r.graphemes))
	r.graphemes = append(r.graphemes, string(text))
	if width == 2 {
		c.content |= cellWide
		cells[1] = cell{content: cellTail}
	}
	cells[0] = c
}

func (r *row) penAt(x int) pen {
	c := r.cells[x]
	if c.extra == 0 {
		return pen{style: c.style}
	}
	return pen{c.style, r.extras[c.extra-1]}
}

// isTail reports whether column x holds the right half of a wide character.
func (r *row) isTail(x int) bool {
	r.unpack()
	return x < r.cols && r.cells[x].content == cellTail
}

// before returns the cell that ends at column x. Its text is empty if it is blank.
func (r *row) before(x int) span {
	part := span{kind: spanGrapheme, width: 1}
	if r.isTail(x - 1) {
		part.width = 2
	}
	part.pen = r.penAt(x - part.width)
	switch content := r.cells[x-part.width].content; {
	case content == 0:
		part.kind = spanBlank
	case content&cellJoined != 0:
		part.text = []byte(r.graphemes[content&cellValue])
	default:
		part.text = utf8.AppendRune(nil, rune(content&cellValue))
	}
	return part
}

func (r *row) erase(from, to int, blank style) {
	to = min(to, r.cols)
	switch {
	case from >= to, blank == 0 && !r.unpacked && from >= r.width:
	case from == 0 && to == r.cols:
		wrapped := r.wrapped
		r.reset(blank)
		r.wrapped = wrapped
	case r.extendTo(from):
		r.addBlanks(to-from, blank)
	default:
		cells, _ := r.claim(from, to-from, pen{style: blank})
		fill(cells, blank)
	}
}

// insert opens n blank cells at column x.
func (r *row) insert(x, n int, blank style) {
	r.unpack()
	n = min(n, r.cols-x)
	r.split(x, blank)
	r.split(r.cols-n, blank)
	copy(r.cells[x+n:], r.cells[x:])
	fill(r.cells[x:x+n], blank)
}

// remove closes up n cells at column x.
func (r *row) remove(x, n int, blank style) {
	n = min(n, r.cols-x)
	r.claim(x, n, pen{style: blank})
	copy(r.cells[x:], r.cells[x+n:])
	fill(r.cells[r.cols-n:], blank)
}
