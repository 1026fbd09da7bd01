// Package ptyhost is the client of the pane host, the daemon that owns every
// terminal and outlives the backend. See docs/pane-host.md.
package ptyhost

import (
	"errors"

	"foredeck/ptyhost/hook"
	"foredeck/ptyhost/wire"
)

type (
	// Info describes a running host.
	Info = wire.Info
	// Spec says what to run in a new pane.
	Spec = wire.Spec
	// Pane describes one terminal.
	Pane = wire.Pane
	// Entry is one record of the journal.
	Entry = wire.Entry
	// Kind says what an Entry records.
	Kind = wire.Kind
	// Frame is what a viewer writes to its terminal next.
	Frame = wire.Frame
)

// The kinds of journal entries.
const (
	Status      = wire.Status      // Data is the text of an OSC 7501 report
	Title       = wire.Title       // Data is the title; it replaces an unacknowledged one
	Hook        = wire.Hook        // Data is the payload
	HeldHook    = wire.HeldHook    // the same, and the hook waits for Reply(Seq)
	HookReplied = wire.HookReplied // Reply succeeded for the HeldHook whose Seq is Ref
	HookGone    = wire.HookGone    // the HeldHook whose Seq is Ref went away unanswered
	HookRefused = wire.HookRefused // Data says why a payload was not taken
	Exit        = wire.Exit        // Code is the exit code, or minus the signal; a pane's last entry
	Lost        = wire.Lost        // earlier entries of this pane were dropped at the cap
)

// The variables that Spawn adds to a pane's environment.
const (
	EnvPane           = hook.EnvPane
	EnvHookSocket     = hook.EnvSocket
	EnvHookCredential = hook.EnvCredential
)

const (
	// Protocol is the version that this client speaks; compare Info.Protocol.
	Protocol = wire.Protocol
	// MaxInput is the most bytes that one Input or Reply carries.
	MaxInput = wire.MaxInput
)

// Conditions to test for with errors.Is.
var (
	ErrNotRunning = errors.New("the pane host is not running")
	ErrHostGone   = errors.New("the pane host went away")

	ErrExists    = wire.ErrExists    // Spawn was given a known ID
	ErrNoPane    = wire.ErrNoPane    // the pane is unknown or has been ended
	ErrNotHeld   = wire.ErrNotHeld   // the hook has gone or was answered
	ErrExited    = wire.ErrExited    // the pane's program has exited
	ErrInput     = wire.ErrInput     // the input could not arrive whole, so none was sent
	ErrDetached  = wire.ErrDetached  // the user pressed Ctrl-], or the attachment was closed
	ErrReplaced  = wire.ErrReplaced  // a newer reader has the journal
	ErrForbidden = wire.ErrForbidden // the caller runs inside an agent's pane
	ErrProtocol  = wire.ErrProtocol  // only Info, Upgrade and Shutdown work until an upgrade
)
