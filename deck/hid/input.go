package hid

import (
	"encoding/binary"
	"image"
)

// EventKind says what a hand did.
type EventKind int

const (
	KeyDown EventKind = iota
	KeyUp
	DialDown
	DialUp
	DialTurn
	Tap
	LongTap
	Swipe
)

// Event is one input.
type Event struct {
	Kind   EventKind
	Index  int         // of the key or dial
	Steps  int         // of a turn; clockwise is above 0
	At, To image.Point // on the strip; To ends a swipe
}

// Poll returns every input that has arrived, without waiting.
func (d *Device) Poll() (events []Event, err error) {
	for {
		length, err := d.handle.ReadTimeout(d.input[:], 0)
		if err != nil || length == 0 {
			return events, err
		}
		events = append(events, d.decode(d.input[:length])...)
	}
}

// decode ignores a report that is short or of an unknown type.
func (d *Device) decode(report []byte) []Event {
	if len(report) < 5 || report[0] != 1 {
		return nil
	}
	if d.Protocol != Modern {
		return d.keyEvents(report[1:])
	}
	switch kind, payload := report[1], report[4:]; {
	case kind == 0:
		return d.keyEvents(payload)
	case kind == 2 && d.Dials > 0:
		return touchEvents(payload)
	case kind == 3 && len(payload) > d.Dials:
		return d.dialEvents(payload[0], payload[1:][:d.Dials])
	}
	return nil
}

func (d *Device) keyEvents(states []byte) []Event {
	if len(states) < d.Buttons() {
		return nil
	}
	events := edges(&d.keys, states[:d.Buttons()], KeyDown, KeyUp)
	for i := range events {
		events[i].Index = d.Wire(events[i].Index)
	}
	return events
}

func (d *Device) dialEvents(kind byte, dials []byte) (events []Event) {
	if kind == 0 {
		return edges(&d.dial, dials, DialDown, DialUp)
	}
	for i, steps := range dials {
		if kind == 1 && steps != 0 {
			events = append(events, Event{Kind: DialTurn, Index: i, Steps: int(int8(steps))})
		}
	}
	return events
}

// edges finds presses and releases, since a report only holds what is down now.
func edges(held *uint64, states []byte, down, up EventKind) (events []Event) {
	for i, state := range states {
		switch was := *held>>i&1 == 1; {
		case state != 0 && !was:
			events = append(events, Event{Kind: down, Index: i})
		case state == 0 && was:
			events = append(events, Event{Kind: up, Index: i})
		default:
			continue
		}
		*held ^= 1 << i
	}
	return events
}

func touchEvents(payload []byte) []Event {
	point := func(offset int) image.Point {
		return image.Pt(int(binary.LittleEndian.Uint16(payload[offset:])), int(binary.LittleEndian.Uint16(payload[offset+2:])))
	}
	switch kind := payload[0]; {
	case kind == 1 && len(payload) >= 6:
		return []Event{{Kind: Tap, At: point(2)}}
	case kind == 2 && len(payload) >= 6:
		return []Event{{Kind: LongTap, At: point(2)}}
	case kind == 3 && len(payload) >= 10:
		return []Event{{Kind: Swipe, At: point(2), To: point(6)}}
	}
	return nil
}
