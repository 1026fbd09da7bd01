package hid

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"io"
)

// Bus is the USB devices of a machine. It and its handles must be used from one OS thread.
type Bus interface {
	// List returns the devices of Vendor.
	List() ([]Info, error)
	Open(Info) (Handle, error)
}

// Info names a device on a bus. The path changes when it is plugged in again; the serial does not.
type Info struct {
	Path, Serial string
	Product      uint16
}

// Handle is an open device. Every report starts with its id.
type Handle interface {
	io.WriteCloser
	// ReadTimeout returns 0 when no report came in time.
	ReadTimeout(report []byte, milliseconds int) (int, error)
	SendFeatureReport(report []byte) (int, error)
	GetFeatureReport(report []byte) (int, error)
}

// Device is an open deck. After any error it should be closed and opened again.
type Device struct {
	Model
	handle     Handle
	keys, dial uint64 // one bit for each that is down
	input      [512]byte
}

// NewDevice takes over a handle.
func NewDevice(model Model, handle Handle) *Device { return &Device{Model: model, handle: handle} }

func (d *Device) Close() error { return d.handle.Close() }

// SetKey shows an opaque picture of KeySize pixels each way.
func (d *Device) SetKey(key int, picture *image.RGBA) error {
	file, err := d.encode(picture)
	if err != nil {
		return err
	}
	return d.writeKey(key, file)
}

// SetStrip shows an opaque picture of the strip's size.
func (d *Device) SetStrip(picture *image.RGBA) error {
	file, err := d.encode(picture)
	if err != nil {
		return err
	}
	return d.writeStrip(picture.Rect, file)
}

// chunk is the part of a file that one report carries.
type chunk struct {
	page, length int
	last         byte
}

func (d *Device) writeKey(key int, file []byte) error {
	wire := byte(d.Wire(key))
	switch d.Protocol {
	case Original:
		return d.write(file, 8191, 16, 7803, func(c chunk) []byte { return []byte{2, 1, byte(c.page + 1), 0, c.last, wire + 1} })
	case Mini:
		return d.write(file, 1024, 16, 1008, func(c chunk) []byte { return []byte{2, 1, byte(c.page), 0, c.last, wire + 1} })
	}
	return d.write(file, 1024, 8, 1016, func(c chunk) []byte { return words([]byte{2, 0x07, wire, c.last}, c.length, c.page) })
}

func (d *Device) writeStrip(area image.Rectangle, file []byte) error {
	if d.Dials == 0 { // the Neo's bar, which is always written whole
		return d.write(file, 1024, 8, 1016, func(c chunk) []byte { return words([]byte{2, 0x0b, 0, c.last}, c.length, c.page) })
	}
	return d.write(file, 1024, 16, 1008, func(c chunk) []byte {
		header := words([]byte{2, 0x0c}, area.Min.X, area.Min.Y, area.Dx(), area.Dy())
		return words(append(header, c.last), c.page, c.length)
	})
}

func words(header []byte, values ...int) []byte {
	for _, value := range values {
		header = binary.LittleEndian.AppendUint16(header, uint16(value))
	}
	return header
}

func (d *Device) write(file []byte, reportSize, headerSize, chunkSize int, header func(chunk) []byte) error {
	report := make([]byte, reportSize)
	for page := 0; len(file) > 0; page++ {
		c := chunk{page: page, length: min(chunkSize, len(file))}
		if c.length == len(file) {
			c.last = 1
		}
		clear(report)
		copy(report, header(c))
		copy(report[headerSize:], file[:c.length])
		if written, err := d.handle.Write(report); err != nil {
			return err
		} else if written < reportSize {
			return io.ErrShortWrite
		}
		file = file[c.length:]
	}
	return nil
}

// SetColor lights a touch key.
func (d *Device) SetColor(key int, c color.RGBA) error {
	_, err := d.handle.SendFeatureReport([]byte{3, 6, byte(key), c.R, c.G, c.B})
	return err
}

// SetBrightness takes 0 to 100.
func (d *Device) SetBrightness(percent int) error {
	return d.command([]byte{5, 0x55, 0xaa, 0xd1, 1, byte(percent)}, []byte{3, 8, byte(percent)})
}

// Reset replaces every picture with the maker's logo.
func (d *Device) Reset() error { return d.command([]byte{0x0b, 0x63}, []byte{3, 2}) }

func (d *Device) command(early, modern []byte) error {
	if !d.HasDisplay() {
		return nil
	}
	command, report := early, make([]byte, 17)
	if d.Protocol == Modern {
		command, report = modern, make([]byte, 32)
	}
	copy(report, command)
	_, err := d.handle.SendFeatureReport(report)
	return err
}

// Serial asks the deck for its serial number, which a bus does not always list.
func (d *Device) Serial() (string, error) {
	if d.Protocol == Modern {
		return d.text(6, 2)
	}
	return d.text(3, 5)
}

// Firmware asks the deck for its version.
func (d *Device) Firmware() (string, error) {
	if d.Protocol == Modern {
		return d.text(5, 6)
	}
	return d.text(4, 5)
}

func (d *Device) text(id byte, offset int) (string, error) {
	report := append([]byte{id}, make([]byte, 31)...)
	length, err := d.handle.GetFeatureReport(report)
	if err != nil && d.Protocol != Modern { // some early decks take only their own report's length
		length, err = d.handle.GetFeatureReport(report[:17])
	}
	if err != nil {
		return "", err
	}
	if d.Protocol == Modern {
		length = min(length, int(report[1])+2)
	}
	text := report[offset:max(offset, length)]
	if end := bytes.IndexFunc(text, func(r rune) bool { return r < ' ' || r > '~' }); end >= 0 {
		text = text[:end]
	}
	return string(text), nil
}
