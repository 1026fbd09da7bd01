package native

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/godbus/dbus/v5"
)

// Wails' notifications are not used here, because they report a dismissal as a click.
const notifier, notifierPath = "org.freedesktop.Notifications", "/org/freedesktop/Notifications"

// notices has the service's number for each notice on show.
type notices struct {
	mu      sync.Mutex
	numbers map[string]uint32
}

func (d *Desktop) capabilities() (names []string, err error) {
	if err := d.call(notifier, notifierPath, notifier+".GetCapabilities", 0).Store(&names); err != nil {
		return nil, fmt.Errorf("a notification service is %w: %w", ErrUnavailable, err)
	}
	return names, nil
}

// CanNotify says why notifications would not show.
func (d *Desktop) CanNotify() error {
	_, err := d.capabilities()
	return err
}

var markupEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// Notify shows a notification.
func (d *Desktop) Notify(notice Notice) error {
	can, err := d.capabilities()
	if err != nil {
		return err
	}
	if slices.Contains(can, "body-markup") {
		notice.Body = markupEscapes.Replace(notice.Body)
	}
	actions := []string{string(Clicked), "Open"}
	if slices.Contains(can, "body") { // without its text, there is nothing to decide on
		for _, button := range notice.Buttons {
			actions = append(actions, string(button), string(button))
		}
	}
	d.Withdraw(notice.ID)
	d.notices.mu.Lock()
	defer d.notices.mu.Unlock()
	const usualTime = int32(-1)
	var number uint32
	err = d.call(notifier, notifierPath, notifier+".Notify", 0, "Foredeck", uint32(0), "foredeck",
		notice.Title, notice.Body, actions, map[string]any{"desktop-entry": "foredeck"}, usualTime).Store(&number)
	if err == nil {
		d.notices.numbers[notice.ID] = number
	}
	return err
}

// Withdraw takes a notification away, if it is still there.
func (d *Desktop) Withdraw(id string) {
	d.notices.mu.Lock()
	defer d.notices.mu.Unlock()
	if number, shown := d.notices.numbers[id]; shown {
		delete(d.notices.numbers, id)
		d.call(notifier, notifierPath, notifier+".CloseNotification", dbus.FlagNoAutoStart, number)
	}
}

// forget is for when the service has gone, since the next one gives its numbers to other programs.
func (n *notices) forget() {
	n.mu.Lock()
	defer n.mu.Unlock()
	clear(n.numbers)
}

func (d *Desktop) hear(signal *dbus.Signal) {
	var number uint32
	var button string
	if dbus.Store(signal.Body, &number, &button) != nil {
		return
	}
	at := time.Now()
	d.notices.mu.Lock()
	defer d.notices.mu.Unlock()
	for id, shown := range d.notices.numbers {
		if shown == number {
			d.emit(Responded{id, Button(button), at})
		}
	}
}
