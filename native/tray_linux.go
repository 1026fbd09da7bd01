package native

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/godbus/dbus/v5"
	"github.com/godbus/dbus/v5/prop"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// The tray is a StatusNotifierItem with a dbusmenu. The usual library, fyne.io/systray, cannot
// tell when its menu closes or replace it in one step, so items would move under the pointer.
const (
	watcher, watcherPath = "org.kde.StatusNotifierWatcher", "/StatusNotifierWatcher"
	trayItem, trayPath   = "org.kde.StatusNotifierItem", "/StatusNotifierItem"
	trayMenu, menuPath   = "com.canonical.dbusmenu", "/MenuBar"
)

type tray struct {
	properties *prop.Properties
	status     Status

	mu        sync.Mutex
	revision  uint32
	announced []int32        // the layout's ids, in order
	enabled   map[int32]bool // as last announced
}

type pixmap struct {
	Width, Height int32
	ARGB          []byte
}

type tooltip struct {
	IconName    string
	Icon        []pixmap
	Title, Body string
}

func (d *Desktop) exportTray() error {
	export := func(path dbus.ObjectPath, name string, values map[string]any) (*prop.Properties, error) {
		properties := map[string]*prop.Prop{}
		for key, value := range values {
			properties[key] = &prop.Prop{Value: value}
		}
		return prop.Export(d.bus, path, prop.Map{name: properties})
	}
	var err error
	d.tray.properties, err = export(trayPath, trayItem, map[string]any{
		"Id": "foredeck", "Title": "Foredeck", "Category": "ApplicationStatus", "Status": "Active", "IconName": "",
		"IconPixmap": Status{}.pixmaps(), "ToolTip": tooltip{}, "ItemIsMenu": true, "Menu": dbus.ObjectPath(menuPath),
	})
	_, menuErr := export(menuPath, trayMenu, map[string]any{"Version": uint32(3), "Status": "normal", "TextDirection": "ltr"})
	return errors.Join(err, menuErr, d.bus.Export(menuService{d}, menuPath, trayMenu))
}

// registerTray may find no tray yet, and is called again when one appears.
func (d *Desktop) registerTray() {
	d.call(watcher, watcherPath, watcher+".RegisterStatusNotifierItem", dbus.FlagNoAutoStart, d.bus.Names()[0])
}

// HasMenuBar reports whether something shows the icon.
func (d *Desktop) HasMenuBar() bool {
	var shown bool
	_ = d.call(watcher, watcherPath, "org.freedesktop.DBus.Properties.Get", dbus.FlagNoAutoStart, watcher, "IsStatusNotifierHostRegistered").Store(&shown)
	return shown
}

// SetStatus changes the icon, its menu, and the badge in docks that have one.
func (d *Desktop) SetStatus(status Status) {
	if d.bus == nil {
		return
	}
	d.menu.set(status.Menu, time.Now())
	d.announceMenu()
	if status.Count == d.tray.status.Count && status.Tooltip == d.tray.status.Tooltip {
		return
	}
	d.tray.status = status
	d.tray.properties.SetMust(trayItem, "IconPixmap", status.pixmaps())
	d.tray.properties.SetMust(trayItem, "ToolTip", tooltip{Title: status.Tooltip})
	d.signal(trayPath, trayItem+".NewIcon")
	d.signal(trayPath, trayItem+".NewToolTip")
	d.signal(trayPath, "com.canonical.Unity.LauncherEntry.Update", "application://foredeck.desktop",
		map[string]any{"count": int64(status.Count), "count-visible": status.Count > 0})
}

func (d *Desktop) signal(path dbus.ObjectPath, name string, values ...any) {
	_ = d.bus.Emit(path, name, values...) // it fails only once the bus, and so every listener, has gone
}

func (d *Desktop) announceMenu() {
	d.tray.mu.Lock()
	defer d.tray.mu.Unlock()
	var ids []int32
	var changed []menuProperties
	enabled := map[int32]bool{}
	for e := range d.menu.shown().all {
		ids, enabled[e.id] = append(ids, e.id), d.menu.enabled(e)
		if was, known := d.tray.enabled[e.id]; known && was != enabled[e.id] {
			changed = append(changed, menuProperties{e.id, map[string]any{"enabled": !was}})
		}
	}
	if changed != nil {
		d.signal(menuPath, trayMenu+".ItemsPropertiesUpdated", changed, []removedProperties{})
	}
	if !slices.Equal(ids, d.tray.announced) {
		d.tray.revision++
		d.signal(menuPath, trayMenu+".LayoutUpdated", d.tray.revision, int32(0))
	}
	d.tray.announced, d.tray.enabled = ids, enabled
}

var countFace = sync.OnceValue(func() font.Face {
	bold, _ := opentype.Parse(gobold.TTF) // it is compiled in
	face, _ := opentype.NewFace(bold, &opentype.FaceOptions{Size: 32, DPI: 72})
	return face
})

// pixmaps draws the count on the icon, since most trays show no text beside it.
func (s Status) pixmaps() []pixmap {
	const size = 64
	picture := s.mark().draw(size)
	if s.Count > 0 {
		count := strconv.Itoa(min(s.Count, 99))
		pen := font.Drawer{Dst: picture, Src: image.Black, Face: countFace()}
		pen.Dot = fixed.Point26_6{X: (fixed.I(size) - pen.MeasureString(count)) / 2, Y: fixed.I(43)}
		pen.DrawString(count)
	}
	for p := range slices.Chunk(picture.Pix, 4) {
		p[0], p[1], p[2], p[3] = p[3], p[0], p[1], p[2]
	}
	return []pixmap{{size, size, picture.Pix}}
}

// menuService has the methods of com.canonical.dbusmenu.
type menuService struct{ d *Desktop }

type (
	menuLayout struct {
		ID         int32
		Properties map[string]any
		Children   []dbus.Variant
	}
	menuProperties struct {
		ID         int32
		Properties map[string]any
	}
	removedProperties struct {
		ID    int32
		Names []string
	}
	menuEvent struct {
		ID   int32
		Name string
		Data dbus.Variant
		Time uint32
	}
)

func (s menuService) properties(e *entry, names []string) map[string]any {
	// A single underscore would vanish, and make the next letter a mnemonic.
	all := map[string]any{"label": strings.ReplaceAll(e.Label, "_", "__"), "enabled": s.d.menu.enabled(e)}
	if e.children != nil {
		all["children-display"] = "submenu"
	} else if e.Label == "" {
		all["type"] = "separator"
	}
	if e.Mark != NoMark {
		all["icon-data"] = markFiles()[e.Mark]
	}
	maps.DeleteFunc(all, func(name string, _ any) bool { return len(names) > 0 && !slices.Contains(names, name) })
	return all
}

func (s menuService) layout(e *entry, depth int32, names []string) menuLayout {
	layout := menuLayout{ID: e.id, Properties: s.properties(e, names)}
	if depth != 0 {
		for _, child := range e.children {
			layout.Children = append(layout.Children, dbus.MakeVariant(s.layout(child, depth-1, names)))
		}
	}
	return layout
}

func (s menuService) GetLayout(parent, depth int32, names []string) (uint32, menuLayout, *dbus.Error) {
	s.d.tray.mu.Lock()
	defer s.d.tray.mu.Unlock()
	for e := range s.d.menu.shown().all {
		if e.id == parent {
			return s.d.tray.revision, s.layout(e, depth, names), nil
		}
	}
	return 0, menuLayout{}, dbus.MakeFailedError(fmt.Errorf("item %d has left the menu", parent))
}

func (s menuService) GetGroupProperties(ids []int32, names []string) (group []menuProperties, _ *dbus.Error) {
	for e := range s.d.menu.shown().all {
		if len(ids) == 0 || slices.Contains(ids, e.id) {
			group = append(group, menuProperties{e.id, s.properties(e, names)})
		}
	}
	return group, nil
}

func (s menuService) Event(id int32, name string, _ dbus.Variant, _ uint32) *dbus.Error {
	switch {
	case name == "clicked":
		s.d.choose(id)
		s.d.menu.setOpen(false, time.Now())
	case id == 0 && (name == "opened" || name == "closed"):
		s.d.menu.setOpen(name == "opened", time.Now())
	}
	s.d.announceMenu()
	return nil
}

func (s menuService) EventGroup(events []menuEvent) (unknown []int32, _ *dbus.Error) {
	for _, event := range events {
		_ = s.Event(event.ID, event.Name, event.Data, event.Time) // it never fails
	}
	return nil, nil
}

func (menuService) AboutToShow(int32) (stale bool, _ *dbus.Error) { return false, nil }

func (menuService) AboutToShowGroup([]int32) (stale, unknown []int32, _ *dbus.Error) {
	return nil, nil, nil
}

// ChooseFirst reads the menu over the bus and clicks its first item, as a tray would.
func (d *Desktop) ChooseFirst() error {
	if d.bus == nil {
		return fmt.Errorf("a session bus is %w", ErrUnavailable)
	}
	self := d.bus.Names()[0]
	return errors.Join(
		d.call(self, menuPath, trayMenu+".GetLayout", 0, int32(0), int32(-1), []string{}).Err,
		d.call(self, menuPath, trayMenu+".Event", 0, d.menu.shown().children[0].id, "clicked", dbus.MakeVariant(0), uint32(0)).Err)
}

// all yields an entry and everything under it.
func (e *entry) all(yield func(*entry) bool) { e.walk(yield) }

func (e *entry) walk(yield func(*entry) bool) bool {
	if !yield(e) {
		return false
	}
	for _, child := range e.children {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}
