// Package api holds Foredeck's wire types and the Go client: all that a surface imports.
//
// Text that came from an agent has its control and direction characters spelled out
// before it reaches these types, so every surface can show it as it is.
package api

import "time"

// State says what a conversation is doing.
type State string

const (
	Starting State = "starting"
	Working  State = "working"
	Waiting  State = "waiting" // a person is needed
	Done     State = "done"    // finished and unread
	Idle     State = "idle"
	Failed   State = "error"
	Parked   State = "parked"
	Ended    State = "ended"
	Unknown  State = "unknown"
)

// States lists every state, the most urgent first.
var States = []State{Waiting, Failed, Done, Working, Starting, Unknown, Idle, Parked, Ended}

// The statuses of a task.
const (
	Open   = "open"
	Closed = "closed"
)

// The places of a new task.
const (
	InMain     = "main"
	InWorktree = "worktree"
)

// Shell is the agent name of a plain terminal.
const Shell = "shell"

// Project is a folder that tasks run in.
type Project struct {
	ID   string `json:"id"`
	Name string `json:"name" doc:"Unique among projects."`
	Dir  string `json:"dir"`
}

// Task is a durable job. Its state and process fields are those of its current conversation.
type Task struct {
	ID            string         `json:"id"`
	Title         string         `json:"title"`
	Project       string         `json:"project" doc:"The project's name."`
	ProjectID     string         `json:"project_id"`
	Status        string         `json:"status" enum:"queued,open,waiting,closed"`
	Agent         string         `json:"agent" doc:"An agent's name, or shell."`
	State         State          `json:"state" enum:"starting,working,waiting,done,idle,error,parked,ended,unknown"`
	Label         string         `json:"label" doc:"The state in words."`
	Urgency       int            `json:"urgency" doc:"Above 0 when the task wants a look; the highest comes first."`
	Detail        string         `json:"detail" doc:"One line: the request, the running step, the result or the error."`
	Missing       string         `json:"missing,omitempty" doc:"What Foredeck cannot do for this task, and why."`
	Since         time.Time      `json:"since" doc:"When the state began."`
	FinishedAt    time.Time      `json:"finished_at,omitzero" doc:"When a turn ended whose result nobody has read, even if a background shell keeps the task working."`
	Progress      Progress       `json:"progress,omitzero" doc:"Present while the agent keeps a list of steps."`
	Dir           string         `json:"dir"`
	Branch        string         `json:"branch"`
	Checkout      string         `json:"checkout" doc:"The id of the checkout at dir."`
	Worktree      bool           `json:"worktree" doc:"It runs outside the project's main checkout."`
	Base          string         `json:"base,omitempty" doc:"The commit that its checkout was at when it began there."`
	Ports         []int          `json:"ports" doc:"Its own two; the first is PORT."`
	Busy          bool           `json:"busy" doc:"A turn or a subagent is under way, so its files may change."`
	PID           int            `json:"pid,omitempty" doc:"The pane's process, while it runs."`
	AgentSession  string         `json:"agent_session,omitempty"`
	Conversations []Conversation `json:"conversations"`
	CreatedAt     time.Time      `json:"created_at"`
}

// Look is the state whose colour and shape the task takes: an agent that crashed looks failed.
func (t Task) Look() State {
	if t.State == Ended && t.Urgency > 0 {
		return Failed
	}
	return t.State
}

// Progress sums up an agent's own list of steps.
type Progress struct {
	Done  int    `json:"done"`
	Total int    `json:"total"`
	Step  string `json:"step" doc:"The running step, or else the next."`
}

// Conversation is one agent's work on a task.
type Conversation struct {
	ID      string `json:"id"`
	Agent   string `json:"agent"`
	State   State  `json:"state" enum:"starting,working,waiting,done,idle,error,parked,ended,unknown"`
	Current bool   `json:"current"`
	Pane    string `json:"pane" doc:"Its terminal in the pane host."`
}

// NewTask asks for a task to be started.
type NewTask struct {
	Dir            string            `json:"dir" minLength:"1" doc:"An absolute folder. Its project is added if it is new."`
	Title          string            `json:"title,omitempty" doc:"Left out, the agent names the task."`
	Prompt         string            `json:"prompt,omitempty"`
	Agent          string            `json:"agent,omitempty" doc:"An agent's name, or shell. Default: claude."`
	Command        []string          `json:"command,omitempty" doc:"What a shell task runs in place of the login shell."`
	Model          string            `json:"model,omitempty"`
	PermissionMode string            `json:"permission_mode,omitempty"`
	Place          string            `json:"place,omitempty" enum:"main,worktree" doc:"The main checkout, or a new worktree of its own. Default: the checkout that holds dir; for an agent in the main one, the setting worktree.by_default decides."`
	Cols           int               `json:"cols,omitempty" minimum:"2" maximum:"1000"`
	Rows           int               `json:"rows,omitempty" minimum:"2" maximum:"500"`
	Env            map[string]string `json:"env,omitempty" doc:"Laid over the login environment for this task, and never stored."`
}

// Event is one line of a task's timeline.
type Event struct {
	At     time.Time `json:"at"`
	Kind   string    `json:"kind" enum:"task,prompt,permission,question,plan,dialog,decision,message,done,idle,error,ended,note"`
	Source string    `json:"source" doc:"agent, terminal, foredeck, or the surface that acted."`
	Text   string    `json:"text"`
}

// Screen is a pane's text.
type Screen struct {
	Text string `json:"text"`
}

// NewProject names a folder to add. A folder inside a git repository adds the repository.
type NewProject struct {
	Dir string `json:"dir" minLength:"1" doc:"Absolute, or starting with ~/."`
}

// EndTask says what goes with a task.
type EndTask struct {
	Remove  bool `json:"remove,omitempty" query:"remove" doc:"Also remove its worktree."`
	Discard bool `json:"discard,omitempty" query:"discard" doc:"Do so even if the worktree has unmerged work."`
}

// Rename gives a task a title that its agent will no longer change.
type Rename struct {
	Title string `json:"title"`
}

// Keys are bytes for a pane.
type Keys struct {
	Bytes []byte `json:"bytes" doc:"Base64."`
}
