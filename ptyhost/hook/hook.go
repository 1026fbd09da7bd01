// Package hook is the relay that carries an agent's hook call to the pane host.
// It runs once for every event of every agent, so it imports only what starts
// at no cost: no net, fmt or encoding packages.
package hook

// The variables that the host gives every pane.
const (
	EnvPane       = "FOREDECK_PANE"
	EnvSocket     = "FOREDECK_HOOK_SOCKET"
	EnvCredential = "FOREDECK_HOOK_CREDENTIAL"
)

// Limits on payloads, in bytes.
const (
	MaxString = 16 << 10 // of each JSON string in a plain hook; the rest is cut
	MaxPlain  = 1 << 20  // a plain payload, after cutting
	MaxHeld   = 8 << 20  // a held payload, which is never cut
)
