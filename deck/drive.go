package deck

import (
	"context"
	"log/slog"
	"runtime"
	"slices"
	"sync"
	"time"

	"foredeck/app/api"
	"foredeck/deck/hid"
	"foredeck/deck/typeset"
)

const (
	// hidapi tells nobody of a press or of a new device, so both are polled.
	pollEvery    = 8 * time.Millisecond
	dimPollEvery = 100 * time.Millisecond
	scanEvery    = time.Second
)

// Drive runs every deck on the bus until ctx ends, and resets them before it returns. While the
// backend is unreachable they are reset too, and it reconnects by itself. The client's surface
// should be "deck". A value on woke, which may be nil, says that the machine has slept.
//
// Call it once in a process: on macOS the bus stays bound to the thread that first used it.
func Drive(ctx context.Context, client *api.Client, bus hid.Bus, woke <-chan struct{}) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	d := &driver{client: client, bus: bus, set: typeset.New(), refusals: make(chan refusal)}
	defer d.helpers.Wait()
	defer d.release()
	news := make(chan api.News)
	d.helpers.Go(func() { client.Follow(ctx, news) })

	timer := time.NewTimer(0)
	for {
		select {
		case <-ctx.Done():
			return
		case latest := <-news:
			d.hear(latest)
		case <-woke: // a deck may have lost its pictures without any error
			d.release()
		case r := <-d.refusals:
			r.panel.refuse(r.order, time.Now())
		case <-timer.C:
		}
		if d.watch != nil {
			timer.Reset(d.work(ctx))
		}
	}
}

func deliver[T any](ctx context.Context, to chan<- T, value T) {
	select {
	case to <- value:
	case <-ctx.Done():
	}
}

// driver is the state of the one goroutine that touches the bus.
type driver struct {
	client   *api.Client
	bus      hid.Bus
	set      *typeset.Setter
	helpers  sync.WaitGroup
	refusals chan refusal

	watch    *api.Watch // nil while the backend is unreachable
	world    world
	decks    []*plugged
	scanned  time.Time
	reported []api.Deck
}

type refusal struct {
	panel *panel
	order order
}

func (d *driver) hear(latest api.News) {
	switch {
	case latest.Watch == nil:
		d.release()
		d.reported = nil
	case d.watch == nil:
		d.world.start(latest.Update)
	default:
		d.world.apply(latest.Update)
	}
	d.watch = latest.Watch
	for _, deck := range d.decks {
		deck.panel.due = time.Time{}
	}
}

// release resets and closes every deck. The next scan opens them afresh.
func (d *driver) release() {
	for _, deck := range d.decks {
		deck.close()
	}
	d.decks, d.scanned = nil, time.Time{}
}

// work serves each deck once, and returns how soon to do so again.
func (d *driver) work(ctx context.Context) time.Duration {
	if time.Since(d.scanned) >= scanEvery {
		d.scan(ctx)
	}
	wait := scanEvery
	d.decks = slices.DeleteFunc(d.decks, func(deck *plugged) bool {
		err := deck.serve(func(o order) { d.send(ctx, deck.panel, o) })
		switch {
		case err != nil:
			slog.Info("lost a deck", "model", deck.device.Name, "error", err)
			deck.close()
		case deck.panel.frame.dimmed:
			wait = min(wait, dimPollEvery)
		default:
			wait = pollEvery
		}
		return err != nil
	})
	return wait
}

// send does not wait, so that a slow backend cannot freeze the keys.
func (d *driver) send(ctx context.Context, from *panel, o order) {
	d.helpers.Go(func() {
		if !o.send(ctx, d.client) {
			deliver(ctx, d.refusals, refusal{from, o})
		}
	})
}

// scan opens the decks that are new, and tells the backend which there are.
func (d *driver) scan(ctx context.Context) {
	d.scanned = time.Now()
	infos, err := d.bus.List()
	if err != nil {
		slog.Warn("list the USB devices", "error", err)
		return
	}
	var found []api.Deck
	for _, info := range slices.Compact(infos) { // macOS lists a device once for each of its uses
		if model, known := hid.ByProduct(info.Product); known {
			found = append(found, d.adopt(model, info))
		}
	}
	if !slices.Equal(found, d.reported) && d.watch.Look(ctx, api.Presence{Decks: found}) == nil {
		d.reported = found
	}
}

func (d *driver) adopt(model hid.Model, info hid.Info) api.Deck {
	for _, deck := range d.decks {
		if deck.path == info.Path {
			return deck.identity
		}
	}
	identity := api.Deck{Serial: info.Serial, Model: model.Name}
	handle, err := d.bus.Open(info)
	if err != nil {
		identity.Problem = whyClosed()
		return identity
	}
	device, now := hid.NewDevice(model, handle), time.Now()
	if identity.Serial == "" {
		identity.Serial, _ = device.Serial() // a deck works without one
	}
	d.decks = append(d.decks, &plugged{info.Path, identity, device, newPanel(painter{model, d.set, 1}, &d.world, now), now})
	return identity
}

// whyClosed gives the usual cause, since hidapi gives none.
func whyClosed() string {
	if runtime.GOOS == "darwin" {
		return "Another program holds this deck. Quit Elgato's Stream Deck app, and Foredeck will take it over."
	}
	return "Foredeck may not open this deck, or another program holds it. " +
		"Copy 70-foredeck-deck.rules to /etc/udev/rules.d, then plug the deck in again."
}
