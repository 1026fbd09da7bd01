// Package native is the desktop outside the window: the menu bar, the Dock, notifications,
// global shortcuts, power and login. It knows nothing of tasks. Each platform has a Desktop
// with the same methods, for one goroutine at a time to call while Wails' main loop runs.
package native

import (
	"errors"
	"sync/atomic"
	"time"

	"foredeck/native/chord"
)

// BundleID names the app to macOS.
const BundleID = "app.foredeck.Foredeck"

// Settling is how long a control ignores presses after its meaning or place changes.
const Settling = 400 * time.Millisecond

const awakeReason = "Agents are working"

// ErrUnavailable marks what this desktop does not offer or the person has not permitted.
var ErrUnavailable = errors.New("unavailable")

// ErrTaken says that a chord belongs to another program.
var ErrTaken = errors.New("another program has this shortcut")

// lacking is the latest call that was left out because this system does not have it.
var lacking atomic.Pointer[string]

// Lacking reports whether a call has been left out so far.
func Lacking() error {
	if method := lacking.Load(); method != nil {
		return errors.New("this system lacks " + *method)
	}
	return nil
}

// Status is what the menu bar and the Dock show.
type Status struct {
	Count   int // on the icon and the badge, unless it is 0
	Tooltip string
	Menu    []Item
}

// Item is a line of a menu. The zero value is a separator, and one with only a label is a caption.
type Item struct {
	Label string
	Mark  Mark
	// Literal sets the label in a fixed-width font, where the platform can.
	Literal bool
	// Shortcut is shown beside the label, where the platform can.
	Shortcut chord.Chord
	// Action is a comparable value that comes back in a Chosen.
	Action any
	Items  []Item
}

// Notice is a notification. One with the same ID replaces it.
type Notice struct {
	ID, Title, Body string
	Buttons         []Button
}

// Button is an action on a notification. Its value is its label.
type Button string

// Clicked stands for the notification itself.
const Clicked Button = "default"

// Event is something that the person did: a Chosen, a Pressed, a Responded or a LoggingOut.
type Event any

// Chosen is a menu item's action.
type Chosen struct{ Action any }

// Pressed is a global shortcut, by its index in the last call of Bind. A held key presses once.
type Pressed struct {
	Index int
	At    time.Time
}

// Responded is a click on a notification. Dismissing one is no event.
type Responded struct {
	ID     string
	Button Button
	At     time.Time
}

// LoggingOut asks the app to quit.
type LoggingOut struct{}

// common is the part of a Desktop that is the same everywhere.
type common struct {
	events chan Event
	menu   menu
}

func newCommon() *common { return &common{events: make(chan Event, 64)} }

// Events delivers what the person does.
func (c *common) Events() <-chan Event { return c.events }

// emit never waits, since it runs on the platform's own threads.
func (c *common) emit(event Event) {
	select {
	case c.events <- event:
	default:
	}
}

func (c *common) choose(id int32) {
	if action := c.menu.choose(id, time.Now()); action != nil {
		c.emit(Chosen{action})
	}
}
