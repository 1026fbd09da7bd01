package deck

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"unicode"
	"unicode/utf8"

	"foredeck/deck/hid"
	"foredeck/deck/typeset"
)

// painter turns faces into pictures for one model, at some multiple of its pixels.
type painter struct {
	model hid.Model
	set   *typeset.Setter
	zoom  int
}

// canvas is a picture that is drawn on in a layout's units.
type canvas struct {
	*image.RGBA
	palette
	set   *typeset.Setter
	scale float64
}

func (p painter) canvas(size image.Point, scale float64, tone tone) canvas {
	c := canvas{image.NewRGBA(image.Rectangle{Max: size.Mul(p.zoom)}), tone.palette(), p.set, scale * float64(p.zoom)}
	draw.Draw(c.RGBA, c.Rect, image.NewUniform(c.fill), image.Point{}, draw.Src)
	return c
}

// button draws a key of the grid, or the plain colour of a touch key.
func (p painter) button(index int, f face) *image.RGBA {
	c := p.canvas(image.Pt(p.model.KeySize, p.model.KeySize), float64(p.model.KeySize)/keySide, f.tone)
	if index >= p.model.Keys() {
		return c.RGBA
	}
	c.box(0, keySide*(1-f.gauge), keySide, keySide*f.gauge, c.gauge)
	if f.button {
		c.centred(f)
	} else {
		c.card(f)
	}
	return c.RGBA
}

func (c canvas) centred(f face) {
	title, lines, _ := fit(c.set, prose(f.title), box{keyWidth, 2.5 * 15, 15, 12}, 1)
	small, footer := c.fitFooter(f.footer)
	y := (keySide - float64(len(lines))*title.Size*leading) / 2
	if footer != "" {
		y -= 7
	}
	for _, line := range lines {
		c.text(line.Text, title, (keySide-c.set.Width(line.Text, title))/2, y, c.ink)
		y += title.Size * leading
	}
	c.text(footer, small, (keySide-c.set.Width(footer, small))/2, y+2, c.quiet)
}

func (c canvas) card(f face) {
	room, bodyTop := box{keyWidth, footerTop - padding - 2, 13, 10}, padding
	switch {
	case f.title != "" && f.body != body{}:
		room, bodyTop = box{keyWidth, insetTop - padding, 12, 11}, insetTop
	case f.footer == "":
		room.height = keyHeight
	}
	style, lines, _ := fit(c.set, prose(f.title), room, 1)
	c.body(newBody(lines, style), padding, padding)
	c.body(f.body, padding, bodyTop)

	small, footer := c.fitFooter(f.footer)
	c.text(footer, small, padding, footerTop, c.quiet)
	if f.progress > 0 {
		const top, thickness = keySide - 3, 3
		c.box(0, top, keySide, thickness, color.RGBA{A: 0x50})
		c.box(0, top, keySide*f.progress, thickness, c.quiet)
	}
}

func (c canvas) fitFooter(footer string) (typeset.Style, string) {
	style, lines, _ := fit(c.set, prose(footer), box{keyWidth, 13, 11, 10}, 1)
	if len(lines) == 0 {
		return style, ""
	}
	return style, lines[0].Text
}

func (p painter) strip(f face) *image.RGBA {
	c := p.canvas(p.model.Strip, 1, f.tone)
	if p.model.Dials == 0 {
		c.body(f.body, padding, 3)
		return c.RGBA
	}
	const top = 7
	style := typeset.Style{Font: typeset.UI, Size: 16}
	footerLeft := float64(p.model.Strip.X) - stripPadding - c.set.Width(f.footer, style)
	c.text(f.footer, style, footerLeft, top, c.quiet)
	title, _ := c.set.Wrap(f.title, style, footerLeft-2*stripPadding, 1)
	for _, line := range title {
		c.text(line.Text, style, stripPadding, top, c.quiet)
	}
	c.body(f.body, stripPadding, stripHeading)
	return c.RGBA
}

// body draws wrapped text. A split word gets a hyphen or, where that could be taken
// for part of the text, a blue hook.
func (c canvas) body(b body, x, y float64) {
	for _, line := range b.lines {
		if last, _ := utf8.DecodeLastRuneInString(line.Text); line.Split && b.style.Font == typeset.UI && unicode.IsLower(last) {
			line.Text += "-"
		}
		c.text(line.Text, b.style, x, y, c.ink)
		if line.Split && b.style.Font == typeset.Mono {
			end, hook := x+c.set.Width(line.Text, b.style), rgb(0x8fc1ff)
			c.box(end+0.5, y+b.style.Size*0.6, 3, 1, hook)
			c.box(end+2.5, y+b.style.Size*0.6, 1, 5, hook)
		}
		y += b.style.Size * leading
	}
}

// text draws a line whose top is at y.
func (c canvas) text(line string, style typeset.Style, x, y float64, ink color.RGBA) {
	baseline := y + 0.9*style.Size
	style.Size *= c.scale
	c.set.Draw(c.RGBA, line, style, x*c.scale, baseline*c.scale, ink)
}

func (c canvas) box(x, y, width, height float64, fill color.RGBA) {
	pixels := func(units float64) int { return int(math.Round(units * c.scale)) }
	area := image.Rect(pixels(x), pixels(y), pixels(x+width), pixels(y+height))
	draw.Draw(c.RGBA, area, image.NewUniform(fill), image.Point{}, draw.Over)
}
