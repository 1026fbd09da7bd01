package typeset

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
)

// phases is how many positions a glyph can take within a pixel.
const phases = 4

type stamp struct {
	face  *font.Face
	id    font.GID
	size  float64
	phase int
}

// mask is a glyph's coverage, with its origin on the baseline.
type mask = *image.Alpha

// Draw sets one line from x on a baseline.
func (s *Setter) Draw(to *image.RGBA, text string, style Style, x, baseline float64, ink color.RGBA) {
	source := image.NewUniform(ink)
	for _, g := range s.shape(text, style.Font).glyphs {
		position := int(math.Round((x + g.x*style.Size) * phases))
		key := stamp{g.face, g.id, style.Size, position % phases}
		coverage := s.masks.get(key, func() mask { return s.rasterize(key) })
		origin := image.Pt(position/phases, int(math.Round(baseline+g.y*style.Size)))
		draw.DrawMask(to, coverage.Rect.Add(origin), source, image.Point{}, coverage, coverage.Rect.Min, draw.Over)
	}
}

func (s *Setter) rasterize(key stamp) mask {
	outline, _ := key.face.GlyphDataOutline(key.id)
	scale, shift := float32(key.size)/float32(key.face.Upem()), float32(key.phase)/phases
	var bounds image.Rectangle
	for _, segment := range outline.Segments {
		for _, p := range segment.ArgsSlice() {
			x, y := int(p.X*scale+shift), int(-p.Y*scale)
			bounds = bounds.Union(image.Rect(x-1, y-1, x+1, y+1))
		}
	}
	s.raster.Reset(bounds.Dx(), bounds.Dy())
	for _, segment := range outline.Segments {
		var x, y [3]float32
		for i, p := range segment.ArgsSlice() {
			x[i], y[i] = p.X*scale+shift-float32(bounds.Min.X), -p.Y*scale-float32(bounds.Min.Y)
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			s.raster.ClosePath()
			s.raster.MoveTo(x[0], y[0])
		case opentype.SegmentOpLineTo:
			s.raster.LineTo(x[0], y[0])
		case opentype.SegmentOpQuadTo:
			s.raster.QuadTo(x[0], y[0], x[1], y[1])
		case opentype.SegmentOpCubeTo:
			s.raster.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	s.raster.ClosePath()
	coverage := image.NewAlpha(bounds)
	s.raster.Draw(coverage, bounds, image.Opaque, image.Point{})
	return coverage
}
