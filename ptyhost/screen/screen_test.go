package screen

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"foredeck/ptyhost/corpus"
)

func requireText(t *testing.T, s *Screen, want string) {
	t.Helper()
	if got := string(s.Capture(true, false)); got != want {
		t.Fatalf("the screen shows %q, want %q", got, want)
	}
}

func TestGraphemeWidths(t *testing.T) {
	for text, want := range map[string]int{
		"a": 1, "é": 1, "e\u0301": 1, "─": 1, "✳": 1, "⏺": 1, "\u00ad": 1, "❤": 1, "❤\ufe0e": 1, "a\ufe0f": 1, "a\u200b": 1,
		"漢": 2, "Ａ": 2, "한": 2, "\u1112\u1161\u11ab": 2, "𠀀": 2, "😀": 2, "🫩": 2, "✅": 2,
		"❤\ufe0f": 2, "#\ufe0f\u20e3": 2, "👍🏽": 2, "☝🏽": 2, "🇯🇵": 2, "👨\u200d👩\u200d👧\u200d👦": 2, "🏳\ufe0f\u200d🌈": 2,
		"🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f": 2,
		"🇯🇵🇰": 3, "a\u200d😀": 3, "a🏽": 3, "🇯🇵🇰🇷": 4, "😀😀": 4,
	} {
		s := written(10, 2, text)
		if requireText(t, s, text+"\n"); s.Cursor().X != want {
			t.Errorf("%+q takes %d cells, want %d", text, s.Cursor().X, want)
		}
	}
}

// A window that opens after a megabyte of redraws shows the same as one that never left.
func TestLateViewerEqualsOneThatNeverLeft(t *testing.T) {
	output := corpus.Generate("claude", 1<<20)
	s, stayed := New(corpus.Cols, corpus.Rows, nil), New(corpus.Cols, corpus.Rows, nil)
	var late *Screen
	for chunk := range slices.Chunk(output, 40_001) {
		relay := s.WriteRelay(nil, chunk)
		if stayed.Write(relay); late != nil {
			late.Write(relay)
			requireSame(t, "after following", dumpScreen(late), dumpScreen(stayed))
		}
		late = written(corpus.Cols, corpus.Rows, string(s.Snapshot(nil, true)))
		if requireSame(t, "after joining", dumpScreen(late), dumpScreen(stayed)); late.Modes() != stayed.Modes() {
			t.Fatalf("modes are %+v, want %+v", late.Modes(), stayed.Modes())
		}
	}
}

func TestSnapshotCarriesSavedCursorsAndOpenGraphemes(t *testing.T) {
	for _, c := range []struct{ before, after string }{
		{"\x1b[2;3H\x1b[31m\x1b(0\x1b7\x1b(B\x1b[m\x1b[H", "\x1b8q"},
		{"ab\x1b[4m\x1b[?1049h\x1b[3;3H\x1b7\x1b[m\x1b[H", "\x1b8x\x1b[?1049ly"},
		{"❤", "\ufe0f"}, {"🇯", "🇵"}, {"abcd👩\u200d", "💻"}, {"xyz\r\x1b[4h❤\ufe0f", "\u200d🔥"}, {"abcdef", "g"},
	} {
		s := written(6, 3, c.before)
		viewer := written(6, 3, string(s.Snapshot(nil, true))+c.after)
		s.Write([]byte(c.after))
		requireSame(t, fmt.Sprintf("%q", c.before), dumpScreen(viewer), dumpScreen(s))
	}
}

func TestRepaint(t *testing.T) {
	const output = "one\r\n漢字 two\r\nthree\r\nfour\x1b[?1000;1006;2004h\x1b[>1u"
	for _, c := range []struct {
		name, cursor string
		cols, rows   int
		want         string
		x, y         int
	}{
		{"same size", "", 10, 6, "one\n漢字 two\nthree\nfour\n", 4, 3},
		{"padded", "", 14, 8, "one\n漢字 two\nthree\nfour\n", 4, 3},
		{"lowest text", "\x1b[3H", 10, 2, "three\nfour\n", 0, 0},
		{"cursor above it", "\x1b[H", 3, 2, "one\n漢\n", 0, 0},
		{"cursor to the right", "\x1b[2;8H", 5, 6, "\n  two\nee\nr\n", 4, 1},
	} {
		s := written(10, 6, output+c.cursor)
		viewer := written(c.cols, c.rows, strings.Repeat("\x1b[41m#", 200)+"\x1b[2;3r\x1b[?6h\x1b(0\x1b[4h")
		history := dumpScreen(viewer).History
		viewer.Write(s.Repaint(nil, c.cols, c.rows))
		if got := string(viewer.Capture(false, true)); got != c.want {
			t.Errorf("%s: shows %q, want %q", c.name, got, c.want)
		}
		if got := viewer.Cursor(); got != (Cursor{X: c.x, Y: c.y, Visible: true}) || viewer.Modes() != s.Modes() {
			t.Errorf("%s: cursor %+v, modes %+v", c.name, got, viewer.Modes())
		}
		if !slices.Equal(dumpScreen(viewer).History, history) || viewer.Synchronized() {
			t.Errorf("%s: the scrollback changed or the update never ended", c.name)
		}
	}
}

func TestRepaintShowsTheSameCells(t *testing.T) {
	for seed := range *seeds {
		p := newProgram(seed)
		s, viewer := New(p.cols, p.rows, nil), New(p.cols, p.rows, nil)
		for range 4 {
			s.Write(p.output(40, p.anything))
			viewer.Write(s.Repaint(nil, p.cols, p.rows))
			for y := range p.rows {
				if got, want := viewer.Row(y), s.Row(y); got != want || viewer.alternate() {
					t.Fatalf("seed %d, row %d: %q, want %q", seed, y, got, want)
				}
			}
		}
	}
}

func TestCaptureAndRow(t *testing.T) {
	s := written(8, 3, "old\r\n\x1b[31mred \x1b[m  \r\n\r\n\x1b]8;;u\a漢\x1b]8;;\a\x1b[2C\x1b[44m \x1b[m\r\n")
	for _, c := range []struct{ got, want string }{
		{string(s.Capture(false, false)), "\n漢\n"},
		{string(s.Capture(true, false)), "old\nred\n\n漢\n"},
		{string(s.Capture(true, true)), "old\n\x1b[0;31mred\x1b[0m\n\n\x1b]8;;u\x1b\\漢\x1b]8;;\x1b\\  \x1b[0;44m \x1b[0m\n"},
		{s.Row(1), "\x1b]8;;u\x1b\\漢\x1b]8;;\x1b\\  \x1b[0;44m \x1b[0m   "},
		{s.Row(3), "        "},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestResizeKeepsGraphemesAndTheCursorsLine(t *testing.T) {
	s := written(12, 4, "a👩\u200d💻e\u0301🇯🇵 end\r\n> input\r\n------------\x1b[2;4H")
	s.Resize(4, 6)
	if got, want := s.Row(s.Cursor().Y), "> in"; got != want {
		t.Errorf("the cursor is on %q, want %q", got, want)
	}
	s.Resize(12, 6)
	requireText(t, s, "a👩\u200d💻e\u0301🇯🇵 end\n> in\n------------\n")
}

func TestShellPromptComesBackAfterAResizeInTheAlternateScreen(t *testing.T) {
	s := written(10, 4, "0123456789\r\n$ vim\r\n\x1b[?1049h\x1b[Hediting 漢")
	s.Resize(9, 4)
	requireText(t, s, "editing\n")
	s.Write([]byte("\x1b[?1049l$"))
	requireText(t, s, "012345678\n9\n$ vim\n$\n")
}

func TestKeyboardFlags(t *testing.T) {
	s := New(10, 2, nil)
	for _, c := range []struct {
		output string
		want   int
	}{
		{"\x1b[>1u", 1}, {"\x1b[>5u", 5}, {"\x1b[=2;2u", 7}, {"\x1b[=1;3u", 6}, {"\x1b[?1049h", 0},
		{"\x1b[>8u\x1b[?1049l", 6}, {"\x1b[<u", 1}, {"\x1b[<9u", 0},
	} {
		relay := s.WriteRelay(nil, []byte(c.output))
		if got := s.Modes().KeyFlags; got != c.want || !bytes.Contains(relay, fmt.Appendf(nil, "\x1b[=%du", c.want)) {
			t.Errorf("after %q the flags are %d, want %d; relayed %q", c.output, got, c.want, relay)
		}
	}
}

func TestResetModes(t *testing.T) {
	fresh := written(20, 5, "\x1b[3;4H")
	for _, screen := range []string{"", "\x1b[?1049h"} {
		s := written(20, 5, "\x1b[>1u\x1b[3;4H"+screen+"\x1b[>5u\x1b[>4;2m\x1b[2;4r\x1b[?1;6;45;66;1003;1004;1006;2004;2026h"+
			"\x1b[?7;25l\x1b[4;20h\x1b[5 q\x1b[1;41m\x1b]8;;u\a\x1b)0\x0e\x1b[2;4H"+ResetModes)
		if requireSame(t, "after ResetModes", dumpScreen(s), dumpScreen(fresh)); s.Modes() != (Modes{}) {
			t.Errorf("modes are %+v", s.Modes())
		}
	}
}
