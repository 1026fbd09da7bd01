package screen

import "slices"

const tabWidth = 8

// A buffer is the normal or the alternate screen. As in xterm.js, each has its
// own scroll region and tab stops.
type buffer struct {
	rows        []*row
	x, y        int // x is one past the last column while a wrap is pending
	top, bottom int // the scroll region, inclusive
	tabs        []bool
	saved       savedCursor
	keyFlags    int // of the kitty keyboard protocol
	pushedFlags []int
}

type savedCursor struct {
	x, y     int
	pen      pen // without a link
	charsets charsets
}

func newBuffer(cols, rows int, blank style) *buffer {
	b := &buffer{rows: make([]*row, rows), bottom: rows - 1}
	for y := range b.rows {
		b.rows[y] = &row{cols: cols}
		b.rows[y].reset(blank)
	}
	b.resizeTabs(cols)
	return b
}

func (b *buffer) row() *row { return b.rows[b.y] }

func (b *buffer) inRegion() bool { return b.top <= b.y && b.y <= b.bottom }

// resizeTabs keeps the stops that fit and continues them from the last one.
func (b *buffer) resizeTabs(cols int) {
	tabs := make([]bool, cols)
	copy(tabs, b.tabs)
	b.tabs = tabs
	for x := b.previousTab(cols); x < cols; x += tabWidth {
		tabs[x] = true
	}
}

func (b *buffer) nextTab(x int) int {
	if i := slices.Index(b.tabs[x+1:], true); i >= 0 {
		return x + 1 + i
	}
	return len(b.tabs) - 1
}

func (b *buffer) previousTab(x int) int {
	for x--; x > 0 && !b.tabs[x]; x-- {
	}
	return max(x, 0)
}

// shiftUp moves the rows from top to the end of the region up by n, and blanks the rows that open.
func (b *buffer) shiftUp(top, n int, blank style) {
	rows := b.rows[top : b.bottom+1]
	for range min(n, len(rows)) {
		first := rows[0]
		copy(rows, rows[1:])
		rows[len(rows)-1] = first
		first.reset(blank)
	}
}

// shiftDown is the reverse of shiftUp.
func (b *buffer) shiftDown(top, n int, blank style) {
	rows := b.rows[top : b.bottom+1]
	for range min(n, len(rows)) {
		last := rows[len(rows)-1]
		copy(rows[1:], rows)
		rows[0] = last
		last.reset(blank)
	}
}

// pushLimited adds to a stack that forgets its oldest entry when full.
func pushLimited[T any](stack []T, v T) []T {
	if len(stack) == maxStack {
		stack = slices.Delete(stack, 0, 1)
	}
	return append(stack, v)
}
