// Package glance lets a person see and answer agents without the window: from the menu bar,
// notifications and global shortcuts. What they show and do is a function of the watch stream,
// and package native only displays it.
package glance

import (
	"context"
	"errors"
	"reflect"
	"sync"
	"time"

	"foredeck/app/api"
	"foredeck/native"
	"foredeck/native/chord"
)

// Desktop is what a native.Desktop does.
type Desktop interface {
	Events() <-chan native.Event
	SetStatus(native.Status)
	CanNotify() error
	Notify(native.Notice) error
	Withdraw(id string)
	Bind([]chord.Chord) []error
	StayAwake(bool) error
	Active() bool
	Locked() bool
}

// Window is the app's window.
type Window interface {
	Raise()
	Hide()
	Run(command string)
	Quit()
}

// Glance joins a desktop to the backend.
type Glance struct {
	Desktop      Desktop
	Window       Window
	StartAtLogin func(bool) error
	// Each surface has its own client, so that the timeline says where an answer came from.
	Menu, Notification, Shortcut *api.Client

	watch              *api.Watch // nil while the backend is unreachable
	world              world
	status             native.Status
	board              noticeBoard
	applied            applied
	problems, reported map[string]api.SettingProblem
}

const (
	patience = 10 * time.Second
	// recheckEvery paces the look at whether refused notifications have been permitted since.
	recheckEvery = 15 * time.Second
	refusalID    = "refusal"
)

var errLocked = errors.New("the screen is locked, so the request still waits")

// Run works until ctx ends, and withdraws its notifications before it returns.
func (g *Glance) Run(ctx context.Context) {
	g.problems = map[string]api.SettingProblem{}
	news := make(chan api.News)
	var following sync.WaitGroup
	defer following.Wait()
	following.Go(func() { g.Menu.Follow(ctx, news) })

	g.refresh()
	for recheck := time.Tick(recheckEvery); ; {
		var work func()
		select {
		case <-ctx.Done():
			for id := range g.board.posted {
				g.Desktop.Withdraw(id)
			}
			return
		case latest := <-news:
			work = func() { g.hear(latest) }
		case event := <-g.Desktop.Events():
			work = func() { g.handle(ctx, event) }
		case <-recheck:
			work = g.recheckNotifications
		}
		began := time.Now()
		work()
		g.reportProblems(ctx)
		g.world.wentUnheard(began, time.Now())
	}
}

func (g *Glance) hear(news api.News) {
	if g.watch = news.Watch; g.watch == nil {
		g.world.disconnect()
		g.reported = nil
	} else {
		g.world.apply(news.Update, time.Now())
	}
	if news.Update.Show != nil {
		g.Window.Raise()
	}
	g.refresh()
}

func (g *Glance) refresh() {
	if status := g.world.status(); !reflect.DeepEqual(status, g.status) {
		g.status = status
		g.Desktop.SetStatus(status)
	}
	g.applySettings()
	post, withdraw := g.board.review(&g.world, g.Desktop.Active)
	for _, id := range withdraw {
		g.Desktop.Withdraw(id)
		g.board.movedAt = time.Now()
	}
	for _, n := range post {
		g.notify(n.Notice)
	}
}

func (g *Glance) notify(n native.Notice) {
	g.noteNotifications(g.Desktop.Notify(n))
	g.board.movedAt = time.Now()
}

func (g *Glance) handle(ctx context.Context, event native.Event) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var err error
	switch event := event.(type) {
	case native.Chosen:
		err = g.do(ctx, g.Menu, event.Action)
	case native.Responded:
		err = g.do(ctx, g.Notification, g.board.responded(event))
	case native.Pressed:
		err = g.do(ctx, g.Shortcut, g.world.pressed(shortcuts[event.Index], event.At))
	case native.LoggingOut:
		g.Window.Quit()
	}
	if err != nil {
		g.notify(native.Notice{ID: refusalID, Title: "Foredeck could not do that", Body: err.Error()})
	}
}

func (g *Glance) do(ctx context.Context, surface *api.Client, what action) error {
	switch what := what.(type) {
	case decide:
		ask, pending := g.world.asks[what.ask]
		if !pending {
			return nil
		}
		if what.decision != api.Deny && g.Desktop.Locked() {
			return errLocked
		}
		_, err := surface.Answer(ctx, ask.ID, what.answer(ask))
		return err
	case api.Show:
		return surface.Show(ctx, what)
	case command:
		g.Window.Raise()
		g.Window.Run(string(what))
	case raise:
		g.Window.Raise()
	case toggle:
		if g.Desktop.Active() {
			g.Window.Hide()
		} else {
			g.Window.Raise()
		}
	case quit:
		g.Window.Quit()
	}
	return nil
}
