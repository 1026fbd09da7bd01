package settings

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"foredeck/app/agent"
	"foredeck/app/api"
)

type key struct {
	name, initial, help string
	kind
}

// kind says which values a key takes, and where it can be set.
type kind struct {
	expects    string
	valid      func(string) bool
	perProject bool
}

func oneOf(choices ...string) kind {
	return kind{expects: "one of " + strings.Join(choices, ", "), valid: func(value string) bool { return slices.Contains(choices, value) }}
}

func between(least, most int) kind {
	return kind{expects: fmt.Sprintf("a whole number from %d to %d", least, most), valid: func(value string) bool {
		number, err := strconv.Atoi(value)
		return err == nil && number >= least && number <= most
	}}
}

func (k kind) orProject() kind {
	k.perProject = true
	return k
}

var absolutePath = kind{expects: "an absolute path", valid: filepath.IsAbs}

// AgentPath is the key that names an agent's binary.
func AgentPath(name string) string { return "agents." + name + ".path" }

func keysFor(agents []agent.Info) []key {
	keys := []key{
		{"appearance.theme", "system", "The window's colours.", oneOf("system", "light", "dark")},
		{"terminal.font_size", "13", "The terminal's font size, in pixels.", between(8, 32)},
		{api.DeckBrightness, "70", "A Stream Deck's brightness, in percent.", between(10, 100)},
		{api.DeckDimAfter, "10", "The minutes without a press or a new ask after which a deck dims. 0 never dims it.", between(0, 1440)},
	}
	for _, info := range agents {
		keys = append(keys, key{AgentPath(info.Name), "", "The binary of " + info.Label + ". Empty looks on your login shell's PATH.", absolutePath.orProject()})
	}
	return keys
}
