package screen

import (
	"iter"
	"slices"
)

// Resize changes the size, within the limits of New, and reflows the normal
// screen and its history as xterm.js does: every line is wrapped afresh but the
// cursor's, which the program is left to redraw.
//
// Three faults of xterm.js are not copied. Its cursor slips off its line when
// lines below it rewrap, it keeps half of a wide character at the new edge, and
// its alternate screen keeps the columns that were cut off. So a viewer is
// surely in step again only after a Snapshot.
func (s *Screen) Resize(cols, rows int) {
	cols, rows = clampSize(cols, rows)
	if cols == s.cols && rows == len(s.buf.rows) {
		return
	}
	if s.alternate() {
		page := newPage(s.buf, slices.Collect(s.buf.lines()))
		page.setHeight(rows)
		page.store(s.buf, cols, rows)
	}
	page := newPage(s.normal, slices.Collect(s.normalLines(true)))
	page.setHeight(rows)
	if cols != s.cols {
		page.reflow(s.cols, cols, rows)
	}
	s.history = history{}
	for _, l := range page.store(s.normal, cols, rows) {
		s.history.push(l)
	}
	s.cols, s.grapheme = cols, 0
}

func (b *buffer) lines() iter.Seq[line] {
	return func(yield func(line) bool) {
		for _, r := range b.rows {
			if !yield(r.line()) {
				return
			}
		}
	}
}

// normalLines yields the normal screen's lines, after its history if asked.
func (s *Screen) normalLines(history bool) iter.Seq[line] {
	return func(yield func(line) bool) {
		if history {
			for l := range s.history.all() {
				if !yield(l) {
					return
				}
			}
		}
		s.normal.lines()(yield)
	}
}

// A page is a buffer and its history as one list of lines, the last of which are visible.
type page struct {
	lines  []line
	top    int // the first visible line
	cursor int // the cursor's line
}

func newPage(b *buffer, lines []line) *page {
	top := len(lines) - len(b.rows)
	return &page{lines, top, top + b.y}
}

// setHeight gives up lines below the cursor before those at the top, and brings
// back history only if the cursor is on the last line.
func (p *page) setHeight(rows int) {
	if p.cursor == len(p.lines)-1 {
		p.top = max(len(p.lines)-rows, 0)
	}
	p.show(rows)
}

// show cuts or pads the lines to end rows after the top, which moves as needed to show the cursor.
func (p *page) show(rows int) {
	p.top = clamp(p.top, p.cursor-rows+1, p.cursor)
	end := p.top + rows
	p.lines = append(p.lines[:min(end, len(p.lines))], make([]line, max(end-len(p.lines), 0))...)
}

func (p *page) reflow(from, to, rows int) {
	out, cursor := make([]line, 0, len(p.lines)), 0
	for start, end := 0, 0; start < len(p.lines); start = end {
		for end++; end < len(p.lines) && p.lines[end].wrapped; end++ {
		}
		switch group := p.lines[start:end]; {
		case start <= p.cursor && p.cursor < end:
			cursor = len(out) + p.cursor - start
			for _, l := range group {
				out = append(out, l.cut(to))
			}
		case len(group) == 1 && to > from:
			out = append(out, group[0])
		case len(group) == 1 && group[0].textWidth() <= to:
			out = append(out, group[0].cut(to))
		default:
			out = appendRewrapped(out, group, from, to)
		}
	}
	if p.top == 0 { // a screen that has yet to scroll uses up its empty rows first
		for len(out) > max(rows, cursor+1) && out[len(out)-1].textWidth() == 0 {
			out = out[:len(out)-1]
		}
	}
	p.lines, p.top, p.cursor = out, max(len(out)-rows, 0), cursor
	p.show(rows)
}

// store makes the visible lines b's rows and returns the lines above them.
func (p *page) store(b *buffer, cols, rows int) []line {
	b.rows = make([]*row, rows)
	for y, l := range p.lines[p.top:] {
		b.rows[y] = newRow(l, cols)
	}
	y := p.cursor - p.top
	b.saved.x, b.saved.y = min(b.saved.x, cols-1), clamp(b.saved.y+y-b.y, 0, rows-1)
	b.x, b.y = min(b.x, cols-1), y
	b.top, b.bottom = 0, rows-1
	b.resizeTabs(cols)
	return p.lines[:p.top]
}

// appendRewrapped wraps one line of text, which was broken at column from, at column to.
func appendRewrapped(out, group []line, from, to int) []line {
	var row packer
	wrapped := group[0].wrapped
	endRow := func() {
		out = append(out, line{row.data, wrapped})
		row, wrapped = packer{}, true
	}
	for len(group) > 1 && group[len(group)-1].textWidth() == 0 {
		group = group[:len(group)-1]
	}
	for i, l := range group {
		end := l.textWidth()
		if i+1 < len(group) && end < from {
			if end = from; group[i+1].startsWide() {
				end-- // the gap was left only because that character did not fit
			}
		}
		for part := range l.spans(0, end) {
			for row.width+part.width > to {
				if room := to - row.width; part.kind != spanGrapheme && room > 0 {
					row.addSpan(part.slice(0, room))
					part = part.slice(room, part.width)
				}
				endRow()
			}
			row.addSpan(part)
		}
	}
	endRow()
	return out
}
