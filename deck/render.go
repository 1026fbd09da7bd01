package deck

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"time"

	"foredeck/app/api"
	"foredeck/deck/hid"
)

// Render returns a PNG of what a deck would show, given a watch stream's first update.
func Render(model hid.Model, update api.Update, now time.Time) []byte {
	var w world
	w.start(update)
	p := newPanel(newPainter(model, 1), &w, now)
	p.next(now)
	var buttons []image.Image
	for i, key := range p.frame.keys {
		buttons = append(buttons, p.button(i, key.face))
	}
	return encodePNG(sheet(model, buttons, p.strip(p.frame.strip)))
}

// sheet sets pictures into a drawing of the deck, each at its own size.
func sheet(model hid.Model, buttons []image.Image, strip image.Image) *image.RGBA {
	key := image.Pt(model.KeySize, model.KeySize)
	if !model.HasDisplay() {
		key = image.Pt(96, 160)
	}
	gap := key.X / 7
	margin := 2 * gap
	width := max(model.Columns*(key.X+gap)-gap, model.Strip.X)
	stripTop := margin + model.Rows*(key.Y+gap)
	dialTop, dial := stripTop+model.Strip.Y+gap, key.X/2
	bottom := stripTop - gap
	switch {
	case model.Dials > 0:
		bottom = dialTop + dial
	case model.HasStrip():
		bottom = dialTop - gap
	}

	out := image.NewRGBA(image.Rect(0, 0, width+2*margin, bottom+margin))
	place := func(picture image.Image, x, y int, size image.Point, radius int) {
		area := image.Rectangle{Max: size}
		draw.DrawMask(out, area.Add(image.Pt(x, y)), picture, image.Point{}, rounded{area, float64(radius)}, image.Point{}, draw.Over)
	}
	place(image.NewUniform(rgb(0x07080a)), 0, 0, out.Rect.Size(), margin)
	knob := image.NewUniform(paper.palette().fill)
	for i, picture := range buttons[:model.Keys()] {
		if !model.HasDisplay() {
			picture = knob
		}
		place(picture, margin+i%model.Columns*(width-key.X)/(model.Columns-1), margin+i/model.Columns*(key.Y+gap), key, key.X/9)
	}
	if model.HasStrip() {
		place(strip, margin+(width-model.Strip.X)/2, stripTop, model.Strip, gap/2)
	}
	for i, picture := range buttons[model.Keys():] {
		light := image.Pt(key.X/2, gap/2)
		place(picture, margin+gap+i*(width-light.X-2*gap), stripTop+(model.Strip.Y-light.Y)/2, light, gap/4)
	}
	for i := range model.Dials {
		place(knob, margin+(2*i+1)*width/(2*model.Dials)-dial/2, dialTop, image.Pt(dial, dial), dial/2)
	}
	return out
}

// rounded is the mask of a rectangle with round corners.
type rounded struct {
	area   image.Rectangle
	radius float64
}

func (r rounded) ColorModel() color.Model { return color.Alpha16Model }
func (r rounded) Bounds() image.Rectangle { return r.area }

func (r rounded) At(x, y int) color.Color {
	beyond := func(at, size int) float64 {
		return max(0, math.Abs(float64(at)+0.5-float64(size)/2)-float64(size)/2+r.radius)
	}
	coverage := r.radius + 0.5 - math.Hypot(beyond(x, r.area.Dx()), beyond(y, r.area.Dy()))
	return color.Alpha16{A: uint16(0xffff * min(1, max(0, coverage)))}
}
