package desktop

import (
	"bufio"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/godbus/dbus/v5"
	"github.com/godbus/dbus/v5/prop"

	"foredeck/app/testkit"
)

// services plays a desktop's tray, notification service, screen locker and portal, on a bus of its own.
type services struct {
	*desk
	bus *dbus.Conn

	mu                sync.Mutex
	item              string // the tray icon's name on the bus
	notes             []note // a note's number is its index plus 1
	locked, inhibited bool
}

type note struct {
	number      uint32
	title, body string
	actions     []string
	closed      bool
}

const notifier, notifierPath = "org.freedesktop.Notifications", "/org/freedesktop/Notifications"

func withServices(d *desk) *services {
	// This configuration names no services, so the bus can start none of the machine's.
	config := filepath.Join(d.Root, "bus.conf")
	d.Check(testkit.WriteFile(config, `<busconfig><type>session</type><listen>unix:path=`+d.Root+`/bus</listen>
		<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`))
	daemon := exec.Command("dbus-daemon", "--config-file", config, "--nofork", "--print-address")
	output, err := daemon.StdoutPipe()
	d.Check(err)
	d.start(daemon)
	address, err := bufio.NewReader(output).ReadString('\n')
	d.Check(err)
	address = strings.TrimSpace(address)
	d.env = append(d.env, "DBUS_SESSION_BUS_ADDRESS="+address)

	s := &services{desk: d}
	s.bus, err = dbus.Connect(address, dbus.WithContext(d.t.Context()))
	d.Check(err)
	s.offer(notifier, map[string]any{
		"GetCapabilities": func() ([]string, *dbus.Error) { return []string{"actions", "body", "body-markup"}, nil },
		"Notify": func(_ string, _ uint32, _, title, body string, actions []string, _ map[string]dbus.Variant, _ int32) (number uint32, _ *dbus.Error) {
			_ = s.with(func() {
				number = uint32(len(s.notes) + 1)
				s.notes = append(s.notes, note{number: number, title: title, body: body, actions: actions})
			})
			return number, nil
		},
		"CloseNotification": func(number uint32) *dbus.Error { return s.with(func() { s.notes[number-1].closed = true }) },
	})
	s.offer("org.freedesktop.ScreenSaver", map[string]any{
		"GetActive": func() (bool, *dbus.Error) { return read(s, &s.locked), nil },
	})
	s.offer("org.freedesktop.portal.Desktop", nil)
	d.Check(s.bus.ExportMethodTable(map[string]any{
		"Inhibit": func(_ string, flags uint32, _ map[string]dbus.Variant) (dbus.ObjectPath, *dbus.Error) {
			return "/request", s.with(func() { s.inhibited = flags == 4 })
		},
	}, "/org/freedesktop/portal/desktop", "org.freedesktop.portal.Inhibit"))
	d.Check(s.bus.ExportMethodTable(map[string]any{
		"Close": func() *dbus.Error { return s.with(func() { s.inhibited = false }) },
	}, "/request", "org.freedesktop.portal.Request"))
	return s
}

func (s *services) with(change func()) *dbus.Error {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	return nil
}

func read[T any](s *services, field *T) T {
	s.mu.Lock()
	defer s.mu.Unlock()
	return *field
}

func (s *services) set(field *bool, value bool) { _ = s.with(func() { *field = value }) }

func (s *services) offer(name string, methods map[string]any) {
	s.Check(s.bus.ExportMethodTable(methods, dbus.ObjectPath("/"+strings.ReplaceAll(name, ".", "/")), name))
	_, err := s.bus.RequestName(name, 0)
	s.Check(err)
}

// startTray waits until the app has put its icon there.
func (s *services) startTray() {
	const watcher, path = "org.kde.StatusNotifierWatcher", "/StatusNotifierWatcher"
	s.Check(s.bus.ExportMethodTable(map[string]any{
		"RegisterStatusNotifierItem": func(name string) *dbus.Error { return s.with(func() { s.item = name }) },
	}, path, watcher))
	_, err := prop.Export(s.bus, path, prop.Map{watcher: {"IsStatusNotifierHostRegistered": {Value: true}}})
	s.Check(err)
	s.offer(watcher, nil)
	s.Eventually("the icon is in the tray", func() bool { return read(s, &s.item) != "" })
}

type menuNode struct {
	ID         int32
	Properties map[string]dbus.Variant
	Children   []dbus.Variant
}

func (s *services) trayMenu() dbus.BusObject {
	var path dbus.ObjectPath
	name := read(s, &s.item)
	s.Check(s.bus.Object(name, "/StatusNotifierItem").StoreProperty("org.kde.StatusNotifierItem.Menu", &path))
	return s.bus.Object(name, path)
}

// menuItem follows labels down the tray's menu, and returns the id of the last, or 0.
func (s *services) menuItem(labels ...string) int32 {
	var revision uint32
	var node menuNode
	s.Check(s.trayMenu().Call("com.canonical.dbusmenu.GetLayout", 0, int32(0), int32(-1), []string{}).Store(&revision, &node))
	for _, label := range labels {
		children := node.Children
		node = menuNode{}
		for _, variant := range children {
			var child menuNode
			s.Check(dbus.Store([]any{variant.Value()}, &child))
			if child.Properties["label"].Value() == label {
				node = child
			}
		}
	}
	return node.ID
}

// chooseUntil clicks again and again, since an item ignores clicks just after it has come.
func (s *services) chooseUntil(holds func() bool, labels ...string) {
	s.t.Helper()
	s.Eventually("the menu obeys "+strings.Join(labels, " > "), func() bool {
		if holds() {
			return true
		}
		if id := s.menuItem(labels...); id != 0 {
			s.trayMenu().Call("com.canonical.dbusmenu.Event", 0, id, "clicked", dbus.MakeVariant(0), uint32(0)) // Quit may not reply
		}
		return false
	})
}

// note waits for a notification with this in its title or body.
func (s *services) note(text string) (found note) {
	s.t.Helper()
	s.Eventually("a notification says "+text, func() (ok bool) {
		found, ok = s.lookForNote(text)
		return ok
	})
	return found
}

func (s *services) lookForNote(text string) (found note, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, n := range slices.Backward(s.notes) {
		if strings.Contains(n.title+n.body, text) {
			return n, true
		}
	}
	return note{}, false
}

func (s *services) press(n note, action string) {
	s.Check(s.bus.Emit(notifierPath, notifier+".ActionInvoked", n.number, action))
}
