package native

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"sync"
)

// Mark is a state's shape and colour, as in the window.
type Mark int

const (
	NoMark  Mark = iota
	Diamond      // amber
	Dot          // blue
	Tick         // green
	Cross        // red
	Ring         // grey
	outline      // the icon while nobody is needed
)

// A shape gives a point's distance from its edge, negative inside. The picture spans -1 to 1.
type shape func(x, y float64) float64

func diamond(x, y float64) float64 { return (math.Abs(x) + math.Abs(y) - 0.95) / math.Sqrt2 }

func stroke(x, y, fromX, fromY, toX, toY float64) float64 {
	dx, dy := toX-fromX, toY-fromY
	along := min(1, max(0, ((x-fromX)*dx+(y-fromY)*dy)/(dx*dx+dy*dy)))
	return math.Hypot(x-fromX-along*dx, y-fromY-along*dy) - 0.13
}

var marks = map[Mark]struct {
	rgb uint32
	shape
}{
	Diamond: {0xffb224, diamond},
	Dot:     {0x5aa2ff, func(x, y float64) float64 { return math.Hypot(x, y) - 0.65 }},
	Tick: {0x46c98b, func(x, y float64) float64 {
		return min(stroke(x, y, -0.6, 0.05, -0.2, 0.5), stroke(x, y, -0.2, 0.5, 0.6, -0.5))
	}},
	Cross:   {0xf2555a, func(x, y float64) float64 { return stroke(math.Abs(x), math.Abs(y), 0, 0, 0.5, 0.5) }},
	Ring:    {0x8b93a3, func(x, y float64) float64 { return math.Abs(math.Hypot(x, y)-0.55) - 0.1 }},
	outline: {0x8b93a3, func(x, y float64) float64 { return math.Abs(diamond(x, y)+0.1) - 0.09 }},
}

const markSize = 32

func (m Mark) draw(size int) *image.NRGBA {
	mark, half := marks[m], float64(size)/2
	picture := image.NewNRGBA(image.Rect(0, 0, size, size))
	for y := range size {
		for x := range size {
			outside := mark.shape((float64(x)+0.5)/half-1, (float64(y)+0.5)/half-1) * half
			picture.SetNRGBA(x, y, color.NRGBA{uint8(mark.rgb >> 16), uint8(mark.rgb >> 8), uint8(mark.rgb), uint8(255 * min(1, max(0, 0.5-outside)))})
		}
	}
	return picture
}

var markFiles = sync.OnceValue(func() map[Mark][]byte {
	files := map[Mark][]byte{}
	for mark := range marks {
		var file bytes.Buffer
		_ = png.Encode(&file, mark.draw(markSize)) // a buffer takes everything
		files[mark] = file.Bytes()
	}
	return files
})

func (s Status) mark() Mark {
	if s.Count > 0 {
		return Diamond
	}
	return outline
}
