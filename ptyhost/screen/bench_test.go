package screen

import (
	"slices"
	"testing"

	"foredeck/ptyhost/corpus"
)

func eachCorpus(b *testing.B, run func(b *testing.B, s *Screen, data []byte)) {
	for _, name := range corpus.Names {
		b.Run(name, func(b *testing.B) {
			s, data := New(corpus.Cols, corpus.Rows, nil), corpus.Generate(name, 4<<20)
			s.Write(data)
			b.ReportAllocs()
			run(b, s, data)
		})
	}
}

func BenchmarkWrite(b *testing.B) {
	eachCorpus(b, func(b *testing.B, s *Screen, data []byte) {
		b.SetBytes(int64(len(data)))
		for b.Loop() {
			for chunk := range slices.Chunk(data, 4096) {
				s.Write(chunk)
			}
		}
		b.ReportMetric(float64(s.history.bytes)/1e6, "history-MB")
	})
}

func BenchmarkWriteRelay(b *testing.B) {
	eachCorpus(b, func(b *testing.B, s *Screen, data []byte) {
		b.SetBytes(int64(len(data)))
		var relay []byte
		for b.Loop() {
			for chunk := range slices.Chunk(data, 4096) {
				relay = s.WriteRelay(relay[:0], chunk)
			}
		}
	})
}

// BenchmarkFullPane measures what is done to a pane with 10,000 lines of coloured history.
func BenchmarkFullPane(b *testing.B) {
	s := New(corpus.Cols, corpus.Rows, nil)
	s.Write(corpus.Generate("sgr", 4<<20))
	var out []byte
	for _, job := range []struct {
		name string
		run  func()
	}{
		{"repaint", func() { out = s.Repaint(out[:0], corpus.Cols, corpus.Rows) }},
		{"snapshot", func() { out = s.Snapshot(out[:0], false) }},
		{"snapshot-history", func() { out = s.Snapshot(out[:0], true) }},
		{"capture-ansi", func() { s.Capture(true, true) }},
		{"save-and-load", func() { reload(b, s, nil) }},
		{"resize-twice", func() { s.Resize(80, 30); s.Resize(corpus.Cols, corpus.Rows) }},
	} {
		b.Run(job.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				job.run()
			}
		})
	}
}
