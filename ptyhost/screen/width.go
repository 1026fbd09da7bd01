package screen

import "slices"

//go:generate go run ./internal/genwidths

// A class groups the code points that measure and join alike.
type class uint8

const (
	classMark    class = 2 // takes no room
	classIgnored class = 3 // never printed
)

// commonClasses spares a search for the two planes that hold nearly all text.
var commonClasses [0x20000]class

func init() {
	for i, run := range classRuns {
		if run>>4 >= rune(len(commonClasses)) {
			break
		}
		for r := run >> 4; r < min(classRuns[i+1]>>4, rune(len(commonClasses))); r++ {
			commonClasses[r] = class(run & 15)
		}
	}
}

func classOf(r rune) class {
	if uint32(r) < uint32(len(commonClasses)) {
		return commonClasses[r]
	}
	return searchClass(r)
}

func searchClass(r rune) class {
	next, _ := slices.BinarySearch(classRuns[:], (r+1)<<4)
	return class(classRuns[next-1] & 15)
}

// A grapheme sums up the code points of the cell being printed: its width, and
// what may still join it. Zero is the state after anything but text.
type grapheme uint8

// then returns the state after a code point of class c.
func (g grapheme) then(c class) grapheme { return graphemeSteps[int(g>>1)<<4|int(c)] }

// joined reports whether the last code point went into the cell of the one before.
func (g grapheme) joined() bool { return g&1 != 0 }

func (g grapheme) width() int { return int(g >> 1 & 3) }

// runeWidth is the width of a cell that holds only r.
func runeWidth(r rune) int { return grapheme(0).then(classOf(r)).width() }
