package desktop

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/wailsapp/wails/v2/pkg/runtime"

	"foredeck/app/api"
	"foredeck/app/desktop/glance"
	"foredeck/app/home"
	"foredeck/app/launch"
	"foredeck/deck"
	"foredeck/deck/hid/usb"
	"foredeck/native"
)

// shell is the app around the page: the window's comings and goings, and the work that goes on beside it.
type shell struct {
	bridge *Bridge
	dir    home.Dir
	// work runs beside the window, until its context ends. The app quits when it returns.
	work func(context.Context, *shell) error

	desktop           *native.Desktop
	quitting, exiting atomic.Bool
	started           chan struct{} // desktop and stop are set
	stop              context.CancelFunc
	stopped           chan struct{}
	err               error
}

// run is called once Wails has started. Wails treats a signal as a click on the close button,
// which may only hide the window, so signals are handled here too.
func (s *shell) run(ctx context.Context) {
	defer s.Quit()
	defer close(s.stopped)
	s.desktop, s.err = native.Start(ctx)
	ctx, s.stop = signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	close(s.started)
	if s.err == nil {
		s.err = s.work(ctx, s)
		s.desktop.Close()
	}
}

// beforeClose comes with the close button on Linux, and with every way of quitting. The work
// must end while the main loop still runs, and before the process does, to reset the decks.
func (s *shell) beforeClose(context.Context) (stay bool) {
	<-s.started
	if !onMac && !s.quitting.Load() && s.desktop.HasMenuBar() {
		s.Hide()
		return true
	}
	s.stop()
	<-s.stopped
	return s.exiting.Swap(true) // Wails' own exit is not safe to run twice
}

// attend runs the surfaces that need no window.
func attend(ctx context.Context, s *shell) error {
	var errs []error
	dial := func(surface string) *api.Client {
		client, _, err := launch.Dial(surface)
		errs = append(errs, err)
		return client
	}
	decks := dial("deck")
	others := glance.Glance{
		Desktop: s.desktop, Window: s, StartAtLogin: func(on bool) error { return startAtLogin(s.dir, on) },
		Menu: dial("menu"), Notification: dial("notification"), Shortcut: dial("shortcut"),
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	var driving sync.WaitGroup
	driving.Go(func() { deck.Drive(ctx, decks, usb.System(), native.Wakes(ctx)) })
	others.Run(ctx)
	driving.Wait()
	return nil
}

// Raise brings the window forward, from wherever it is.
func (s *shell) Raise() {
	runtime.Show(s.bridge.window())
	runtime.WindowUnminimise(s.bridge.window())
}

// Hide puts the window away, but never beyond reach.
func (s *shell) Hide() {
	if s.desktop.HasMenuBar() {
		runtime.Hide(s.bridge.window())
	} else {
		runtime.WindowMinimise(s.bridge.window())
	}
}

// Run has the page run one of its commands.
func (s *shell) Run(command string) { runtime.EventsEmit(s.bridge.window(), "command", command) }

// Quit ends the app, and leaves the backend and its agents running. It does not wait.
func (s *shell) Quit() {
	s.quitting.Store(true)
	runtime.Quit(s.bridge.window())
}
