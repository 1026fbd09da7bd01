package deck

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"foredeck/app/api"
	"foredeck/deck/hid"
)

// page is the far end of a virtual deck, and its backend.
type page struct {
	Backend
	updates  chan api.Update
	inputs   chan api.DeckInput
	frames   chan api.DeckFrame
	answered chan string
}

func (p page) Answer(_ context.Context, ask string, _ api.Answer) (api.Ask, error) {
	p.answered <- ask
	return api.Ask{}, nil
}

func (p page) send(frame api.DeckFrame) error {
	p.frames <- frame
	return nil
}

const miniAllow = 5

func openPage(t *testing.T, ask api.Ask) page {
	p := page{nil, make(chan api.Update), make(chan api.DeckInput), make(chan api.DeckFrame, 1), make(chan string, 9)}
	model, _ := hid.ByID("mini")
	go func() { _ = Virtual{model, p, p.updates, p.inputs, p.send}.Run(t.Context()) }()
	p.updates <- asksUpdate(ask)
	p.draw(settleTime)
	return p
}

// draw keeps up with the frames for a while.
func (p page) draw(duration time.Duration) {
	for end := time.After(duration); ; {
		select {
		case <-p.frames:
			p.inputs <- api.DeckInput{Type: "drawn"}
		case <-end:
			return
		}
	}
}

func (p page) down(key int) { p.inputs <- api.DeckInput{Type: "down", Index: key} }

func (p page) hasAnswered(t *testing.T, want int) {
	t.Helper()
	if synctest.Wait(); len(p.answered) != want {
		t.Fatalf("%d asks were answered, want %d", len(p.answered), want)
	}
}

func TestAVirtualPressIsBoundToWhatThePageHasDrawn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := openPage(t, command("a", "ls"))
		p.updates <- asksUpdate(command("b", "pwd"))
		time.Sleep(time.Minute)
		p.down(miniAllow)
		p.down(-1)
		p.down(99)
		p.hasAnswered(t, 0)

		p.draw(settleTime)
		p.down(miniAllow)
		if got := <-p.answered; got != "b" {
			t.Errorf("the press answered %s", got)
		}
	})
}

func TestAStalledPageDoesNotMakeAPressLong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := openPage(t, careful("a", "rm x"))
		p.down(miniAllow)
		time.Sleep(2 * holdTime)
		p.draw(2 * holdTime)
		p.hasAnswered(t, 0)

		p.down(miniAllow)
		p.draw(holdTime + gaugeStep)
		p.hasAnswered(t, 1)
	})
}
