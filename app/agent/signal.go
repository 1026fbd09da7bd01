package agent

import "foredeck/app/api"

// Signal is one fact about a conversation, in no particular agent's words.
//
// An agent has two channels, which can arrive in either order and fail separately:
// status reports say what it is doing, and hooks give the details and take decisions.
type Signal any

// Phase is what an agent says it is doing.
type Phase string

const (
	Starting Phase = "starting"
	Idle     Phase = "idle"
	Working  Phase = "working"
	Blocked  Phase = "blocked"
	Done     Phase = "done"
	Failed   Phase = "failed"
)

// Report is a status report. Starting withdraws the previous one.
type Report struct {
	Phase Phase
	Text  string
	// ForRequest marks a Blocked that a hook will also announce, as a Request with this Subject.
	ForRequest bool
	Subject    string
}

// Busy is a weak hint, such as a spinner in the title, for agents that send no reports.
type Busy struct{ Busy bool }

// Title is the agent's name for the conversation.
type Title struct{ Text string }

// Session comes with every hook, and gives the agent's current id for the conversation.
type Session struct {
	ID  string
	Dir string // where the main agent is; empty for a subagent's hook
}

// Cleared says that the agent has dropped its context and started afresh.
type Cleared struct{}

// Prompted starts a turn. Text is empty when the agent woke by itself.
type Prompted struct{ Text string }

// TurnEnded ends a turn, though Jobs may go on.
type TurnEnded struct {
	Result string
	Jobs   []Job
}

// TurnFailed ends a turn with an error.
type TurnFailed struct{ Text string }

// Job is background work. As a signal, it says that the work has begun.
type Job struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Kind string `json:"kind,omitempty"` // a noun, such as shell or subagent
}

// ShellJob is the Kind of a command that runs in the background.
const ShellJob = "shell"

// PlanStep adds or changes a step of the agent's own list. Empty fields keep their values.
type PlanStep struct {
	ID     string     `json:"id"`
	Text   string     `json:"text"`
	Doing  string     `json:"doing,omitempty"` // the text while it runs
	Status StepStatus `json:"status,omitempty"`
}

// StepStatus is how far a step has come.
type StepStatus string

const (
	StepPending StepStatus = "pending"
	StepRunning StepStatus = "running"
	StepDone    StepStatus = "done"
	StepDropped StepStatus = "dropped"
)

// JobEnded says that background work is over.
type JobEnded struct{ ID string }

// Call is a use of a tool. As a signal, it says that the use has begun.
type Call struct {
	ID     string `json:"id"`
	Job    string `json:"job,omitempty"` // the subagent; empty for the main agent
	Digest string `json:"digest"`        // equal in the Request for this call
}

// CallEnded says that a tool has run.
type CallEnded struct{ ID string }

// CallsEnded says that every call which a subagent has begun is over, whether or not it ran.
type CallsEnded struct{ Job string }

// Request is a held hook that waits for a person. Its text is raw, as the agent wrote it.
type Request struct {
	Kind                                        api.AskKind
	Headline, Tool, Detail, Preview, AlwaysRule string
	Plan                                        string
	Questions                                   []api.Question
	Action                                      Action

	Job, Digest, Subject string
	// OnScreen is false if the agent shows the request only once the hook is released.
	OnScreen bool
	// Payload is what Adapter.Reply needs.
	Payload []byte
}

// Action is what a permission would let the agent do, for judging its risk.
type Action struct {
	Dir     string // where it would run
	Command string
	Paths   []string
	// Concern is a reason for care that only the adapter can see.
	Concern string
}

// Notice puts something that could not be understood on the timeline.
type Notice struct{ Text string }
