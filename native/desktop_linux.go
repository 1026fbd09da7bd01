package native

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/ebitengine/purego"
	"github.com/godbus/dbus/v5"
)

// Desktop speaks to the session bus and the X server, and does without whichever is missing.
type Desktop struct {
	*common
	ctx context.Context
	bus *dbus.Conn // nil without a session bus

	tray       tray
	notices    notices
	keys       keyboard
	inhibition dbus.ObjectPath
}

// Start joins the desktop. Its context is the one that Wails gives to OnStartup.
func Start(ctx context.Context) (*Desktop, error) {
	d := &Desktop{common: newCommon(), ctx: ctx, notices: notices{numbers: map[string]uint32{}}}
	// Not the library's own discovery, which guesses at a bus or launches one.
	bus, err := dbus.Connect(os.Getenv("DBUS_SESSION_BUS_ADDRESS"))
	if err != nil {
		return d, nil //nolint:nilerr // each feature says what it lacks
	}
	d.bus = bus
	signals := make(chan *dbus.Signal, 64)
	bus.Signal(signals)
	err = errors.Join(d.exportTray(),
		bus.AddMatchSignal(dbus.WithMatchSender(notifier), dbus.WithMatchInterface(notifier)),
		bus.AddMatchSignal(dbus.WithMatchMember("NameOwnerChanged"), dbus.WithMatchArg(0, notifier)),
		bus.AddMatchSignal(dbus.WithMatchMember("NameOwnerChanged"), dbus.WithMatchArg(0, watcher)))
	go func() {
		d.registerTray()
		for signal := range signals {
			var service, from, to string
			switch {
			case signal.Name == notifier+".ActionInvoked":
				d.hear(signal)
			case signal.Name != "org.freedesktop.DBus.NameOwnerChanged" || dbus.Store(signal.Body, &service, &from, &to) != nil:
			case service == watcher:
				d.registerTray()
			case from != "":
				d.notices.forget()
			}
		}
	}()
	return d, err
}

// Close takes the icon away, and gives up the shortcuts and the hold on sleep.
func (d *Desktop) Close() {
	d.keys.close()
	if d.bus != nil {
		d.bus.Close()
	}
}

// call waits only briefly, so that a hung service cannot hold up the rest.
func (d *Desktop) call(service string, path dbus.ObjectPath, method string, flags dbus.Flags, args ...any) *dbus.Call {
	if d.bus == nil {
		return &dbus.Call{Err: errors.New("there is no session bus")}
	}
	ctx, cancel := context.WithTimeout(d.ctx, 5*time.Second)
	defer cancel()
	return d.bus.Object(service, path).CallWithContext(ctx, method, flags, args...)
}

var screenSavers = map[string]dbus.ObjectPath{
	"org.freedesktop.ScreenSaver": "/org/freedesktop/ScreenSaver",
	"org.gnome.ScreenSaver":       "/org/gnome/ScreenSaver",
	"org.cinnamon.ScreenSaver":    "/org/cinnamon/ScreenSaver",
	"org.mate.ScreenSaver":        "/org/mate/ScreenSaver",
	"org.xfce.ScreenSaver":        "/org/xfce/ScreenSaver",
}

// Locked reports whether the screen is locked. A locker that hangs counts as locked.
func (d *Desktop) Locked() bool {
	for service, path := range screenSavers {
		var active bool
		err := d.call(service, path, service+".GetActive", dbus.FlagNoAutoStart).Store(&active)
		if active || errors.Is(err, context.DeadlineExceeded) {
			return true
		}
	}
	return false
}

// StayAwake keeps an idle machine from suspending.
func (d *Desktop) StayAwake(on bool) error {
	const portal, suspend = "org.freedesktop.portal.Desktop", uint32(4)
	if held := d.inhibition; held != "" {
		d.inhibition = ""
		d.call(portal, held, "org.freedesktop.portal.Request.Close", 0) // it fails only if the hold has gone already
	}
	if !on {
		return nil
	}
	options := map[string]any{"reason": awakeReason}
	if err := d.call(portal, "/org/freedesktop/portal/desktop", "org.freedesktop.portal.Inhibit.Inhibit", 0, "", suspend, options).Store(&d.inhibition); err != nil {
		return fmt.Errorf("xdg-desktop-portal is %w: %w", ErrUnavailable, err)
	}
	return nil
}

// askGTK has GTK's thread say whether one of our windows is active, which holds on X11 and
// Wayland alike. GTK is found at run time, so that this package builds without it.
var askGTK = sync.OnceValue(func() func() <-chan bool {
	type list struct {
		window uintptr
		next   *list
	}
	var (
		whenIdle func(priority int32, callback, data, destroy uintptr) uint32
		windows  func() *list
		isActive func(window uintptr) int32
		free     func(*list)
	)
	purego.RegisterLibFunc(&whenIdle, purego.RTLD_DEFAULT, "g_idle_add_full")
	purego.RegisterLibFunc(&windows, purego.RTLD_DEFAULT, "gtk_window_list_toplevels")
	purego.RegisterLibFunc(&isActive, purego.RTLD_DEFAULT, "gtk_window_is_active")
	purego.RegisterLibFunc(&free, purego.RTLD_DEFAULT, "g_list_free")
	answers := make(chan bool, 1)
	look := purego.NewCallback(func(uintptr) (again int32) {
		first, active := windows(), false
		for link := first; link != nil; link = link.next {
			active = active || isActive(link.window) != 0
		}
		free(first)
		answers <- active
		return 0
	})
	return func() <-chan bool {
		whenIdle(0, look, 0, 0)
		return answers
	}
})

// Active reports whether the window has the keyboard.
func (d *Desktop) Active() bool { return <-askGTK()() || d.keys.hasFocus() }

func loginEntry(name string, command []string) (path, text string, err error) {
	config, err := os.UserConfigDir()
	return filepath.Join(config, "autostart", "foredeck-"+name+".desktop"), autostartEntry(command), err
}
