package hid

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"

	"golang.org/x/image/bmp"
)

// jpegQuality keeps small text clean, at two or three reports a key.
const jpegQuality = 92

// Apply returns the picture as the display wants it. Its bounds must start at the origin.
func (t Transform) Apply(upright *image.RGBA) *image.RGBA {
	width, height, down := upright.Rect.Dx(), upright.Rect.Dy(), upright.Stride
	const right = 4
	// Where the result's first pixel comes from, and how the source moves with its x and y.
	var first, perX, perY int
	switch t {
	case Upright:
		return upright
	case Rotate180:
		first, perX, perY = upright.PixOffset(width-1, height-1), -right, -down
	case Transpose:
		perX, perY, width, height = down, right, height, width
	case RotateLeft:
		first, perX, perY, width, height = upright.PixOffset(width-1, 0), down, -right, height, width
	}
	turned := image.NewRGBA(image.Rect(0, 0, width, height))
	to := 0
	for y := range height {
		for x := range width {
			*(*[4]byte)(turned.Pix[to:]) = [4]byte(upright.Pix[first+x*perX+y*perY:])
			to += right
		}
	}
	return turned
}

// encode turns an opaque, upright picture into the file that the model takes.
func (m Model) encode(upright *image.RGBA) ([]byte, error) {
	var file bytes.Buffer
	turned := m.Transform.Apply(upright)
	if m.Protocol == Modern {
		err := jpeg.Encode(&file, turned, &jpeg.Options{Quality: jpegQuality})
		return file.Bytes(), err
	}
	if err := bmp.Encode(&file, turned); err != nil {
		return nil, err
	}
	pixelsPerMetre := uint32(2835)
	if m.Protocol == Original {
		pixelsPerMetre = 3780
	}
	binary.LittleEndian.PutUint32(file.Bytes()[38:], pixelsPerMetre)
	binary.LittleEndian.PutUint32(file.Bytes()[42:], pixelsPerMetre)
	return file.Bytes(), nil
}
