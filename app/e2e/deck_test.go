package e2e

import (
	"context"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"foredeck/app/api"
	"foredeck/app/home"
	"foredeck/app/testkit"
	"foredeck/deck"
	"foredeck/deck/hid/hidtest"
)

// The keys of a deck of 15, on its overview.
const firstTaskKey, denyKey, allowKey = 0, 12, 14

// The colours of keys.
const amberKey, primedKey, blankKey = 0xffb224, 0x4a3610, 0x14171d

// driving runs the desktop app's deck driver on imitation decks. stop waits for it to end.
func driving(t *testing.T, w *testkit.Session, woke chan struct{}, decks ...*hidtest.Deck) (bus *hidtest.Bus, stop func()) {
	socket, err := home.Dir(w.Data).Socket()
	w.Check(err)
	bus = &hidtest.Bus{}
	for _, device := range decks {
		bus.Plug(device)
	}
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { deck.Drive(ctx, api.NewClient(socket, http.Header{api.SurfaceHeader: {"deck"}}), bus, woke) })
	stop = func() { cancel(); running.Wait() }
	t.Cleanup(stop)
	return bus, stop
}

// lights waits until a corner of a key has this colour, give or take JPEG's losses.
func lights(w *testkit.Session, device *hidtest.Deck, key, rgb int) {
	w.Eventually("the key has its colour", func() bool {
		r, g, b, _ := device.Picture(key).At(1, 1).RGBA()
		near := func(got uint32, want int) bool { return max(int(got>>8)-want&0xff, want&0xff-int(got>>8)) < 10 }
		return near(r, rgb>>16) && near(g, rgb>>8) && near(b, rgb)
	})
}

// pressUntil presses again and again, since a key ignores presses just after it has changed.
func pressUntil(w *testkit.Session, device *hidtest.Deck, key int, holds func() bool) {
	w.Eventually("the press has its effect", func() bool {
		if holds() {
			return true
		}
		device.Press(key)
		return false
	})
}

func decidedOnDeck(w *testkit.Session, task api.Task) bool {
	return slices.ContainsFunc(w.Log(task), func(event api.Event) bool { return event.Kind == "decision" && event.Source == "deck" })
}

func TestDeckAllowsACommand(t *testing.T) {
	w := testkit.NewWorld(t)
	mk2, mini := hidtest.New("original-mk2"), hidtest.New("mini")
	driving(t, w, nil, mk2, mini)
	lights(w, mk2, allowKey, blankKey)

	task, _ := asking(w, testkit.Bash("touch made.txt"))
	lights(w, mk2, firstTaskKey, amberKey)
	lights(w, mk2, allowKey, amberKey)
	lights(w, mini, 5, amberKey)
	pressUntil(w, mk2, allowKey, func() bool { return w.Exists("made.txt") })
	expect(t, "decided on the deck", decidedOnDeck(w, task), true)
	lights(w, mini, 5, blankKey)
}

func TestDeckDoesNotApproveAnAskThatReplacedAnother(t *testing.T) {
	w := testkit.NewWorld(t)
	mk2 := hidtest.New("original-mk2")
	var frozen sync.Mutex // while it is held, the deck takes no further picture
	var stuck atomic.Bool
	mk2.Written = func(int, time.Time) {
		if !frozen.TryLock() {
			stuck.Store(true)
			frozen.Lock()
		}
		frozen.Unlock()
	}
	driving(t, w, nil, mk2)
	task, first := asking(w, testkit.Bash("touch a.txt"), testkit.Bash("touch b.txt"))
	lights(w, mk2, allowKey, amberKey)

	func() {
		frozen.Lock()
		defer frozen.Unlock()
		w.Eventually("the task's clock ticks", stuck.Load)
		w.Must("allow", first.ID)
		w.Eventually("the first command has run", func() bool { return w.Exists("a.txt") })
		expect(t, "the next ask", w.Asks(1)[0].Detail, "touch b.txt")
		mk2.Press(allowKey)
	}()
	pressUntil(w, mk2, denyKey, func() bool { return decidedOnDeck(w, task) })
	w.Wait(task, api.Done+","+api.Idle)
	expect(t, "the second command ran", w.Exists("b.txt"), false)
}

func TestDeckNeedsALongPressForACarefulAsk(t *testing.T) {
	w := testkit.NewWorld(t)
	mk2 := hidtest.New("original-mk2")
	var ticks atomic.Int64
	mk2.Written = func(key int, _ time.Time) {
		if key == firstTaskKey {
			ticks.Add(1)
		}
	}
	driving(t, w, nil, mk2)
	_, ask := asking(w, testkit.Bash("rm README.md"))
	lights(w, mk2, allowKey, primedKey)

	start := ticks.Load()
	pressUntil(w, mk2, allowKey, func() bool { return ticks.Load() >= start+3 })
	expect(t, "pending after short presses", w.Asks(1)[0].ID, ask.ID)
	mk2.Down(allowKey)
	w.Eventually("the command has run", func() bool { return !w.Exists("README.md") })
}

func TestDeckRecoversAndLeavesNoStaleKeys(t *testing.T) {
	w := testkit.NewWorld(t)
	mk2, woke := hidtest.New("original"), make(chan struct{})
	bus, stop := driving(t, w, woke, mk2)
	whole := func() bool { return mk2.Pictures() == 15 }
	w.Eventually("the deck is drawn", whole)

	mk2.UnplugAfter(1) // of a picture's two reports
	asking(w, testkit.Bash("touch made.txt"))
	w.Eventually("the cable is out", mk2.Unplugged)
	bus.Plug(mk2)
	lights(w, mk2, allowKey, amberKey)

	mk2.Forget()
	woke <- struct{}{}
	w.Eventually("the deck is drawn after sleep", whole)

	w.Kill(w.Status().PID)
	w.Eventually("the deck is reset", func() bool { return mk2.Pictures() == 0 })
	w.Must("config", "set", api.DeckBrightness, "35") // which starts a backend
	w.Eventually("the deck follows the setting", func() bool { return mk2.Brightness() == 35 })
	pressUntil(w, mk2, allowKey, func() bool { return w.Exists("made.txt") })

	stop()
	expect(t, "pictures left on exit", mk2.Pictures(), 0)
}

func TestDeckThatWillNotOpenIsExplained(t *testing.T) {
	w := testkit.NewWorld(t)
	expect(t, "no decks", strings.TrimSpace(w.Must("--json", "deck", "ls")), "[]")
	plus := hidtest.New("plus")
	plus.SetTaken(true)
	driving(t, w, nil, plus)
	w.Eventually("the problem is listed", func() bool { return strings.Contains(w.Must("deck", "ls"), "nother program holds") })
	expect(t, "the doctor names it", strings.Contains(w.Must("doctor"), "Stream Deck + SN-plus will not open"), true)
	plus.SetTaken(false)
	w.Eventually("the deck is connected", func() bool { return strings.Contains(w.Must("deck", "ls"), "connected") })
}

func TestDeckRender(t *testing.T) {
	w := testkit.NewWorld(t)
	w.Must("deck", "render", "--model", "xl", "-o", "deck.png")
	file, err := os.Open(filepath.Join(w.Project, "deck.png"))
	w.Check(err)
	defer file.Close()
	picture, err := png.DecodeConfig(file)
	w.Check(err)
	expect(t, "room for 8 by 4 keys", picture.Width > 8*96 && picture.Height > 4*96, true)
	w.Refused(2, "the models are original,", "deck", "render", "--model", "huge", "-o", "deck.png")
	w.Refused(1, "no such file or directory", "deck", "render", "-o", "missing/deck.png")
}

func TestVirtualDeckAnswersAQuestion(t *testing.T) {
	w := testkit.NewWorld(t)
	client, err := w.Client()
	w.Check(err)
	if _, err := client.VirtualDeck(t.Context(), "huge"); err == nil || !strings.Contains(err.Error(), "no deck model") {
		t.Errorf("an unknown model gave %v", err)
	}
	task, _ := asking(w, testkit.AskUser(testkit.Question("Which database?", false, "Postgres", "SQLite")))
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	page, err := client.VirtualDeck(ctx, "plus")
	w.Check(err)
	defer page.Close()

	var keys sync.Map // by label
	go func() {
		for frame, err := page.Next(ctx); err == nil; frame, err = page.Next(ctx) {
			for _, picture := range frame.Keys {
				keys.Store(picture.Label, picture.Index)
			}
			_ = page.Send(ctx, api.DeckInput{Type: "drawn"}) // the next read fails too
		}
	}()
	w.Eventually("the model hears the choice", func() bool {
		for _, label := range []string{"SQLite", "Answer…"} {
			if index, shown := keys.Load(label); shown {
				w.Check(page.Send(ctx, api.DeckInput{Type: "down", Index: index.(int)}))
				w.Check(page.Send(ctx, api.DeckInput{Type: "up", Index: index.(int)}))
				break
			}
		}
		return decidedOnDeck(w, task)
	})
	w.Hears(`"Which database?"="SQLite"`)
}
