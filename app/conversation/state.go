// Package conversation decides what state a conversation is in. It is pure: Step takes the
// previous state and one signal, and returns the new state and the effects to carry out.
package conversation

import (
	"slices"
	"time"

	"foredeck/app/agent"
	"foredeck/app/api"
)

// State is all that is remembered between signals. It is stored as JSON.
type State struct {
	Phase   agent.Phase `json:"phase"`
	Text    string      `json:"text,omitempty"` // what the agent said with the phase
	Session string      `json:"session,omitempty"`
	Dir     string      `json:"dir,omitempty"` // where the agent last said it was
	// Given is the title that the agent was started with, and will repeat as if it were its own.
	Given     string  `json:"given,omitempty"`
	Preparing bool    `json:"preparing,omitempty"` // a setup script runs first
	Plain     bool    `json:"plain,omitempty"`     // a terminal with no agent
	Exit      *Exited `json:"exit,omitempty"`

	// Which of the agent's channels have been heard, and whether the other has had time enough.
	Reports bool `json:"reports,omitempty"`
	Hooks   bool `json:"hooks,omitempty"`
	Judged  bool `json:"judged,omitempty"`
	// Ready is set once the agent is past its start-up dialogs.
	Ready     bool      `json:"ready,omitempty"`
	StartedAt time.Time `json:"started_at,omitzero"`
	CheckAt   time.Time `json:"check_at,omitzero"`

	Briefed    bool      `json:"briefed,omitempty"` // the first prompt has yet to be acknowledged
	InTurn     bool      `json:"in_turn,omitempty"`
	Paused     bool      `json:"paused,omitempty"` // the last turn ended with jobs that will wake the agent
	Unread     bool      `json:"unread,omitempty"`
	Prompt     string    `json:"prompt,omitempty"`
	Result     string    `json:"result,omitempty"`
	FinishedAt time.Time `json:"finished_at,omitzero"`
	// Closing lasts from the hook that ends a turn to the report that confirms it.
	// Until then, one of the user's own hooks can make the agent go on.
	Closing bool `json:"closing,omitempty"`
	// Until RestAt, rest is not believed, because a turn is about to begin.
	RestAt time.Time `json:"rest_at,omitzero"`
	// InsistAt is when a turn that was asked to stop is asked once more.
	InsistAt time.Time `json:"insist_at,omitzero"`

	Jobs   []agent.Job      `json:"jobs,omitempty"`
	Calls  []agent.Call     `json:"calls,omitempty"` // begun, and not yet tied to an ask
	Steps  []agent.PlanStep `json:"steps,omitempty"`
	Asks   []Ask            `json:"asks,omitempty"`
	Block  Block            `json:"block,omitzero"`
	Notice string           `json:"notice,omitempty"` // the latest, so that repeats are logged once
}

// Ask is what the state needs to know of a pending ask.
type Ask struct {
	ID       string      `json:"id"`
	Kind     api.AskKind `json:"kind"`
	Summary  string      `json:"summary"`
	Subject  string      `json:"subject,omitempty"`
	Job      string      `json:"job,omitempty"`
	Call     string      `json:"call,omitempty"`
	Hold     uint64      `json:"hold,omitempty"` // the waiting hook; 0 once released
	OnScreen bool        `json:"on_screen,omitempty"`
}

// Block is the dialog that the terminal shows.
type Block struct {
	Key     string `json:"key"`
	Text    string `json:"text"`
	Subject string `json:"subject,omitempty"`
	// Owner is the ask that this dialog stands for.
	Owner string `json:"owner,omitempty"`
	// Stale says that an ask was just settled, so the dialog is probably closing.
	Stale bool `json:"stale,omitempty"`
	// DueAt is when a block that still has no owner is given one.
	DueAt time.Time `json:"due_at,omitzero"`
}

// NewAgent is the state of an agent that has just been launched, with or without a first prompt.
func NewAgent(now time.Time, briefed bool) State {
	return State{Phase: agent.Starting, Briefed: briefed, StartedAt: now, CheckAt: now.Add(lookEvery)}
}

// AfterSetup is the same state for a pane that runs a setup script first, however long that takes.
func (s State) AfterSetup() State {
	s.Preparing, s.CheckAt = !s.Plain, time.Time{}
	return s
}

// NewTerminal is the state of a plain terminal.
func NewTerminal() State {
	return State{Phase: agent.Idle, Plain: true}
}

// Deadline says when the state next wants a Tick. Zero means never.
func (s State) Deadline() time.Time {
	times := slices.DeleteFunc([]time.Time{s.CheckAt, s.RestAt, s.InsistAt, s.Block.DueAt}, time.Time.IsZero)
	if len(times) == 0 {
		return time.Time{}
	}
	return slices.MinFunc(times, time.Time.Compare)
}

// Ask finds a pending ask.
func (s State) Ask(id string) (Ask, bool) {
	if i := slices.IndexFunc(s.Asks, func(ask Ask) bool { return ask.ID == id }); i >= 0 {
		return s.Asks[i], true
	}
	return Ask{}, false
}

// Busy reports whether a turn or a subagent is under way. A background shell does not count.
func (s State) Busy() bool {
	switch view := s.activity(); view.State {
	case api.Working:
		return !s.onlyShellsLeft()
	case api.Waiting:
		return s.InTurn || !s.Hooks || s.Paused && !s.onlyShellsLeft()
	default:
		return view.State == api.Starting
	}
}

// onlyShellsLeft is true after a turn that left, say, a dev server running, which may never end.
func (s State) onlyShellsLeft() bool {
	return s.Paused && len(s.Jobs) > 0 && !slices.ContainsFunc(s.Jobs, func(job agent.Job) bool { return job.Kind != agent.ShellJob })
}

// Interruptible reports whether the agent's own interrupt key would stop something.
func (s State) Interruptible() bool {
	if slices.ContainsFunc(s.Asks, func(ask Ask) bool { return ask.OnScreen }) {
		return true
	}
	return (s.Phase == agent.Working || s.Phase == agent.Blocked) && !s.Paused
}
