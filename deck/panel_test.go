package deck

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"foredeck/app/api"
	"foredeck/deck/hid"
)

const mk2 = "original-mk2"

func TestOnePressAnswers(t *testing.T) {
	eachDisplay(t, func(t *testing.T, id string) {
		r := newRig(t, id, team(), command("a", "npm test"), command("b", "ls"))
		r.tap("Allow", "Deny")
		r.ordered("allow a", "deny a")
		r.tap("Fix login", "‹ Back")
		r.holdFor(r.model.Keys()-r.model.Columns, 0) // the way to the next ask
		r.tap("Allow")
		r.ordered("allow b")
	})
}

func TestAnAskReplacedUnderTheFingerIsNotApproved(t *testing.T) {
	r := newRig(t, mk2, team(), command("a", "ls"), command("b", "ls"))
	allow := r.find("Allow")

	r.world.apply(asksUpdate(command("b", "ls")))
	r.note(r.input(hid.Event{Index: allow}, r.now))
	r.ordered("allow a") // which the backend refuses

	r.next(r.now)
	r.now = r.now.Add(time.Minute) // the pictures are slow to arrive
	r.note(r.input(hid.Event{Index: allow}, r.now))
	r.drawn(r.now)
	r.wait(settleTime - time.Millisecond)
	r.down(allow)
	r.ordered()

	r.wait(time.Millisecond)
	r.down(allow)
	r.down(allow) // a bounce
	r.ordered("allow b")
}

func TestACarefulAskTakesALongPress(t *testing.T) {
	eachDisplay(t, func(t *testing.T, id string) {
		r := newRig(t, id, team(), careful("a", "git push -f"))
		allow := r.find("Hold to allow")
		r.holdFor(allow, holdTime-time.Millisecond)
		r.wait(holdTime)
		r.ordered()

		r.down(allow)
		if r.wait(holdTime / 2); r.frame.keys[allow].gauge != 0.5 {
			t.Errorf("half way, the gauge is at %v", r.frame.keys[allow].gauge)
		}
		r.wait(holdTime / 2)
		r.wait(2 * holdTime)
		r.ordered("allow a")
	})
}

func TestALongPressEndsWithItsAsk(t *testing.T) {
	r := newRig(t, mk2, team(), careful("a", "rm x"), careful("b", "rm x"))
	r.down(r.find("Hold to allow"))
	r.wait(holdTime / 2)
	r.pending(careful("b", "rm x"))
	r.wait(holdTime)
	r.wait(holdTime)
	r.ordered()
}

func TestAlwaysShowsItsRuleAndTakesALongPress(t *testing.T) {
	r := newRig(t, mk2, team(), withRule(command("a", "npm test"), "Bash(npm test *)"))
	r.tap("Always Bash(npm test *) hold")
	r.ordered()
	r.holdFor(r.find("Always"), holdTime)
	r.ordered("always a")

	r = newRig(t, mk2, team(), withRule(command("a", "npm test"), endless))
	r.holdFor(r.find("Always"), holdTime)
	r.ordered("show login a")
}

func TestThePressThatWakesADeckDoesNothingElse(t *testing.T) {
	r := newRig(t, mk2, team(), command("a", "ls"))
	if r.wait(r.world.dimAfter); r.frame.brightness != dimBrightness {
		t.Fatalf("an idle deck has brightness %d", r.frame.brightness)
	}
	r.tap("Allow")
	r.ordered()
	if r.frame.brightness != 70 {
		t.Errorf("a woken deck has brightness %d", r.frame.brightness)
	}
	r.tap("Allow")
	r.ordered("allow a")
}

func TestAnAskWakesADeck(t *testing.T) {
	r := newRig(t, mk2, team(), command("a", "ls"))
	r.wait(r.world.dimAfter)
	if r.pending(command("a", "ls"), command("b", "pwd")); r.frame.dimmed {
		t.Error("the deck stayed dim")
	}
	r.tap("Allow") // by a finger that was on its way to wake it
	r.ordered()
}

func TestOnlyChangedKeysAreWritten(t *testing.T) {
	r := newRig(t, "xl", crowd(5))
	if changed := r.wait(5 * time.Second); !changed.none() {
		t.Errorf("with no news, %+v changed", changed)
	}
	changed := r.update(api.Update{Tasks: []api.Task{{ID: "t3", Title: "Task 03", State: api.Done}}})
	if !slices.Equal(changed.keys, []int{3}) || changed.light {
		t.Errorf("for one task, %+v changed", changed)
	}
}

func TestARefusalShowsOnItsKey(t *testing.T) {
	r := newRig(t, mk2, team())
	r.tap("Rate limiter", "Stop")
	stop := r.find("Stop")
	r.refuse(r.orders[0], r.now)
	r.ordered("interrupt limit")
	if r.wait(0); r.index("Refused") != stop {
		t.Errorf("the deck shows %q", r.labels())
	}
	r.wait(noticeTime)
	r.find("Stop")
}

func TestARefusedChoiceShowsOnItsKey(t *testing.T) {
	r := newRig(t, mk2, team(), questions(database))
	r.tap("Answer…")
	pressed := r.find("SQLite")
	r.tap("SQLite")
	r.refuse(r.orders[0], r.now)
	if r.wait(0); r.index("Refused") != pressed {
		t.Errorf("the deck shows %q", r.labels())
	}
}

func TestDialsAndTheStripMoveButNeverAnswer(t *testing.T) {
	r := newRig(t, "plus", team(), command("a", "ls"), command("b", "pwd"), command("c", "date"))
	r.send(hid.Event{Kind: hid.DialTurn, Steps: -1})
	if got := r.frame.strip.words(); got != "Fix login redirect · Wants to run a command date 3 of 3" {
		t.Errorf("the strip shows %q", got)
	}
	r.tap("Allow") // too soon
	r.send(hid.Event{Kind: hid.Tap})
	r.ordered("show login c")
	r.send(hid.Event{Kind: hid.DialDown})
	r.find("‹ Back")
	r.ordered()
}

func TestAPedalActsOnlyOnTheAskOnShow(t *testing.T) {
	const left, middle, right = 0, 1, 2
	r := newRig(t, "pedal", team(), command("a", "ls"), careful("b", "rm x"), questions(database))
	r.wait(time.Hour) // it cannot dim
	all := func() {
		for _, pedal := range []int{left, middle, right} {
			r.holdFor(pedal, 0)
		}
	}
	all()
	r.ordered("show login a", "show login a", "show login a")
	r.onShow("a")
	all()
	r.ordered("deny a", "show login b", "allow a")
	r.onShow("a", "b")
	all()
	r.ordered("show login a", "show login a", "show login a")
	r.onShow("q")
	all()
	r.ordered("deny q", "show login a", "show cart q")
	r.onShow("b")
	r.holdFor(right, 0)
	r.ordered()
	r.holdFor(right, holdTime)
	r.ordered("allow b")
}

// Whatever is pressed and whenever asks change, an approval is for a request that the deck
// has been showing whole, and a careful one has been held.
func TestApprovalsAreForWhatWasShown(t *testing.T) {
	pool := []api.Ask{command("a", "echo aaa"), command("b", "echo bbb"), careful("c", "rm ccc"), command("l", endless), questions(database, checks), dialog}
	rapid.Check(t, func(t *rapid.T) {
		r := newRig(t, rapid.SampledFrom([]string{"mini", "neo", "plus", mk2, "plus-xl"}).Draw(t, "model"), team())
		shownSince, downSince := map[string]time.Time{}, map[int]time.Time{}
		for range 60 {
			key := r.model.Buttons() - 1 - rapid.IntRange(0, r.model.Buttons()-1).Draw(t, "key")
			switch rapid.IntRange(0, 5).Draw(t, "step") {
			case 0:
				r.pending(rapid.SliceOfDistinct(rapid.SampledFrom(pool), func(ask api.Ask) string { return ask.ID }).Draw(t, "asks")...)
			case 1:
				r.up(key)
				delete(downSince, key)
			case 2, 3:
				downSince[key] = r.now
				r.down(key)
			default:
				r.wait(time.Duration(rapid.IntRange(0, 9).Draw(t, "tenths")) * 100 * time.Millisecond)
			}
			for _, o := range r.orders {
				since, shown := shownSince[o.ask]
				held := slices.ContainsFunc(slices.Collect(maps.Values(downSince)), func(at time.Time) bool { return r.now.Sub(at) >= holdTime })
				if o.decision == api.Allow && (!shown || r.now.Sub(since) < settleTime || o.ask == "c" && !held) {
					t.Fatalf("allowed %s while showing %q", o.ask, r.labels())
				}
			}
			r.orders = nil
			for _, ask := range pool[:3] {
				if _, already := shownSince[ask.ID]; !strings.Contains(fmt.Sprint(r.labels(), r.frame.strip.words()), ask.Detail) {
					delete(shownSince, ask.ID)
				} else if !already {
					shownSince[ask.ID] = r.now
				}
			}
		}
	})
}
