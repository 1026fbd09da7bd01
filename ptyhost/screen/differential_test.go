package screen

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"unicode"

	"foredeck/ptyhost/corpus"
)

// recordings returns real programs' output and a sample of each corpus, all for 120x40.
func recordings(t *testing.T) map[string][]byte {
	all := map[string][]byte{}
	for _, name := range corpus.Names {
		all[name] = corpus.Generate(name, 20_000)
	}
	for _, name := range []string{"vim", "less", "htop", "bash", "codex"} {
		zipped, err := os.ReadFile(filepath.Join("testdata", name+".raw.gz"))
		if err != nil {
			t.Fatal(err)
		}
		r, err := gzip.NewReader(bytes.NewReader(zipped))
		if err != nil {
			t.Fatal(err)
		}
		if all[name], err = io.ReadAll(r); err != nil {
			t.Fatal(err)
		}
	}
	return all
}

func TestRecordingsMatchXterm(t *testing.T) {
	o := startOracle(t)
	for name, data := range recordings(t) {
		s := New(corpus.Cols, corpus.Rows, nil)
		var direct []step
		relayed, late := &viewer{cols: corpus.Cols, rows: corpus.Rows}, &viewer{cols: corpus.Cols, rows: corpus.Rows}
		for i, chunk := range slices.Collect(slices.Chunk(data, len(data)/16+1)) {
			relay := s.WriteRelay(nil, chunk)
			state := dumpScreen(s)
			direct = append(direct, step{Write: chunk, Dump: true})
			relayed.send(relay)
			relayed.expect(state)
			if i == 7 {
				relay = s.Snapshot(nil, true)
			}
			if i >= 7 {
				late.send(relay)
				late.expect(state)
			}
		}
		got, _ := o.run(corpus.Cols, corpus.Rows, direct...)
		for i, want := range relayed.want {
			requireSame(t, fmt.Sprintf("%s unfiltered, part %d", name, i), want, got[i])
		}
		o.check(name+" relayed", relayed)
		o.check(name+" from a snapshot", late)
	}
}

func TestRandomOutputMatchesXterm(t *testing.T) {
	o := startOracle(t)
	for seed := range *seeds {
		p := newProgram(seed)
		s, v := New(p.cols, p.rows, nil), &viewer{cols: p.cols, rows: p.rows}
		for range 12 {
			v.send(s.WriteRelay(nil, p.output(25, p.anything)))
			v.expect(dumpScreen(s))
		}
		o.check(fmt.Sprint("seed ", seed), v)
	}
}

// The viewer starts out in a random state of its own, and the screen is resized between snapshots.
func TestSnapshotThenContinue(t *testing.T) {
	o := startOracle(t)
	for seed := range *seeds {
		p := newProgram(seed)
		s, v := New(p.cols, p.rows, nil), &viewer{cols: p.cols, rows: p.rows}
		for range 3 {
			v.send(New(p.cols, p.rows, nil).WriteRelay(nil, append([]byte("\x1bc"), p.output(60, p.anything)...)))
			p.pickSize()
			v.steps = append(v.steps, step{Cols: p.cols, Rows: p.rows})
			s.Resize(p.cols, p.rows)
			unseen := p.output(80, p.anything)
			cut := len(unseen) - p.IntN(12)
			s.Write(unseen[:cut])
			if s.buf.x == s.cols && s.buf.row().before(s.cols).kind == spanBlank {
				s.Write([]byte("\x18\r")) // a snapshot gives that blank as a space
			}
			v.send(s.Snapshot(nil, true))
			v.expect(dumpScreen(s))
			v.send(s.WriteRelay(nil, append(unseen[cut:], p.output(40, p.anything)...)))
			v.expect(dumpScreen(s))
		}
		o.check(fmt.Sprint("seed ", seed), v)
	}
}

func TestReflowMatchesXterm(t *testing.T) {
	o := startOracle(t)
	for seed := range *seeds {
		p := newProgram(seed)
		s, v := New(p.cols, p.rows, nil), &viewer{cols: p.cols, rows: p.rows}
		for range 6 {
			// The prompt has no wide character for the new edge to cut.
			output := append(p.output(p.IntN(30), p.shellOutput), "\r\n"+"$ a command that is being typed"[:p.IntN(30)]+"\a"...)
			relay := s.WriteRelay(nil, output)
			p.pickSize()
			s.Resize(p.cols, p.rows)
			v.steps = append(v.steps, step{Write: relay, Cols: p.cols, Rows: p.rows})
			v.expect(dumpScreen(s))
		}
		o.check(fmt.Sprint("seed ", seed), v)
	}
}

func TestFullHistoryMatchesXterm(t *testing.T) {
	o := startOracle(t)
	var output []byte
	for i := range HistoryLines {
		output = fmt.Appendf(output, "line %d%s\r\n", i, " that goes on"[:i%13])
	}
	s, v := New(16, 5, nil), &viewer{cols: 16, rows: 5}
	v.send(s.WriteRelay(nil, output))
	v.expect(dumpScreen(s))
	s.Resize(24, 8)
	v.steps = append(v.steps, step{Cols: 24, Rows: 8})
	v.expect(dumpScreen(s))
	s.Write(output)
	v.send(s.Snapshot(nil, true))
	v.expect(dumpScreen(s))
	o.check("full history", v)
}

func TestSnapshotWithoutHistoryKeepsScrollback(t *testing.T) {
	o := startOracle(t)
	for seed := range *seeds / 5 {
		p := newProgram(seed)
		own, v := New(p.cols, p.rows, nil), &viewer{cols: p.cols, rows: p.rows}
		v.send(own.WriteRelay(nil, p.output(60, p.shellOutput)))
		s := written(p.cols, p.rows, string(p.output(60, p.shellOutput)))
		want := dumpScreen(s)
		want.History = dumpScreen(own).History
		v.send(s.Snapshot(nil, false))
		v.expect(want)
		o.check(fmt.Sprint("seed ", seed), v)
	}
}

func TestWidthsAgreeWithTheWindow(t *testing.T) {
	o := startOracle(t)
	states := []grapheme{0}
	for i := 0; i < len(states); i++ { // every state that text can lead to
		var window []byte
		o.ask(map[string]any{"widthsAfter": states[i]}, &window)
		if len(window) != unicode.MaxRune+1 {
			t.Fatalf("got %d code points", len(window))
		}
		for c := range class(16) {
			if next := states[i].then(c) &^ 1; !slices.Contains(states, next) {
				states = append(states, next)
			}
		}
		for r, want := range window {
			if got := states[i].then(classOf(rune(r))); got != grapheme(want) {
				t.Fatalf("U+%04X after state %d: the host has %d, the window %d", r, states[i], got, want)
			}
		}
	}
}
