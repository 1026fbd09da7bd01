package screen

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
)

func TestEndlessSequencesAreCutOff(t *testing.T) {
	for _, c := range []struct{ start, filler, end string }{
		{"\x1b]0;", "x", "\a"}, {"\x1b]7501;", "x", "\x1b\\"}, {"\x1bP$q", "x", "\x1b\\"}, {"\x1b_", "x", "\x1b\\"},
		{"\x1b[", "1", "m"}, {"\x1b[", ";", "m"}, {"\x1b", " ", "F"},
	} {
		var heard recorder
		s := New(10, 2, &heard)
		relay, filler := s.WriteRelay(nil, []byte(c.start)), bytes.Repeat([]byte(c.filler), MaxString/4)
		for range 12 {
			relay = s.WriteRelay(relay, filler)
		}
		held := cap(s.collected)
		relay = s.WriteRelay(relay, []byte(c.end+"after"))
		requireText(t, s, "after\n")
		if string(relay) != "after" || !heard.equal(&recorder{}) || held > 2*MaxString || cap(s.collected) > maxLabel {
			t.Errorf("%q: relayed %.40q, heard %.40q, held %d bytes and then %d", c.start, relay, heard, held, cap(s.collected))
		}
	}
}

func TestOneCellHoldsLittle(t *testing.T) {
	for _, mark := range []string{"\u0301", "\x1b[m\u0301"} {
		s := written(10, 2, "e"+strings.Repeat(mark, 10_000))
		requireText(t, s, "e"+strings.Repeat("\u0301", (maxGrapheme-1)/2)+"\n")
	}
}

func TestOverwrittenLinksAndGraphemesAreForgotten(t *testing.T) {
	s := written(10, 2, "\x1b]8;;kept\ae\u0302")
	for i := range 1000 {
		s.Write(fmt.Appendf(nil, "\x1b[2G\x1b]8;;%d\ae\u0301", i))
	}
	if r := s.buf.row(); len(r.extras)+len(r.graphemes) > 50 {
		t.Errorf("the row holds %d links and %d graphemes", len(r.extras), len(r.graphemes))
	}
	if got, want := string(s.Capture(false, true)), "\x1b]8;;kept\x1b\\e\u0302\x1b]8;;999\x1b\\e\u0301\x1b]8;;\x1b\\\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHistoryOfHugeLinesIsBounded(t *testing.T) {
	var h history
	huge := line{data: make([]byte, 1<<20)}
	for range 40 {
		h.push(huge)
	}
	kept := 0
	for range h.all() {
		kept++
	}
	if h.bytes > maxHistoryBytes || kept != h.lines || kept < 30 {
		t.Errorf("history has %d lines, counts %d and takes %d bytes", kept, h.lines, h.bytes)
	}
}

func TestHugeNumbersAndSizesAreClamped(t *testing.T) {
	s := New(1<<30, -1, nil)
	if cols, rows := s.Size(); cols != MaxCols || rows != 1 {
		t.Errorf("the size is %dx%d", cols, rows)
	}
	s.Resize(4, 1)
	if got, want := string(s.WriteRelay(nil, []byte("\x1b[2147483647Sa\x1b[99999999999b"))), "\x1b[9999Saaaaa"; got != want {
		t.Errorf("relayed %q, want %q", got, want)
	}
}
