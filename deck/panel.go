package deck

import (
	"context"
	"log/slog"
	"time"

	"foredeck/app/api"
	"foredeck/deck/hid"
	"foredeck/deck/typeset"
)

const (
	// settleTime is how long a key ignores presses after its meaning has changed.
	settleTime = 400 * time.Millisecond
	holdTime   = 800 * time.Millisecond
	gaugeStep  = 40 * time.Millisecond
	noticeTime = 2 * time.Second
	// dimBrightness leaves an amber key just visible.
	dimBrightness = 5
)

// panel is one deck's state, and the rules of pressing it. It does no I/O and reads no clock.
// Its owner calls next, shows the change, and calls drawn before it calls next again.
type panel struct {
	painter
	world *world
	view  view
	frame frame
	// meant is when each key's meaning reached the display, and zero until it has.
	meant []time.Time
	// due is when next would have something new to show, if nothing else happens.
	due time.Time

	hold     *hold
	active   time.Time // the last input or new ask
	arrivals int

	refusal      action
	refusalUntil time.Time
}

// hold is a long press under way.
type hold struct {
	key   int
	since time.Time // zero until its gauge is first shown
}

// change is what must be sent to bring a deck up to its panel's frame.
type change struct {
	keys         []int
	strip, light bool
}

func (c change) none() bool { return len(c.keys) == 0 && !c.strip && !c.light }

func newPanel(paint painter, w *world, now time.Time) *panel {
	return &panel{painter: paint, world: w, meant: make([]time.Time, paint.model.Buttons()), active: now}
}

func newPainter(model hid.Model, zoom int) painter { return painter{model, typeset.New(), zoom} }

// next moves the panel to now. It returns an order if a long press has run its course.
func (p *panel) next(now time.Time) (change, *order) {
	if p.arrivals != p.world.arrivals {
		p.arrivals, p.active = p.world.arrivals, now
	}
	dimmed := p.model.HasDisplay() && p.world.dimAfter > 0 && now.Sub(p.active) >= p.world.dimAfter
	if dimmed {
		p.view = p.view.overview()
	}
	p.view = p.view.follow(p.world)
	second := now.Truncate(time.Second) // so that all clocks tick together
	old := p.frame
	p.frame = compose(p.model, p.set, p.world, p.view, second)
	p.view.taskPage, p.view.turns = p.frame.taskPage, 0
	p.frame.dimmed, p.frame.brightness, p.due = dimmed, p.world.brightness, second.Add(time.Second)
	if dimmed {
		p.frame.brightness = dimBrightness
	}

	first := old.keys == nil
	for i, key := range p.frame.keys {
		// A finger may have been on its way to wake the deck when an ask did.
		if first || key.does != old.keys[i].does || dimmed != old.dimmed {
			p.meant[i] = time.Time{}
		}
		if key.does == p.refusal && now.Before(p.refusalUntil) {
			p.frame.keys[i].face = button(red, "Refused", "", action{}).face
		}
	}
	held := p.keepHolding(now)

	changed := change{strip: p.model.HasStrip() && (first || p.frame.strip != old.strip), light: first || p.frame.brightness != old.brightness}
	for i, key := range p.frame.keys {
		if p.model.HasDisplay() && (first || key.face != old.keys[i].face) {
			changed.keys = append(changed.keys, i)
		}
	}
	return changed, held
}

func (p *panel) keepHolding(now time.Time) *order {
	if p.hold == nil || p.meant[p.hold.key].IsZero() {
		p.hold = nil
		return nil
	}
	if p.hold.since.IsZero() {
		p.hold.since = now
	}
	key, elapsed := p.hold.key, now.Sub(p.hold.since)
	p.frame.keys[key].gauge, p.due = min(1, float64(elapsed)/float64(holdTime)), now.Add(gaugeStep)
	if elapsed < holdTime {
		return nil
	}
	p.hold = nil
	return p.fire(key, now)
}

// drawn says that all of the frame is on the display.
func (p *panel) drawn(now time.Time) {
	for i, since := range p.meant {
		if since.IsZero() {
			p.meant[i] = now
		}
	}
}

// input takes an event, which happened no earlier than at.
func (p *panel) input(event hid.Event, at time.Time) *order {
	if event.Kind == hid.KeyUp && p.hold != nil && p.hold.key == event.Index {
		p.hold, p.due = nil, time.Time{}
	}
	if event.Kind == hid.KeyUp || event.Kind == hid.DialUp {
		return nil
	}
	p.active, p.due = at, time.Time{}
	if p.frame.dimmed {
		return nil
	}
	if event.Kind == hid.KeyDown {
		return p.press(event.Index, at)
	}
	return p.act(p.gesture(event))
}

func (p *panel) press(key int, at time.Time) *order {
	if key < 0 || key >= len(p.meant) || p.meant[key].IsZero() || at.Sub(p.meant[key]) < settleTime {
		return nil
	}
	if p.frame.keys[key].does.long {
		p.hold = &hold{key: key}
		return nil
	}
	return p.fire(key, at)
}

func (p *panel) fire(key int, at time.Time) *order {
	order := p.act(p.frame.keys[key].does)
	if order != nil {
		p.meant[key] = at // a bounce does not send it twice
	}
	return order
}

func (p *panel) act(does action) (order *order) {
	p.view, order = p.view.act(p.world, does)
	return order
}

// gesture gives the meaning of the dials and the strip. None of them answers an ask.
func (p *panel) gesture(event hid.Event) action {
	task, ask := p.view.task, p.view.ask
	if at := indexOf(p.world.asks, ask); at >= 0 {
		task = p.world.asks[at].Task
	}
	switch {
	case event.Kind == hid.DialTurn && event.Index == 0:
		return action{verb: stepAsk, number: event.Steps}
	case event.Kind == hid.DialTurn && event.Index == 1:
		return action{verb: turnPage, number: event.Steps}
	case event.Kind == hid.Swipe && event.To.X < event.At.X:
		return action{verb: stepAsk, number: 1}
	case event.Kind == hid.Swipe:
		return action{verb: stepAsk, number: -1}
	case event.Kind == hid.DialDown && event.Index == 0 && p.view.task == "":
		return action{verb: openTask, task: task, ask: ask}
	case event.Kind == hid.DialDown && event.Index == 0:
		return action{verb: goBack}
	case event.Kind == hid.Tap || event.Kind == hid.LongTap:
		return action{verb: show, task: task, ask: ask}
	}
	return action{}
}

// refuse marks the key of an order that the backend turned down, if it still means the same.
func (p *panel) refuse(o order, now time.Time) {
	p.refusal, p.refusalUntil, p.due = o.pressed, now.Add(noticeTime), time.Time{}
}

// Backend is what presses act on. An *api.Client is one.
type Backend interface {
	Answer(ctx context.Context, ask string, answer api.Answer) (api.Ask, error)
	Interrupt(ctx context.Context, task string) (api.Task, error)
	Show(ctx context.Context, show api.Show) error
}

// send reports whether the backend took the order.
func (o order) send(ctx context.Context, backend Backend) bool {
	var err error
	switch o.verb {
	case answer:
		_, err = backend.Answer(ctx, o.ask, api.Answer{Decision: o.decision, Answers: o.answers})
	case interrupt:
		_, err = backend.Interrupt(ctx, o.task)
	default:
		err = backend.Show(ctx, api.Show{Task: o.task, Ask: o.ask})
	}
	if err != nil {
		slog.Info("a deck's press was refused", "error", err)
	}
	return err == nil
}
