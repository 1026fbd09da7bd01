package wire

import "time"

// Limits on what a client may ask for.
const (
	MinCols  = 2
	MaxCols  = 1000
	MaxRows  = 500
	MaxInput = 8 << 20 // bytes in one input or one reply to a hook
)

// Info describes a running host.
type Info struct {
	PID      int
	Epoch    string // new for a fresh host; survives upgrades
	Protocol int
	Build    string // identifies the content of the running binary
}

// Spec says what to run in a new pane.
type Spec struct {
	ID         string
	Path       string   // absolute, or relative to Dir; PATH is not searched
	Args       []string // without argv[0]
	Dir        string
	Env        []string // the whole environment; the host adds only the hook's variables
	Cols, Rows int
	Agent      bool // its processes may use only the hook route
}

// Pane describes one terminal. An exited pane keeps its screen until it is ended.
type Pane struct {
	ID         string
	PID        int
	Agent      bool
	Cols, Rows int
	Exited     bool
}

// Kind says what an Entry records.
type Kind string

// The kinds of entries; package ptyhost documents them.
const (
	Status      Kind = "status"
	Title       Kind = "title"
	Hook        Kind = "hook"
	HeldHook    Kind = "held-hook"
	HookReplied Kind = "hook-replied"
	HookGone    Kind = "hook-gone"
	HookRefused Kind = "hook-refused"
	Exit        Kind = "exit"
	Lost        Kind = "lost"
)

// Entry is one record of the journal. Seq rises, with gaps where titles
// coalesced or entries were lost.
type Entry struct {
	Seq  uint64
	At   time.Time
	Pane string
	Kind Kind
	Data []byte
	Ref  uint64
	Code int
}

// Frame is what a viewer writes to its terminal next. If Cols is above zero,
// the viewer first resizes the terminal to Cols and Rows.
type Frame struct {
	Cols, Rows int
	Data       []byte
}
