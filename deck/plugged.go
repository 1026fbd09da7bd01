package deck

import (
	"time"

	"foredeck/app/api"
	"foredeck/deck/hid"
)

// plugged joins a panel to an open device.
type plugged struct {
	path     string
	identity api.Deck
	device   *hid.Device
	panel    *panel
	polled   time.Time
}

// serve reads what was pressed, then writes what has changed.
func (d *plugged) serve(send func(order)) error {
	// Reports carry no time. One that waited while pictures were written must not pass for a
	// press on those pictures, so each is dated as early as it could have been made.
	earliest := d.polled
	d.polled = time.Now()
	events, err := d.device.Poll()
	if err != nil {
		return err
	}
	for _, event := range events {
		if order := d.panel.input(event, earliest); order != nil {
			send(*order)
		}
	}
	if d.polled.Before(d.panel.due) {
		return nil
	}
	// The time of the poll is the last at which a held key was known to be down.
	changed, held := d.panel.next(d.polled)
	if held != nil {
		send(*held)
	}
	if err := d.write(changed); err != nil {
		return err
	}
	d.panel.drawn(time.Now())
	return nil
}

func (d *plugged) write(changed change) (err error) {
	frame := d.panel.frame
	// The strip and then the keys in order, so that Allow lights only after the request.
	if changed.strip {
		if err := d.device.SetStrip(d.panel.strip(frame.strip)); err != nil {
			return err
		}
	}
	for _, i := range changed.keys {
		if i < d.device.Keys() {
			err = d.device.SetKey(i, d.panel.button(i, frame.keys[i].face))
		} else {
			err = d.device.SetColor(i, frame.keys[i].tone.palette().fill)
		}
		if err != nil {
			return err
		}
	}
	if changed.light {
		return d.device.SetBrightness(frame.brightness)
	}
	return nil
}

// close leaves no stale Allow behind. Its errors only say that the deck has gone.
func (d *plugged) close() {
	for i := d.device.Keys(); i < d.device.Buttons(); i++ {
		_ = d.device.SetColor(i, unlit.palette().fill)
	}
	_ = d.device.Reset()
	_ = d.device.Close()
}
