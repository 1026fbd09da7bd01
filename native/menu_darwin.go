package native

import (
	"errors"
	"strconv"
	"time"

	"github.com/ebitengine/purego/objc"
)

func (d *Desktop) addStatusItem() {
	const variableLength, imageLeft = -1.0, 2
	item := send(sendClass("+[NSStatusBar systemStatusBar]"), "-[NSStatusBar statusItemWithLength:]", variableLength)
	d.statusItem = send(item, "-[NSObject retain]")
	send(send(item, "-[NSStatusItem button]"), "-[NSButton setImagePosition:]", imageLeft)
	menu := newMenu()
	send(menu, "-[NSMenu setDelegate:]", d.target)
	send(item, "-[NSStatusItem setMenu:]", menu)
}

func newMenu() objc.ID {
	menu := autorelease(sendClass("+[NSMenu new]"))
	send(menu, "-[NSMenu setAutoenablesItems:]", false)
	return menu
}

// HasMenuBar reports whether something shows the icon.
func (d *Desktop) HasMenuBar() bool { return true }

// SetStatus changes the icon, its menu and the Dock's badge.
func (d *Desktop) SetStatus(status Status) {
	d.menu.set(status.Menu, time.Now())
	count := ""
	if status.Count > 0 {
		count = strconv.Itoa(status.Count)
	}
	d.onMain(func() {
		button := send(d.statusItem, "-[NSStatusItem button]")
		send(button, "-[NSButton setImage:]", d.image(status.mark()))
		send(button, "-[NSButton setTitle:]", nsString(count))
		send(button, "-[NSView setToolTip:]", nsString(status.Tooltip))
		send(send(application(), "-[NSApplication dockTile]"), "-[NSDockTile setBadgeLabel:]", nsString(count))
		for e, item := range d.items {
			send(item, "-[NSMenuItem setEnabled:]", d.menu.enabled(e))
		}
	})
}

func (d *Desktop) image(mark Mark) objc.ID {
	if d.images[mark] == 0 {
		const points = markSize / 2.0
		file := markFiles()[mark]
		image := send(sendClass("+[NSImage alloc]"), "-[NSImage initWithData:]", sendClass("+[NSData dataWithBytes:length:]", &file[0], len(file)))
		send(image, "-[NSImage setSize:]", size{points, points})
		send(image, "-[NSImage setTemplate:]", mark == outline) // which takes the menu bar's own colour
		d.images[mark] = image
	}
	return d.images[mark]
}

// openMenu fills the menu as it is about to show, and at no other time.
func (d *Desktop) openMenu(menu objc.ID) {
	d.menu.setOpen(true, time.Now())
	d.items = map[*entry]objc.ID{}
	send(menu, "-[NSMenu removeAllItems]")
	d.fill(menu, d.menu.shown())
}

func (d *Desktop) fill(menu objc.ID, parent *entry) {
	for _, e := range parent.children {
		if e.Label == "" {
			send(menu, "-[NSMenu addItem:]", sendClass("+[NSMenuItem separatorItem]"))
			continue
		}
		d.items[e] = d.newItem(e)
		send(menu, "-[NSMenu addItem:]", d.items[e])
	}
}

func (d *Desktop) newItem(e *entry) objc.ID {
	item := autorelease(sendClass("+[NSMenuItem new]"))
	send(item, "-[NSMenuItem setTitle:]", nsString(e.Label))
	send(item, "-[NSMenuItem setEnabled:]", d.menu.enabled(e))
	if e.Action != nil {
		send(item, "-[NSMenuItem setTag:]", int(e.id))
		send(item, "-[NSMenuItem setTarget:]", d.target)
		send(item, "-[NSMenuItem setAction:]", objc.RegisterName("choose:"))
	}
	if e.Mark != NoMark {
		send(item, "-[NSMenuItem setImage:]", d.image(e.Mark))
	}
	if e.Literal {
		font := sendClass("+[NSFont userFixedPitchFontOfSize:]", 12.0)
		attributes := sendClass("+[NSDictionary dictionaryWithObject:forKey:]", font, nsString("NSFont"))
		title := send(sendClass("+[NSAttributedString alloc]"), "-[NSAttributedString initWithString:attributes:]", nsString(e.Label), attributes)
		send(item, "-[NSMenuItem setAttributedTitle:]", autorelease(title))
	}
	if key := e.Shortcut; key.Character != 0 {
		send(item, "-[NSMenuItem setKeyEquivalent:]", nsString(string(key.Character)))
		send(item, "-[NSMenuItem setKeyEquivalentModifierMask:]", uint(key.Mask(1<<18, 1<<19, 1<<17, 1<<20)))
	}
	if e.children != nil {
		submenu := newMenu()
		d.fill(submenu, e)
		send(item, "-[NSMenuItem setSubmenu:]", submenu)
	}
	return item
}

// ChooseFirst fills the menu and has AppKit act on its first item, as a click would.
func (d *Desktop) ChooseFirst() (err error) {
	d.onMain(func() {
		menu := send(d.statusItem, "-[NSStatusItem menu]")
		d.openMenu(menu)
		if send(menu, "-[NSMenu numberOfItems]") == 0 {
			err = errors.New("the menu bar's menu is empty")
			return
		}
		send(menu, "-[NSMenu performActionForItemAtIndex:]", 0)
		d.menu.setOpen(false, time.Now())
	})
	return err
}
