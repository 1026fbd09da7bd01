package typeset

import (
	"slices"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// Style is a font at a size.
type Style struct {
	Font Font
	Size float64
}

// Setter remembers what it has shaped and drawn. It serves one goroutine.
type Setter struct {
	system    func() []installed
	faces     map[*font.Font]*font.Face
	resolved  memo[character, *font.Face]
	lines     memo[phrase, shaped]
	wraps     memo[paragraph, wrapped]
	masks     memo[stamp, mask]
	segmenter shaping.Segmenter
	shaper    shaping.HarfbuzzShaper
	raster    vector.Rasterizer
}

// New returns a setter that falls back on the system's fonts.
func New() *Setter { return &Setter{system: systemFonts, faces: map[*font.Font]*font.Face{}} }

func (s *Setter) face(f *font.Font) *font.Face {
	if s.faces[f] == nil {
		s.faces[f] = font.NewFace(f)
	}
	return s.faces[f]
}

// memo is a cache that starts again when it is full.
type memo[K comparable, V any] map[K]V

func (m *memo[K, V]) get(key K, compute func() V) V {
	value, known := (*m)[key]
	if !known {
		value = compute()
		if len(*m)%2048 == 0 {
			*m = memo[K, V]{}
		}
		(*m)[key] = value
	}
	return value
}

type phrase struct {
	font Font
	text string
}

// shaped is one line, from left to right. Its lengths are in ems.
type shaped struct {
	glyphs  []glyph
	width   float64
	missing bool // some character has no glyph
}

type glyph struct {
	face *font.Face
	id   font.GID
	x, y float64
}

func (s *Setter) shape(text string, f Font) shaped {
	if text == "" {
		return shaped{}
	}
	return s.lines.get(phrase{f, text}, func() (line shaped) {
		const em = 1024
		ems := func(length fixed.Int26_6) float64 { return float64(length) / (64 * em) }
		runes := []rune(text)
		// A ligature would draw "--" or "!=" as something that was not typed.
		literal := []shaping.FontFeature{{Tag: opentype.MustNewTag("calt")}, {Tag: opentype.MustNewTag("liga")}}
		input := shaping.Input{Text: runes, RunEnd: len(runes), Direction: di.DirectionLTR, Size: fixed.I(em), FontFeatures: literal}
		for _, run := range visualOrder(s.segmenter.Split(input, fallback{s, f})) {
			for _, g := range s.shaper.Shape(run).Glyphs {
				line.glyphs = append(line.glyphs, glyph{run.Face, g.GlyphID, line.width + ems(g.XOffset), -ems(g.YOffset)})
				line.width += ems(g.Advance)
				line.missing = line.missing || g.GlyphID == 0
			}
		}
		return line
	})
}

// visualOrder reverses each stretch of right-to-left runs.
func visualOrder(runs []shaping.Input) []shaping.Input {
	for start := 0; start < len(runs); start++ {
		end := start
		for end < len(runs) && runs[end].Direction == di.DirectionRTL {
			end++
		}
		slices.Reverse(runs[start:end])
		start = end
	}
	return runs
}

// Width measures one line.
func (s *Setter) Width(text string, style Style) float64 {
	return s.shape(text, style.Font).width * style.Size
}
