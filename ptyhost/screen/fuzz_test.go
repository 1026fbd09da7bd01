package screen

import (
	"bytes"
	"hash/crc32"
	"testing"
	"unicode/utf8"
)

// exercise calls everything that reads or reshapes a screen.
func exercise(t *testing.T, s *Screen, cols, rows int) {
	s.Snapshot(nil, true)
	s.Repaint(nil, cols, rows)
	s.Capture(true, true)
	s.Resize(cols, rows)
	s.Write([]byte("\u0301\x1b[3b漢\x1b[@\x1b8\t\r\n"))
	requireSame(t, "after a reload", dumpScreen(reload(t, s, nil)), dumpScreen(s))
}

func FuzzWrite(f *testing.F) {
	for seed := range 8 {
		p := newProgram(seed)
		f.Add(p.output(40, p.anything), uint8(p.cols), uint8(p.rows), uint8(seed))
	}
	f.Fuzz(func(t *testing.T, output []byte, width, height, split uint8) {
		cols, rows, cut := int(width%32), int(height%8), min(int(split), len(output))
		s := New(cols, rows, nil)
		first := s.WriteRelay(nil, output[:cut])
		relay := s.WriteRelay(bytes.Clone(first), output[cut:])
		if whole := New(cols, rows, nil).WriteRelay(nil, output); !bytes.Equal(relay, whole) || !utf8.Valid(relay) {
			t.Fatalf("relayed %q in two parts and %q in one", relay, whole)
		}
		var heard recorder
		viewer := New(cols, rows, &heard)
		if viewer.Write(first); viewer.state != stateText {
			t.Fatalf("relayed part of a sequence: %q", first)
		}
		if viewer.Write(relay[len(first):]); len(heard.replies)+len(heard.reports) > 0 {
			t.Fatalf("relayed a query or report: %q", relay)
		}
		requireSame(t, "the viewer", dumpScreen(viewer), dumpScreen(s))
		exercise(t, s, int(split%32), int(split/32))
	})
}

// The checksum is made to fit, so that the fuzzer reaches the checks behind it.
func FuzzUnmarshal(f *testing.F) {
	for seed := range 8 {
		p := newProgram(seed)
		data := save(f, written(p.cols, p.rows, string(p.output(60, p.anything))))
		f.Add(data[:len(data)-crc32.Size])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, err := Unmarshal(append(bytes.Clone(data), checksum(data)...), nil); err == nil {
			s.Write([]byte("m\ufe0f"))
			exercise(t, s, 7, 3)
		}
	})
}
