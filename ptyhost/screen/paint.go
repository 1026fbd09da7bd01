package screen

import "unicode/utf8"

// A painter turns lines into escape sequences. It starts from a neutral pen and
// remembers the viewer's, so as to send only changes.
type painter struct {
	out      []byte
	pen      pen
	grapheme grapheme // what the viewer would join the next code point to
}

// control appends a control or a sequence.
func (p *painter) control(seq string) {
	p.out, p.grapheme = append(p.out, seq...), 0
}

func (p *painter) csi(n int, final byte) {
	p.out, p.grapheme = appendCSI(p.out, n, final), 0
}

func (p *painter) move(x, y int) {
	p.out, p.grapheme = appendMove(p.out, x, y), 0
}

func (p *painter) setPen(to pen) {
	if to == p.pen {
		return
	}
	if to.extra == p.pen.extra { // nearly always nil
		p.out, p.pen, p.grapheme = to.appendSGR(p.out), to, 0
		return
	}
	was, now := p.pen.extras(), to.extras()
	if to.style != p.pen.style || now.underline != was.underline {
		p.out, p.grapheme = to.appendSGR(p.out), 0
	}
	if now.link != was.link {
		p.out, p.grapheme = appendLink(p.out, now.link), 0
	}
	p.pen = to
}

// text prints a span that is not blank.
func (p *painter) text(part span) {
	p.setPen(part.pen)
	if part.kind == spanASCII {
		p.out, p.grapheme = append(p.out, part.text...), 0
		return
	}
	if first, _ := utf8.DecodeRune(part.text); p.grapheme.then(classOf(first)).joined() {
		p.out, p.grapheme = p.pen.appendSGR(p.out), 0 // keeps two cells from becoming one
	}
	for _, r := range string(part.text) {
		p.grapheme = p.grapheme.then(classOf(r))
	}
	p.out = append(p.out, part.text...)
}

// erase blanks cells from the cursor on, without moving it.
func (p *painter) erase(part span) {
	p.setPen(part.pen)
	p.csi(part.width, 'X')
}

// line draws the columns from..to at the cursor and returns the last span. On a
// row that is known to be clean, plain blanks are skipped rather than erased.
func (p *painter) line(l line, from, to int, clean bool) (last span) {
	skipped := 0
	for last = range l.spans(from, to) {
		if last.kind == spanBlank && clean && last.pen.style == 0 {
			skipped += last.width
			continue
		}
		if skipped > 0 {
			p.csi(skipped, 'C')
		}
		if last.kind == spanBlank {
			p.erase(last)
			skipped = last.width
		} else {
			p.text(last)
			skipped = 0
		}
	}
	return last
}
