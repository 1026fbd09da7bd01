package screen

import "iter"

// A line is a row in packed form, as history keeps it.
type line struct {
	data    []byte
	wrapped bool // it continues the line above
}

type spanKind uint8

const (
	spanBlank    spanKind = iota // cells without a character
	spanASCII                    // a cell for each byte of text
	spanGrapheme                 // one cell, narrow or wide
)

// A span is a stretch of cells of one kind and one pen.
type span struct {
	kind  spanKind
	width int
	text  []byte
	pen   pen
}

// slice returns some of the span's columns. Half of a wide character is a blank.
func (sp span) slice(from, to int) span {
	switch {
	case sp.kind == spanASCII:
		sp.text = sp.text[from:to]
	case to-from < sp.width:
		sp = span{kind: spanBlank, pen: pen{style: sp.pen.style.erased()}}
	}
	sp.width = to - from
	return sp
}

// spans yields exactly the columns from..to, padded with blanks.
func (l line) spans(from, to int) iter.Seq[span] {
	return func(yield func(span) bool) {
		for r := (reader{data: l.data}); from < to && r.next(); {
			if end := min(r.x+r.width, to); end > from {
				if !yield(r.slice(from-r.x, end-r.x)) {
					return
				}
				from = end
			}
		}
		if from < to {
			yield(span{kind: spanBlank, width: to - from})
		}
	}
}

// textWidth returns the column after the last character.
func (l line) textWidth() int {
	end := 0
	for r := (reader{data: l.data}); r.next(); {
		if r.kind != spanBlank {
			end = r.x + r.width
		}
	}
	return end
}

func (l line) startsWide() bool {
	r := reader{data: l.data}
	return r.next() && r.kind == spanGrapheme && r.width == 2
}

// cut returns the line without what lies beyond cols.
func (l line) cut(cols int) line {
	r := reader{data: l.data}
	for r.next() {
	}
	if r.x <= cols {
		return l
	}
	var p packer
	p.addLine(l, cols)
	return line{p.data, l.wrapped}
}

// addLine adds the first cols columns of a line, less the plain blanks at their end.
func (p *packer) addLine(l line, cols int) {
	x := 0
	for part := range l.spans(0, cols) {
		if part.kind != spanBlank || part.pen.style != 0 {
			p.addBlanks(x-p.width, 0)
			p.addSpan(part)
		}
		x += part.width
	}
}
