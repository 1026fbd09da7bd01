package deck

import (
	"testing"
	"testing/synctest"
	"time"

	"foredeck/deck/hid"
	"foredeck/deck/hid/hidtest"
)

// slowDeck runs a panel on a device, under synctest's clock.
type slowDeck struct {
	*rig
	fake    *hidtest.Deck
	plugged *plugged
}

func newSlowDeck(r *rig) slowDeck {
	fake := hidtest.New(r.model.ID)
	r.panel = newPanel(r.painter, r.world, time.Now())
	d := slowDeck{r, fake, &plugged{device: hid.NewDevice(r.model, fake), panel: r.panel, polled: time.Now()}}
	d.run(2 * settleTime)
	return d
}

func (d slowDeck) run(duration time.Duration) {
	for end := time.Now().Add(duration); time.Now().Before(end); time.Sleep(pollEvery) {
		if err := d.plugged.serve(func(o order) { d.note(&o) }); err != nil {
			d.t.Fatalf("%v", err)
		}
	}
}

func TestAPressThatWaitedInTheQueueIsNotForTheNewAsk(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newSlowDeck(newRig(t, mk2, team(), command("a", "ls")))
		allow := d.find("Allow")
		d.fake.Written = func(int, time.Time) { d.fake.Press(allow) }
		d.world.apply(asksUpdate(command("b", "pwd")))
		d.due = time.Time{}
		d.run(pollEvery)
		d.fake.Written = nil
		time.Sleep(5 * settleTime) // the thread is busy with another deck
		d.run(settleTime)
		d.ordered()

		d.fake.Press(allow)
		d.run(pollEvery)
		d.ordered("allow b")
	})
}

func TestAStallDoesNotMakeAPressLong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newSlowDeck(newRig(t, mk2, team(), careful("a", "rm x")))
		allow := d.find("Hold to allow")
		time.Sleep(2 * holdTime)
		d.fake.Down(allow)
		d.run(holdTime / 4)
		d.fake.Up(allow)
		time.Sleep(2 * holdTime)
		d.run(holdTime)
		d.ordered()

		d.fake.Down(allow)
		d.run(holdTime + 2*gaugeStep)
		d.ordered("allow a")
	})
}
