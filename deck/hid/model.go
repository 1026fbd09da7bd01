// Package hid speaks the USB protocol of the Stream Deck: pictures out, presses in.
// The system's devices come from the package usb, which alone needs cgo.
package hid

import (
	"image"
	"slices"
)

// Vendor is Elgato's USB vendor id.
const Vendor = 0x0fd9

// Protocol is a family of report layouts.
type Protocol int

const (
	Original Protocol = iota // a BMP in two long reports, with each row of keys mirrored
	Mini                     // a BMP in short reports
	Modern                   // a JPEG in short reports
)

// Transform is how a display is mounted, and so what a picture needs before it is sent.
type Transform int

const (
	Upright Transform = iota
	Rotate180
	Transpose
	RotateLeft
)

// Model is one kind of deck.
type Model struct {
	ID, Name      string
	Products      []uint16
	Protocol      Protocol
	Columns, Rows int
	KeySize       int // in pixels; 0 when the keys show nothing
	Transform     Transform
	Strip         image.Point // the size of the display under the keys
	Dials         int
	TouchKeys     int // numbered after the grid; each shows one colour
}

// Models lists every deck that can be driven.
var Models = []Model{
	{"original", "Stream Deck Original", []uint16{0x60}, Original, 5, 3, 72, Rotate180, image.Point{}, 0, 0},
	{"originalv2", "Stream Deck V2", []uint16{0x6d}, Modern, 5, 3, 72, Rotate180, image.Point{}, 0, 0},
	{"original-mk2", "Stream Deck MK.2", []uint16{0x80}, Modern, 5, 3, 72, Rotate180, image.Point{}, 0, 0},
	{"original-mk2-scissor", "Stream Deck MK.2 (Scissor)", []uint16{0xa5}, Modern, 5, 3, 72, Rotate180, image.Point{}, 0, 0},
	{"mini", "Stream Deck Mini", []uint16{0x63, 0x90, 0xb3}, Mini, 3, 2, 80, Transpose, image.Point{}, 0, 0},
	{"xl", "Stream Deck XL", []uint16{0x6c, 0x8f}, Modern, 8, 4, 96, Rotate180, image.Point{}, 0, 0},
	{"plus", "Stream Deck +", []uint16{0x84}, Modern, 4, 2, 120, Upright, image.Point{800, 100}, 4, 0},
	{"plus-xl", "Stream Deck + XL", []uint16{0xc6}, Modern, 9, 4, 112, RotateLeft, image.Point{1200, 100}, 6, 0},
	{"neo", "Stream Deck Neo", []uint16{0x9a}, Modern, 4, 2, 96, Rotate180, image.Point{248, 58}, 0, 2},
	{"pedal", "Stream Deck Pedal", []uint16{0x86}, Modern, 3, 1, 0, Upright, image.Point{}, 0, 0},
	{"6-module", "Stream Deck 6 Module", []uint16{0xb8}, Mini, 3, 2, 80, Transpose, image.Point{}, 0, 0},
	{"15-module", "Stream Deck 15 Module", []uint16{0xb9}, Modern, 5, 3, 72, Rotate180, image.Point{}, 0, 0},
	{"32-module", "Stream Deck 32 Module", []uint16{0xba}, Modern, 8, 4, 96, Rotate180, image.Point{}, 0, 0},
}

// ByID finds a model by its ID.
func ByID(id string) (Model, bool) { return find(func(m Model) bool { return m.ID == id }) }

// ByProduct finds a model by one of its USB product ids.
func ByProduct(product uint16) (Model, bool) {
	return find(func(m Model) bool { return slices.Contains(m.Products, product) })
}

func find(matches func(Model) bool) (Model, bool) {
	if i := slices.IndexFunc(Models, matches); i >= 0 {
		return Models[i], true
	}
	return Model{}, false
}

// Keys counts the keys of the grid.
func (m Model) Keys() int { return m.Columns * m.Rows }

// Buttons counts the keys of the grid and the touch keys.
func (m Model) Buttons() int { return m.Keys() + m.TouchKeys }

func (m Model) HasDisplay() bool { return m.KeySize > 0 }
func (m Model) HasStrip() bool   { return m.Strip.X > 0 }

// Wire turns a key's index into the one in reports, and back.
func (m Model) Wire(key int) int {
	if m.Protocol != Original {
		return key
	}
	column := key % m.Columns
	return key - column + m.Columns - 1 - column
}
