// Package agent is the boundary between Foredeck and each agent's own protocol.
// Nothing outside it and its subpackages branches on an agent's name.
package agent

import (
	"foredeck/app/api"
	"foredeck/ptyhost"
)

// Adapter starts one kind of agent, reads what it reports and words our answers for it.
type Adapter interface {
	Info() Info
	// Command says how to start it.
	Command(Launch) Command
	// Read turns a status report, title or hook payload into signals.
	Read(ptyhost.Entry) []Signal
	// Reply words an answer to the request whose Payload is given.
	Reply(payload []byte, answer Answer) ([]byte, error)
	// Dialog names the start-up dialog on this screen, or returns "" if there is none.
	Dialog(screen string) string
}

// Info declares what an agent is and can do.
type Info struct {
	Name, Label     string
	Program         string // looked up on the user's PATH
	Install         string // the command that installs it
	MinVersion      string
	PermissionModes []string
	InterruptKeys   string
	// Env holds variables that the agent gets unless the user sets them.
	Env map[string]string
	// Markers match the variables that a session exports to its children, as path.Match patterns.
	Markers []string
}

// Launch holds the choices for a new conversation.
type Launch struct {
	Title, Prompt, Model, PermissionMode string
	// Dir is the checkout to work in, and Root the project's main one.
	Dir, Root string
	// Adoptable says that Dir is a worktree in the agents' own folder for them.
	Adoptable bool
	Env       map[string]string
}

// Command is how to start an agent.
type Command struct {
	Args []string // without the program
	Dir  string
	// Warning says what the conversation has to do without.
	Warning string
}

// Answer is a person's decision, checked against the ask.
type Answer struct {
	Decision api.Decision
	Message  string
	// Stop, with a denial, also ends the turn.
	Stop bool
	// Answers holds the agent's own labels, or free text, for each question.
	Answers [][]string
}
