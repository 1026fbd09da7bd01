package api

import "time"

// AskKind says what an agent needs from a person.
type AskKind string

const (
	Permission AskKind = "permission"
	Questions  AskKind = "question"
	Plan       AskKind = "plan"
	Dialog     AskKind = "dialog" // answerable only in the terminal
)

// Risk says how deliberate an approval must be. It never approves anything.
type Risk string

const (
	Normal  Risk = "normal"
	Careful Risk = "careful"
)

// Ask is something that only a person can settle.
type Ask struct {
	ID           string     `json:"id"`
	Task         string     `json:"task"`
	Conversation string     `json:"conversation"`
	Kind         AskKind    `json:"kind" enum:"permission,question,plan,dialog"`
	Headline     string     `json:"headline" doc:"What is wanted, in a few words."`
	Tool         string     `json:"tool"`
	Detail       string     `json:"detail" doc:"The whole request, which a surface must show before it approves."`
	Preview      string     `json:"preview,omitempty" doc:"The start of an edit, as lines that begin with - or +."`
	Risk         Risk       `json:"risk" enum:"normal,careful"`
	RiskReason   string     `json:"risk_reason,omitempty"`
	AlwaysRule   string     `json:"always_rule,omitempty" doc:"What the decision always would grant. Absent when it is not offered."`
	Plan         string     `json:"plan,omitempty" doc:"Markdown."`
	Questions    []Question `json:"questions,omitempty"`
	Subagent     string     `json:"subagent,omitempty" doc:"The subagent that asks, if it is one."`
	Answerable   bool       `json:"answerable" doc:"False when only the terminal can settle it."`
	OnScreen     bool       `json:"on_screen" doc:"False until the decision terminal makes the agent show it."`
	CreatedAt    time.Time  `json:"created_at"`
}

// Question is one part of an ask of the kind question. Free text is always accepted.
type Question struct {
	Text    string   `json:"text"`
	Header  string   `json:"header,omitempty"`
	Options []string `json:"options"`
	Hints   []string `json:"hints" doc:"One for each option; may be empty."`
	Multi   bool     `json:"multi"`
}

// Decision is what a person does with an ask.
type Decision string

const (
	Allow      Decision = "allow"
	Always     Decision = "always"
	Deny       Decision = "deny"
	Respond    Decision = "respond"  // answers the questions
	ToTerminal Decision = "terminal" // lets the agent show the request itself
)

// Answer settles an ask.
type Answer struct {
	Decision Decision   `json:"decision" enum:"allow,always,deny,respond,terminal"`
	Message  string     `json:"message,omitempty" maxLength:"100000" doc:"With deny: a note for the agent."`
	Answers  [][]string `json:"answers,omitempty" doc:"With respond: for each question, its chosen labels or free text."`
}
