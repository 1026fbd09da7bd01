package screen

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"strings"
	"testing"

	"foredeck/ptyhost/corpus"
)

func save(t testing.TB, s *Screen) []byte {
	t.Helper()
	data, err := s.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func reload(t testing.TB, s *Screen, h Handler) *Screen {
	t.Helper()
	loaded, err := Unmarshal(save(t, s), h)
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

// One screen gets the output whole. The other gets it in scraps and is saved and loaded between them.
func TestWriteBoundariesAndReloadsChangeNothing(t *testing.T) {
	for seed := range *seeds {
		p := newProgram(seed)
		output := p.output(300, p.anything)
		var wantHeard, heard recorder
		whole, s := New(p.cols, p.rows, &wantHeard), New(p.cols, p.rows, &heard)
		wantRelay := whole.WriteRelay(nil, output)
		var relay []byte
		for _, chunk := range p.chunks(output, 1+seed%9) {
			if relay = s.WriteRelay(relay, chunk); p.IntN(8) == 0 {
				s = reload(t, s, &heard)
			}
		}
		requireSame(t, fmt.Sprint("seed ", seed), dumpScreen(s), dumpScreen(whole))
		if !heard.equal(&wantHeard) || s.Modes() != whole.Modes() {
			t.Fatalf("seed %d: heard %q, want %q; modes %v, want %v", seed, heard, wantHeard, s.Modes(), whole.Modes())
		}
		if !bytes.Equal(relay, wantRelay) {
			t.Fatalf("seed %d: relayed\n%q, want\n%q", seed, relay, wantRelay)
		}
	}
}

func TestFullHistorySurvivesReload(t *testing.T) {
	output := corpus.Generate("log", 1<<20)
	s := written(corpus.Cols, corpus.Rows, string(output))
	loaded := reload(t, s, nil)
	s.Write(output[:100_000])
	loaded.Write(output[:100_000])
	if !bytes.Equal(loaded.Capture(true, true), s.Capture(true, true)) || loaded.history.lines != HistoryLines {
		t.Fatalf("the loaded screen differs; it has %d lines of history", loaded.history.lines)
	}
}

func TestUnmarshalRefusesDamage(t *testing.T) {
	data := save(t, written(10, 2, "one\r\n\x1b[31mtwo\r\n漢字\x1b[?1049h\x1b]0;half"))
	for i := range data {
		flipped := bytes.Clone(data)
		flipped[i] ^= 0x10
		for _, damaged := range [][]byte{flipped, data[:i]} {
			if _, err := Unmarshal(damaged, nil); err == nil {
				t.Fatalf("damage at byte %d was accepted", i)
			}
		}
	}
	newer := bytes.Clone(data[:len(data)-crc32.Size])
	newer[len(magic)]++
	if _, err := Unmarshal(append(newer, checksum(newer)...), nil); err == nil || !strings.Contains(err.Error(), "format 2") {
		t.Fatalf("a newer format gave %v", err)
	}
}
