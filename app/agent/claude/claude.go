// Package claude adapts Claude Code: state from its OSC 7501 reports, details and
// decisions from command hooks in a plugin that only our sessions load.
package claude

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"strings"

	"foredeck/app/agent"
	"foredeck/app/home"
	"foredeck/ptyhost"
)

// Adapter implements agent.Adapter.
type Adapter struct{ plugin string }

// holdSeconds is the longest that Claude Code waits for our answer: a week.
const holdSeconds = 7 * 24 * 60 * 60

// Install writes the plugin, whose hooks run the relay, and returns the adapter that loads it.
// The user's own settings are neither read nor written; their hooks run beside ours.
func Install(plugin, relay string) (Adapter, error) {
	type object = map[string]any
	hooks := object{}
	for event := range hookReaders {
		hook := object{"type": "command", "command": relay, "args": []string{}}
		if event == permissionRequest {
			hook["args"], hook["timeout"] = []string{"--hold"}, holdSeconds
		}
		hooks[event] = []object{{"hooks": []object{hook}}}
	}
	for name, content := range map[string]object{
		".claude-plugin/plugin.json": {"name": "foredeck", "description": "Tells Foredeck what this session is doing."},
		"hooks/hooks.json":           {"hooks": hooks},
	} {
		data, err := json.MarshalIndent(content, "", "  ")
		if err != nil {
			return Adapter{}, err
		}
		if err := home.Install(filepath.Join(plugin, name), data, 0o600); err != nil {
			return Adapter{}, err
		}
	}
	return Adapter{plugin}, nil
}

func (Adapter) Info() agent.Info {
	return agent.Info{
		Name: "claude", Label: "Claude Code", Program: "claude",
		Install:         "npm install -g @anthropic-ai/claude-code",
		MinVersion:      "2.1.287",
		PermissionModes: []string{"manual", "acceptEdits", "plan", "auto", "dontAsk"},
		InterruptKeys:   "\x1b",
		// Without this, newer models keep no list of steps.
		Env: map[string]string{"CLAUDE_CODE_ENABLE_TODO_TOOLS": "1"},
		Markers: []string{
			"CLAUDECODE", "AI_AGENT", "CLAUDE_PID", "CLAUDE_EFFORT", "CLAUDE_CODE_CHILD_*", "CLAUDE_CODE_SESSION_*",
			"CLAUDE_CODE_MESSAGING_*", "CLAUDE_CODE_ENTRYPOINT", "CLAUDE_CODE_EXECPATH",
		},
	}
}

func (a Adapter) Command(launch agent.Launch) agent.Command {
	command := agent.Command{Args: []string{"--plugin-dir", a.plugin}, Dir: launch.Dir}
	if launch.Adoptable {
		adopt(launch, &command)
	}
	if launch.Model != "" {
		command.Args = append(command.Args, "--model="+launch.Model)
	}
	if launch.PermissionMode != "" {
		command.Args = append(command.Args, "--permission-mode="+launch.PermissionMode)
	}
	if prompt := launch.Prompt; prompt != "" {
		// Even after "--", a lone word such as "update" would run as a subcommand.
		if !strings.ContainsAny(prompt, " \n") {
			prompt += " "
		}
		command.Args = append(command.Args, "--", prompt)
	}
	return command
}

func (Adapter) Read(entry ptyhost.Entry) []agent.Signal {
	switch entry.Kind {
	case ptyhost.Status:
		return readReport(string(entry.Data))
	case ptyhost.Title:
		return readTitle(string(entry.Data))
	default:
		return readHook(entry.Data)
	}
}

var dialogFooter = regexp.MustCompile(`(?i)enter to (confirm|continue|select)|esc to (cancel|exit)|^\s*❯\s*1\.|paste code here`)

// Dialog recognises the dialogs that come before the first report: onboarding, login,
// the API key and settings warnings.
func (Adapter) Dialog(screen string) string {
	heading := ""
	for line := range strings.Lines(screen) {
		if heading == "" && words.MatchString(line) {
			heading = strings.Trim(line, " │\n")
		}
		if dialogFooter.MatchString(line) {
			return heading
		}
	}
	return ""
}

var words = regexp.MustCompile(`\pL{2}`)
