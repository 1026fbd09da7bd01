package hidtest

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/jpeg" // as the decks decode
	"sync"
	"time"

	_ "golang.org/x/image/bmp"

	"foredeck/deck/hid"
)

// Strip stands for the strip where a key's index is expected.
const Strip = -1

var errUnplugged = errors.New("the device has gone")

// Deck is one device. It implements hid.Handle, and its other methods are the hand and the eye.
type Deck struct {
	Model  hid.Model
	Serial string
	// Written, if set before the deck is plugged in, is called after each picture's last report.
	Written func(key int, at time.Time)

	mu                     sync.Mutex
	open, taken, unplugged bool
	lifetime               int // reports until it is unplugged; below 0 for no limit
	down                   []byte
	inputs                 [][]byte
	partial                []byte
	nextPage               int
	files                  map[int][]byte
	colors                 map[int]color.RGBA
	brightness             int
}

// New returns a deck of the model with this id.
func New(id string) *Deck {
	model, found := hid.ByID(id)
	if !found {
		panic("no deck model " + id)
	}
	return &Deck{
		Model: model, Serial: "SN-" + id, lifetime: -1,
		down: make([]byte, model.Buttons()), files: map[int][]byte{}, colors: map[int]color.RGBA{},
	}
}

func (d *Deck) change(do func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	do()
}

func read[T any](d *Deck, field *T) T {
	d.mu.Lock()
	defer d.mu.Unlock()
	return *field
}

// SetTaken says whether another program holds the deck.
func (d *Deck) SetTaken(taken bool) { d.change(func() { d.taken = taken }) }

// UnplugAfter pulls the cable once so many more reports have been written.
func (d *Deck) UnplugAfter(reports int) { d.change(func() { d.lifetime = reports }) }

// Forget loses every picture without an error, as a deck can while its machine sleeps.
func (d *Deck) Forget() { d.change(func() { clear(d.files) }) }

func (d *Deck) Unplugged() bool { return read(d, &d.unplugged) }
func (d *Deck) Brightness() int { return read(d, &d.brightness) }

// Pictures counts the keys and strips that show one.
func (d *Deck) Pictures() (count int) {
	d.change(func() { count = len(d.files) })
	return count
}

func (d *Deck) Down(key int) { d.change(func() { d.report(key, 1) }) }
func (d *Deck) Up(key int)   { d.change(func() { d.report(key, 0) }) }

// Press is so short that no poll falls between its down and its up.
func (d *Deck) Press(key int) { d.change(func() { d.report(key, 1); d.report(key, 0) }) }

func (d *Deck) report(key int, state byte) {
	d.down[d.Model.Wire(key)] = state
	header := []byte{1, 0, byte(len(d.down)), 0}
	if d.Model.Protocol != hid.Modern {
		header = header[:1]
	}
	d.inputs = append(d.inputs, append(header, d.down...))
}

// Picture returns what a key or the strip shows, upright. It is black until one is written.
func (d *Deck) Picture(key int) image.Image {
	var file []byte
	shown := image.Image(image.Black)
	d.change(func() {
		file = d.files[key]
		if c, lit := d.colors[key]; lit {
			shown = image.NewUniform(c)
		}
	})
	if file == nil {
		return shown
	}
	decoded, _, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		panic(fmt.Errorf("key %d was sent a broken picture: %w", key, err))
	}
	picture := image.NewRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	for range 3 { // four of any transform make none
		picture = d.Model.Transform.Apply(picture)
	}
	return picture
}

func (d *Deck) Write(report []byte) (int, error) {
	key, last, err := d.take(report)
	if last && d.Written != nil {
		d.Written(key, time.Now())
	}
	return len(report), err
}

func (d *Deck) take(report []byte) (key int, last bool, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.lifetime == 0 {
		d.unplugged, d.partial, d.nextPage = true, nil, 0
		clear(d.files)
	}
	if d.unplugged {
		return 0, false, errUnplugged
	}
	d.lifetime--
	key, page, last, payload := d.parse(report)
	if page != d.nextPage {
		panic(fmt.Errorf("key %d was sent page %d in place of %d", key, page, d.nextPage))
	}
	d.partial, d.nextPage = append(d.partial, payload...), page+1
	if last {
		d.files[key], d.partial, d.nextPage = d.partial, nil, 0
	}
	return key, last, nil
}

func (d *Deck) parse(report []byte) (key, page int, last bool, payload []byte) {
	word := func(offset int) int { return int(binary.LittleEndian.Uint16(report[offset:])) }
	switch {
	case d.Model.Protocol == hid.Original:
		return d.Model.Wire(int(report[5]) - 1), word(2) - 1, report[4] == 1, report[16:][:7803]
	case d.Model.Protocol == hid.Mini:
		return int(report[5]) - 1, word(2), report[4] == 1, report[16:]
	case report[1] == 0x0c:
		return Strip, word(11), report[10] == 1, report[16:][:word(13)]
	case report[1] == 0x0b:
		return Strip, word(6), report[3] == 1, report[8:][:word(4)]
	}
	return int(report[2]), word(6), report[3] == 1, report[8:][:word(4)]
}

// whilePlugged runs do, or fails.
func (d *Deck) whilePlugged(do func() int) (int, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.unplugged {
		return 0, errUnplugged
	}
	return do(), nil
}

func (d *Deck) ReadTimeout(report []byte, _ int) (int, error) {
	return d.whilePlugged(func() (length int) {
		if len(d.inputs) > 0 {
			length, d.inputs = copy(report, d.inputs[0]), d.inputs[1:]
		}
		return length
	})
}

func (d *Deck) SendFeatureReport(report []byte) (int, error) {
	return d.whilePlugged(func() int {
		switch [2]byte(report) {
		case [2]byte{0x05, 0x55}:
			d.brightness = int(report[5])
		case [2]byte{0x03, 0x08}:
			d.brightness = int(report[2])
		case [2]byte{0x0b, 0x63}, [2]byte{0x03, 0x02}:
			clear(d.files)
		case [2]byte{0x03, 0x06}:
			d.colors[int(report[2])] = color.RGBA{report[3], report[4], report[5], 0xff}
		}
		return len(report)
	})
}

// GetFeatureReport answers with zeros, since the bus lists the serial.
func (d *Deck) GetFeatureReport(report []byte) (int, error) {
	return d.whilePlugged(func() int { return len(report) })
}

func (d *Deck) Close() error {
	d.change(func() { d.open = false })
	return nil
}
