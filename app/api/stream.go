package api

// Update is a message of the watch stream at /api/watch. The first holds the whole
// current state; each later one holds what has changed since the one before.
type Update struct {
	Projects     []Project         `json:"projects,omitzero" doc:"All of them, when any has changed."`
	Settings     map[string]string `json:"settings,omitzero" doc:"All application settings, when any has changed."`
	Repositories []Repository      `json:"repositories,omitzero" doc:"Those that have changed. One appears once somebody looks at its project, or an agent works there."`
	Tasks        []Task            `json:"tasks" doc:"New and changed tasks. A closed one appears once, to leave the list."`
	Asks         []Ask             `json:"asks" doc:"New and changed asks."`
	Queue        []string          `json:"queue" doc:"The ids of all pending asks, oldest first."`
	OnShow       []string          `json:"on_show,omitzero" doc:"The asks that some screen shows whole, when that has changed."`
	Decks        []Deck            `json:"decks,omitzero" doc:"All plugged-in decks, when any has changed."`
	Problems     []SettingProblem  `json:"problems,omitzero" doc:"All that the desktop app cannot do as it is set, when that has changed."`
	Show         *Show             `json:"show,omitempty" doc:"A surface wants the window to come forward with this. Sent once, to the streams then open."`
}

// Show says what the window should bring forward. With neither field, it only comes forward.
type Show struct {
	Task string `json:"task,omitempty"`
	Ask  string `json:"ask,omitempty" doc:"Opens this request in full."`
}

// Deck is a plugged-in Stream Deck.
type Deck struct {
	Serial  string `json:"serial"`
	Model   string `json:"model" doc:"Its name, for people."`
	Problem string `json:"problem,omitempty" doc:"Why it will not open, and what to do."`
}

// Presence is what a client sends on the watch stream. It holds until the client sends
// another or goes. A result counts as read while someone looks at its task.
type Presence struct {
	Task         string           `json:"task" doc:"The task that a person is looking at; empty for none."`
	TerminalOnly bool             `json:"terminal_only,omitempty" doc:"The client cannot show asks, so the agent must."`
	Ask          string           `json:"ask,omitempty" doc:"The ask that the client shows whole. Controls with no display of their own act only on it."`
	Project      string           `json:"project,omitempty" doc:"The id of the project whose checkouts the client shows. They are kept fresh meanwhile."`
	Checkout     string           `json:"checkout,omitempty" doc:"The id of the checkout whose files the client shows."`
	Decks        []Deck           `json:"decks,omitempty" doc:"The decks that this client drives."`
	Problems     []SettingProblem `json:"problems,omitempty" doc:"What this client cannot do as it is set."`
}

// TerminalChoice is a client's first message on /api/terminal, which then goes on like /api/tasks/{task}/terminal.
type TerminalChoice struct {
	Task       string `json:"task"`
	ScreenOnly bool   `json:"screen_only,omitempty" doc:"Leaves the history out until the viewer misses output."`
}

// TerminalControl is a text message on /api/tasks/{task}/terminal.
// Binary messages carry output one way and typed bytes the other.
type TerminalControl struct {
	Type string `json:"type" enum:"size,resize,offer,ack,colors,refused" doc:"From the backend: size (resize before writing what follows) and refused (input was not taken). From a viewer: resize (the pane takes this size), offer (it does so once this viewer types, until it leaves), ack and colors."`
	Cols int    `json:"cols,omitempty"`
	Rows int    `json:"rows,omitempty"`
	// Bytes acknowledges output. Browsers buffer without limit, so this is their back-pressure.
	Bytes      int    `json:"bytes,omitempty" doc:"With ack: how much more output has been drawn. The backend pauses at 512 KiB unacknowledged."`
	Foreground uint32 `json:"foreground,omitempty" doc:"With colors: 0xRRGGBB."`
	Background uint32 `json:"background,omitempty"`
	Reason     string `json:"reason,omitempty" doc:"With refused."`
}

const (
	// Subprotocol is offered by every WebSocket client. A browser, which cannot set
	// headers, also offers TokenProtocol followed by its token.
	Subprotocol   = "foredeck"
	TokenProtocol = "token."

	// SurfaceHeader names the surface for the timeline: window, cli, tui, deck, menu, notification or shortcut.
	SurfaceHeader = "Foredeck-Surface"
	// PaneHeader names the pane that a client runs in, if any. An agent's pane is refused.
	PaneHeader = "Foredeck-Pane"
)
