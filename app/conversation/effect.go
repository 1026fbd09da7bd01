package conversation

import (
	"time"

	"foredeck/app/agent"
)

// Input is one signal: the agent's, or one of those below.
type Input struct {
	Signal agent.Signal
	At     time.Time
	// Key is unique to the input and the same when it is replayed. An ask takes it as its id.
	Key string
	// Hold names the hook that waits for a reply, if one does.
	Hold uint64
}

// Tick is the passing of time; see State.Deadline.
type Tick struct{}

// Prepared says that the setup script is over.
type Prepared struct{}

// Seen says that a person is looking at the conversation.
type Seen struct{}

// ScreenRead answers ReadScreen with the dialog that the screen shows, or "".
type ScreenRead struct{ Dialog string }

// Answered says that a surface has settled an ask and its hook has the reply.
type Answered struct{ Ask, Source, Outcome, Note string }

// Released says that an ask's hook was let go, so that the agent shows the request itself.
type Released struct{ Ask string }

// Interrupting says that a surface has pressed the agent's interrupt key.
type Interrupting struct{ Source string }

// HookEnded says that a held hook waits no longer.
type HookEnded struct {
	Hold    uint64
	Replied bool
}

// Exited says that the process is gone.
type Exited struct {
	Reason   string `json:"reason"`
	Abnormal bool   `json:"abnormal,omitempty"`
}

// Effect is something to carry out: one of the types below.
type Effect any

// Log adds a line to the timeline.
type Log struct{ Kind, Source, Text string }

// Open puts an ask in the queue.
type Open struct {
	ID       string
	Request  agent.Request
	Subagent string
}

// Close takes an ask out of the queue.
type Close struct{ ID, Source, Outcome string }

// LetGo ends a held hook without a decision.
type LetGo struct{ Hold uint64 }

// Name offers the task a title.
type Name struct {
	Title      string
	FromPrompt bool
}

// Move says that the agent now works in this folder, which may be in another checkout.
type Move struct{ Dir string }

// Insist presses the interrupt key again: a menu or vim's insert mode takes the first press for itself.
type Insist struct{}

// ReadScreen asks for a ScreenRead.
type ReadScreen struct{}

// The sources of events that no surface caused.
const (
	SourceAgent    = "agent"
	SourceTerminal = "terminal"
	SourceForedeck = "foredeck"
)
