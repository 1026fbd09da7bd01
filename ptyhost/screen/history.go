package screen

import (
	"encoding/binary"
	"iter"
	"slices"
)

const blockSize = 16 << 10

// history holds the lines that scrolled off the top, packed end to end in
// blocks. Blocks are recycled, so a full history scrolls without allocating.
type history struct {
	blocks  []block
	expired int // lines at the start of the first block that are no longer history
	lines   int
	bytes   int
	spare   []byte
}

// A block is a series of lines, each after a varint of its length<<1 | wrapped.
type block struct {
	data  []byte
	lines int
}

func (h *history) push(l line) {
	size := len(l.data) + binary.MaxVarintLen32
	if n := len(h.blocks); n == 0 || len(h.blocks[n-1].data)+size > cap(h.blocks[n-1].data) {
		h.addBlock(size)
	}
	header := uint64(len(l.data)) << 1
	if l.wrapped {
		header |= 1
	}
	b := &h.blocks[len(h.blocks)-1]
	b.data = append(binary.AppendUvarint(b.data, header), l.data...)
	b.lines++
	if h.lines < HistoryLines {
		h.lines++
	} else if h.expired++; h.expired == h.blocks[0].lines {
		h.dropBlock()
	}
}

func (h *history) addBlock(size int) {
	for len(h.blocks) > 0 && h.bytes+size > maxHistoryBytes {
		h.dropBlock()
	}
	data := h.spare
	if h.spare = nil; cap(data) < size {
		data = make([]byte, 0, max(size, blockSize))
	}
	h.blocks = append(h.blocks, block{data: data})
	h.bytes += cap(data)
}

func (h *history) dropBlock() {
	first := h.blocks[0]
	h.lines -= first.lines - h.expired
	h.bytes -= cap(first.data)
	h.expired, h.spare = 0, first.data[:0]
	h.blocks = slices.Delete(h.blocks, 0, 1)
}

// paintedSize is room enough for most histories as escape sequences, which saves growing a buffer.
func (h *history) paintedSize() int { return 2 * h.bytes }

// all yields the lines, oldest first.
func (h *history) all() iter.Seq[line] {
	return func(yield func(line) bool) {
		skip := h.expired
		for _, b := range h.blocks {
			for l, rest, ok := cutLine(b.data); ok; l, rest, ok = cutLine(rest) {
				if skip--; skip < 0 && !yield(l) {
					return
				}
			}
		}
	}
}

func cutLine(data []byte) (l line, rest []byte, ok bool) {
	header, size := binary.Uvarint(data)
	if size <= 0 || header>>1 > uint64(len(data)-size) {
		return line{}, data, false
	}
	end := size + int(header>>1)
	return line{data[size:end], header&1 != 0}, data[end:], true
}
