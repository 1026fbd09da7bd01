package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"foredeck/deck"
	"foredeck/deck/hid/hidtest"
)

const (
	deckAsks     = 100
	deckRepaints = 100
	// deckSettle outlasts the time for which a key ignores presses after it has changed.
	deckSettle = 450 * time.Millisecond
)

func measureDeck(r *run) {
	world, client := r.world()
	agents := r.standIns(world, client)
	relay := filepath.Join(world.Bin, "foredeck-hook")

	// Keys are written in order and Allow is the last, so its last report ends every change that has it.
	xl, bus, allowWritten := hidtest.New("xl"), &hidtest.Bus{}, make(chan time.Time, 1)
	allow := xl.Model.Keys() - 1
	xl.Written = func(key int, at time.Time) {
		if key == allow {
			select {
			case allowWritten <- at:
			default:
			}
		}
	}
	bus.Plug(xl)
	ctx, stop := context.WithCancel(r.ctx)
	defer stop()
	woke := make(chan struct{}, 1)
	go deck.Drive(ctx, client, bus, woke)
	await(r, "the deck is drawn", allowWritten)

	r.logf("%d asks, each allowed with a press", deckAsks)
	var toKeys, toReply, repaints samples
	for n := range deckAsks {
		var held Outcome
		payload := strings.Replace(hookPayload("PermissionRequest", n), `"cwd":"/"`, fmt.Sprintf(`"cwd":%q`, world.Project), 1)
		wait := agents[n%len(agents)].begin("Run", Command{[]string{relay, "--hold"}, payload}, &held)
		lit := await(r, "Allow lights", allowWritten)
		r.sleep(deckSettle + time.Duration(n)*100*time.Microsecond) // at every point between two polls
		pressed := time.Now()
		xl.Press(allow)
		if wait(); !strings.Contains(held.Output, `"allow"`) {
			check(fmt.Errorf("the hook printed %q", held.Output))
		}
		toKeys, toReply = append(toKeys, ms(lit.Sub(held.Started))), append(toReply, ms(held.Ended.Sub(pressed)))
		await(r, "Allow goes out", allowWritten)
	}
	for range deckRepaints {
		start := time.Now()
		woke <- struct{}{}
		repaints = append(repaints, ms(await(r, "the deck is drawn again", allowWritten).Sub(start)))
	}
	r.report(
		row{measure: "Hook to the ask's last HID byte, p95", unit: "ms", ours: toKeys.percentile(95), target: under(30)},
		row{measure: "Press to the hook's reply, p95", unit: "ms", ours: toReply.percentile(95), target: under(20)},
		row{measure: "All 32 keys drawn, encoded and written, median", unit: "ms", ours: repaints.median(), target: under(25)},
	)
}
