package deck

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"time"

	"foredeck/app/api"
	"foredeck/deck/hid"
)

// screenZoom makes pictures sharp on a dense screen.
const screenZoom = 2

// Virtual is a deck that a web page draws.
type Virtual struct {
	Model   hid.Model
	Backend Backend
	Updates <-chan api.Update // a watch stream, from its start
	Inputs  <-chan api.DeckInput
	Send    func(api.DeckFrame) error
}

// Run serves the page until ctx ends or a frame cannot be sent.
func (v Virtual) Run(ctx context.Context) error {
	var w world
	select {
	case <-ctx.Done():
		return ctx.Err()
	case update := <-v.Updates:
		w.start(update)
	}
	p := newPanel(newPainter(v.Model, screenZoom), &w, time.Now())
	carryOut := func(o *order) {
		if o != nil && !o.send(ctx, v.Backend) {
			p.refuse(*o, time.Now())
		}
	}
	drawing := false // the page has a frame that it has yet to draw
	var sent time.Time
	for {
		var due <-chan time.Time
		if !drawing {
			changed, held := p.next(time.Now())
			carryOut(held)
			if drawing, sent = !changed.none(), time.Now(); !drawing {
				p.drawn(time.Now())
				due = time.After(time.Until(p.due))
			} else if err := v.Send(p.message(changed)); err != nil {
				return err
			}
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-due:
		case update := <-v.Updates:
			w.apply(update)
		case input := <-v.Inputs:
			if input.Type == "drawn" {
				if drawing = false; time.Since(sent) > settleTime {
					p.hold = nil // a page that has stalled may owe us the key's release
				}
				p.drawn(time.Now())
			} else if event, known := eventOf(input); known {
				carryOut(p.input(event, time.Now()))
			}
		}
	}
}

func eventOf(input api.DeckInput) (hid.Event, bool) {
	kind, known := map[string]hid.EventKind{"down": hid.KeyDown, "up": hid.KeyUp, "turn": hid.DialTurn, "push": hid.DialDown, "tap": hid.Tap}[input.Type]
	return hid.Event{Kind: kind, Index: input.Index, Steps: input.Steps}, known
}

func (p *panel) message(changed change) api.DeckFrame {
	message := api.DeckFrame{Model: describe(p.model), Keys: []api.DeckPicture{}, Dimmed: p.frame.dimmed}
	for _, i := range changed.keys {
		f := p.frame.keys[i].face
		message.Keys = append(message.Keys, api.DeckPicture{Index: i, PNG: encodePNG(p.button(i, f)), Label: f.words()})
	}
	if changed.strip {
		message.Strip = &api.DeckPicture{PNG: encodePNG(p.strip(p.frame.strip)), Label: p.frame.strip.words()}
	}
	return message
}

func encodePNG(picture image.Image) []byte {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	_ = encoder.Encode(&file, picture) // fails only on an empty picture or a failing writer
	return file.Bytes()
}
