package settings

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"foredeck/app/agent"
	"foredeck/app/api"
	"foredeck/native/chord"
)

type key struct {
	name, initial, help string
	kind
}

// kind says which values a key takes, and where it can be set.
type kind struct {
	expects    string
	valid      func(string) bool
	choices    []string
	perProject bool
}

func oneOf(choices ...string) kind {
	return kind{choices: choices, expects: "one of " + strings.Join(choices, ", "), valid: func(value string) bool { return slices.Contains(choices, value) }}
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

var (
	absolutePath = kind{expects: "an absolute path", valid: filepath.IsAbs}
	anyText      = kind{expects: "text", valid: func(value string) bool { return !strings.ContainsRune(value, 0) }}
	branchName   = kind{expects: "a branch's name", valid: func(value string) bool { return !strings.ContainsAny(value, " \t\n\x00~^:?*[\\") }}
	shortcut     = kind{expects: chord.Expects, valid: func(value string) bool {
		_, ok := chord.Parse(value)
		return ok
	}}
	portRange = kind{expects: "a range between 1024 and 65535, such as 4100-4999", valid: func(value string) bool {
		first, last := PortRange(value)
		return first >= 1024 && first < last && last <= 65535
	}}
)

// PortRange reads "4100-4999".
func PortRange(value string) (first, last int) {
	from, to, _ := strings.Cut(value, "-")
	first, _ = strconv.Atoi(strings.TrimSpace(from))
	last, _ = strconv.Atoi(strings.TrimSpace(to))
	return first, last
}

// The keys that the backend itself reads.
const (
	Ports             = "tasks.ports"
	Teardown          = "tasks.teardown"
	DefaultBranch     = "git.default_branch"
	CheckCommand      = "merge.check"
	WorktreeByDefault = "worktree.by_default"
	WorktreeBase      = "worktree.base"
	WorktreesDir      = "worktree.dir"
	Setup             = "worktree.setup"
)

// AgentPath is the key that names an agent's binary.
func AgentPath(name string) string { return "agents." + name + ".path" }

func keysFor(agents []agent.Info) []key {
	keys := []key{
		{"appearance.theme", "system", "The window's colours.", oneOf("system", "light", "dark")},
		{"terminal.font_size", "13", "The terminal's font size, in pixels.", between(8, 32)},
		{api.DeckBrightness, "70", "A Stream Deck's brightness, in percent.", between(10, 100)},
		{api.DeckDimAfter, "10", "The minutes without a press or a new ask after which a deck dims. 0 never dims it.", between(0, 1440)},
		{api.NotifyPermission, "true", "Whether to notify when an agent wants a permission or has a plan.", oneOf("true", "false")},
		{api.NotifyQuestion, "true", "Whether to notify when an agent has a question or shows a dialog.", oneOf("true", "false")},
		{api.NotifyError, "true", "Whether to notify when a task fails.", oneOf("true", "false")},
		{api.NotifyFinished, "true", "Whether to notify when a turn finishes.", oneOf("true", "false")},
		{api.ShortcutShow, "ctrl+alt+cmd+f", "The global shortcut that shows or hides the window, or none.", shortcut},
		{api.ShortcutNext, "ctrl+alt+cmd+j", "The global shortcut for the next task that needs you, or none.", shortcut},
		{api.ShortcutNewTask, "ctrl+alt+cmd+t", "The global shortcut for a new task, or none.", shortcut},
		{api.ShortcutAllow, "ctrl+alt+cmd+y", "The global shortcut that allows the ask on show, or none.", shortcut},
		{api.ShortcutDeny, "ctrl+alt+cmd+n", "The global shortcut that denies the ask on show, or none.", shortcut},
		{api.StartAtLogin, "false", "Whether the desktop app opens when you log in.", oneOf("true", "false")},
		{api.StayAwake, "true", "Whether the desktop app keeps an idle machine from sleeping while agents work.", oneOf("true", "false")},
		{Ports, "4100-4999", "The range from which each task gets two ports, as PORT and FOREDECK_PORTS.", portRange.orProject()},
		{DefaultBranch, "", "The branch that work is merged into. Empty takes the remote's HEAD, or the usual name.", branchName.orProject()},
		{WorktreeByDefault, "false", "Whether a new agent task gets a worktree of its own.", oneOf("true", "false").orProject()},
		{WorktreeBase, "head", "Where a new worktree starts: the local HEAD, with unpushed commits, or the remote's default branch.", oneOf("head", "origin").orProject()},
		{WorktreesDir, "", "Where worktrees go. Empty is .claude/worktrees, the only place where Claude Code confines itself to one.", anyText.orProject()},
		{Setup, "", "A shell script that runs in a new worktree before its agent. Empty copies the files of .worktreeinclude.", anyText.orProject()},
		{Teardown, "", "A shell script that runs in a task's folder when the task ends.", anyText.orProject()},
		{CheckCommand, "", "A shell command that a checkout must pass in the merge queue.", anyText.orProject()},
	}
	for _, info := range agents {
		keys = append(keys, key{AgentPath(info.Name), "", "The binary of " + info.Label + ". Empty looks on your login shell's PATH.", absolutePath.orProject()})
	}
	return keys
}
