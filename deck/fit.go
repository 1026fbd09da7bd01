package deck

import (
	"slices"

	"foredeck/deck/typeset"
)

// Keys are laid out as 72 units square, whatever their pixels. Strips are laid out in pixels.
const (
	keySide   = 72.0
	padding   = 5.0
	keyWidth  = keySide - 2*padding
	keyHeight = keyWidth + 1
	insetTop  = 19.0 // below a title of one line
	footerTop = 55.0
	leading   = 1.13

	stripPadding = 12.0
	stripHeading = 30.0
)

type text struct {
	words string
	font  typeset.Font
}

func prose(words string) text { return text{words, typeset.UI} }

// box is room for text, and the sizes at which it can be read there.
type box struct{ width, height, largest, smallest float64 }

// keyBox lets a key with finer pixels use smaller type.
func (l *layout) keyBox(height float64) box {
	smallest := 11.0
	if l.model.KeySize >= 96 {
		smallest = 10
	}
	return box{keyWidth, height, 13, smallest}
}

// spread lays text over some boxes, as large as it can and with as few lines in each.
// It returns one body at least.
func (l *layout) spread(what text, room box, boxes int) (bodies []body, whole bool) {
	style, lines, whole := fit(l.set, what, room, boxes)
	for chunk := range slices.Chunk(lines, max(1, (len(lines)+boxes-1)/boxes)) {
		bodies = append(bodies, newBody(chunk, style))
	}
	if len(bodies) == 0 {
		bodies = []body{{}}
	}
	return bodies, whole
}

// fit picks the largest size that shows text whole, or a smaller one if that splits fewer words.
func fit(set *typeset.Setter, what text, room box, boxes int) (style typeset.Style, lines []typeset.Line, whole bool) {
	for size := room.largest; size >= room.smallest; size -= max(1, float64(int(size/6)-1)) {
		smaller := typeset.Style{Font: what.font, Size: size}
		tried, fits := set.Wrap(what.words, smaller, room.width, boxes*min(maxLines, int(room.height/(size*leading))))
		if !whole || fits && splits(tried) < splits(lines) {
			style, lines, whole = smaller, tried, fits
		}
		if whole && splits(lines) == 0 {
			break
		}
	}
	return style, lines, whole
}

func splits(lines []typeset.Line) (count int) {
	for _, line := range lines {
		if line.Split {
			count++
		}
	}
	return count
}

// onKeys spreads text over the page's text keys, and reports whether it is there whole.
func (l *layout) onKeys(what text, does action) bool {
	if l.count(textRole) == 0 {
		return false
	}
	bodies, whole := l.spread(what, l.keyBox(keyHeight), l.count(textRole))
	var keys []key
	for _, body := range bodies {
		keys = append(keys, key{face{tone: paper, body: body}, does})
	}
	l.put(textRole, keys...)
	return whole
}

// inset fits text between a key's title and its footer.
func (l *layout) inset(what text) (body, bool) {
	room := l.keyBox(footerTop - insetTop)
	room.largest, room.smallest = 11, room.smallest-1
	bodies, whole := l.spread(what, room, 1)
	return bodies[0], whole
}

// onStrip shows text under a heading, and reports whether it is there whole.
func (l *layout) onStrip(heading face, what text) bool {
	if !l.model.HasStrip() {
		return false
	}
	width, height := float64(l.model.Strip.X), float64(l.model.Strip.Y)
	room := box{width - 2*stripPadding, height - stripHeading - 2, 24, 15}
	if l.model.Dials == 0 { // a bar, with no room for a heading
		heading, room = face{tone: heading.tone}, box{width - 2*padding, height - 4, 16, 11}
	}
	bodies, whole := l.spread(what, room, 1)
	heading.body = bodies[0]
	l.frame.strip = heading
	return whole
}
