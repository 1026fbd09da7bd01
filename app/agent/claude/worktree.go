package claude

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"

	"foredeck/app/agent"
)

// adopt has Claude Code take the worktree as its own, which keeps it out of the main checkout.
func adopt(launch agent.Launch, command *agent.Command) {
	if !trusted(launch) {
		// With --worktree it would exit, where inside the worktree it asks.
		command.Warning = "Claude Code does not trust this project yet, so it starts in the worktree without being confined to it"
		return
	}
	// Unless the session has a name, /exit deletes a clean worktree and its branch without asking.
	command.Args = append(command.Args, "--worktree="+filepath.Base(launch.Dir), "--name="+launch.Title)
	command.Dir = launch.Root
}

func trusted(launch agent.Launch) bool {
	var state struct {
		Projects map[string]struct {
			Trusted bool `json:"hasTrustDialogAccepted"`
		}
	}
	data, _ := os.ReadFile(filepath.Join(cmp.Or(launch.Env["CLAUDE_CONFIG_DIR"], launch.Env["HOME"]), ".claude.json"))
	return json.Unmarshal(data, &state) == nil && state.Projects[launch.Root].Trusted
}
