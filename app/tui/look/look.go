// Package look is how states appear in a terminal, for the CLI and the TUI alike.
// Its colours are the terminal's own, so they suit a light theme and a dark one.
package look

import (
	"fmt"
	"time"

	"foredeck/app/api"
)

// The SGR parameters of the few styles in use.
const (
	Bold    = "1"
	Dim     = "2"
	Reverse = "7"
	Red     = "31"
	Green   = "32"
	Amber   = "33"
	Blue    = "34"
)

// Paint styles one line of text.
func Paint(style, text string) string {
	if text == "" {
		return ""
	}
	return "\x1b[" + style + "m" + text + "\x1b[m"
}

// States gives each state a shape as well as a colour.
var States = map[api.State]struct{ Shape, Style string }{
	api.Waiting: {"◆", Amber}, api.Working: {"●", Blue}, api.Starting: {"◌", Blue}, api.Done: {"✓", Green}, api.Failed: {"✕", Red},
	api.Idle: {"○", Dim}, api.Parked: {"◦", Dim}, api.Ended: {"–", Dim}, api.Unknown: {"?", Dim},
}

// Age gives the time since then in one unit.
func Age(since time.Time) string {
	switch elapsed := time.Since(since); {
	case elapsed < time.Minute:
		return fmt.Sprintf("%ds", int(elapsed.Seconds()))
	case elapsed < time.Hour:
		return fmt.Sprintf("%dm", int(elapsed.Minutes()))
	case elapsed < 48*time.Hour:
		return fmt.Sprintf("%dh", int(elapsed.Hours()))
	default:
		return fmt.Sprintf("%dd", int(elapsed.Hours()/24))
	}
}
