// Package program works out what a new pane runs: the binary, its arguments and its environment.
package program

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"foredeck/app/agent"
	"foredeck/app/api"
	"foredeck/app/home"
	"foredeck/app/loginenv"
	"foredeck/app/settings"
	"foredeck/ptyhost"
)

// MaxPrompt is the longest first prompt in bytes. It travels as one argument, and Linux takes 128 KiB.
const MaxPrompt = 128_000

// Resolver knows the agents and where the user keeps them.
type Resolver struct {
	Adapters []agent.Adapter // the first is the default
	Login    *loginenv.Source
	Settings *settings.Store
	Home     home.Dir
}

// Adapter returns the adapter with this name, or nil for a plain terminal.
func (r Resolver) Adapter(name string) agent.Adapter {
	for _, adapter := range r.Adapters {
		if adapter.Info().Name == name {
			return adapter
		}
	}
	return nil
}

// Check refuses a request that cannot work, and fills in its defaults.
func (r Resolver) Check(request api.NewTask) (api.NewTask, error) {
	request.Agent = cmp.Or(request.Agent, r.Adapters[0].Info().Name)
	request.Cols, request.Rows = cmp.Or(request.Cols, 120), cmp.Or(request.Rows, 40)
	if strings.TrimSpace(request.Prompt) == "" {
		request.Prompt = ""
	}
	if request.Agent == api.Shell {
		if request.Prompt+request.Model+request.PermissionMode != "" {
			return request, api.Invalid("a shell takes no prompt, model or permission mode")
		}
		return request, nil
	}
	adapter := r.Adapter(request.Agent)
	if adapter == nil {
		var names []string
		for _, known := range r.Adapters {
			names = append(names, known.Info().Name)
		}
		return request, api.Invalid("Foredeck has no adapter for %q, only for %s; any other program runs as a shell task", request.Agent, strings.Join(names, ", "))
	}
	switch modes := adapter.Info().PermissionModes; {
	case len(request.Command) > 0:
		return request, api.Invalid("only a shell task takes a command")
	case request.PermissionMode != "" && !slices.Contains(modes, request.PermissionMode):
		return request, api.Invalid("the permission mode must be one of %s, not %q", strings.Join(modes, ", "), request.PermissionMode)
	case len(request.Prompt) > MaxPrompt:
		return request, api.Invalid("the first prompt is over the limit of %d bytes; put the text in a file and name that", MaxPrompt)
	case strings.ContainsRune(request.Prompt, 0):
		return request, api.Invalid("the first prompt holds a NUL byte, so it is not UTF-8 text")
	}
	return request, nil
}

// Task is what a pane is told of the task that it runs.
type Task struct {
	ID, Title, Project string
	Ports              []int
}

// Spec describes the pane for a checked request. The warnings belong on the task's timeline.
func (r Resolver) Spec(request api.NewTask, task Task, place Place) (spec ptyhost.Spec, warnings []string, err error) {
	env, loginErr := r.Login.Get()
	if loginErr != nil {
		warnings = append(warnings, "Started without your usual environment: "+loginErr.Error())
	}
	shell := env["SHELL"]
	maps.Copy(env, request.Env)
	r.prepare(env)
	maps.Copy(env, loginenv.Parse(slices.Concat(place.Env, PortVariables(task.Ports))))
	spec = ptyhost.Spec{Dir: place.Dir, Cols: request.Cols, Rows: request.Rows}

	switch adapter := r.Adapter(request.Agent); {
	case adapter != nil:
		for name, value := range adapter.Info().Env {
			env[name] = cmp.Or(env[name], value)
		}
		command := adapter.Command(agent.Launch{
			Title: task.Title, Prompt: request.Prompt, Model: request.Model, PermissionMode: request.PermissionMode,
			Dir: place.Dir, Root: place.Root, Adoptable: place.Adoptable, Env: env,
		})
		if command.Warning != "" {
			warnings = append(warnings, command.Warning)
		}
		spec.Agent, spec.Args, spec.Dir = true, command.Args, command.Dir
		spec.Path, err = r.locate(adapter.Info(), task.Project, env)
	case len(request.Command) > 0:
		spec.Args = request.Command[1:]
		spec.Path, err = env.LookPath(request.Command[0], place.Dir)
	default:
		spec.Args = []string{"-l"}
		spec.Path, err = env.LookPath(shell, place.Dir)
	}
	if err != nil {
		r.Login.Forget() // the user may be about to mend their PATH
		if loginErr != nil {
			err = fmt.Errorf("%w; %w", err, loginErr)
		}
		return spec, nil, api.Invalid("%v", err)
	}
	env["PWD"], env["FOREDECK_TASK"] = spec.Dir, task.ID
	spec.Env = env.List()
	return place.wrap(spec), warnings, nil
}

// foreign matches what describes the caller's own terminal or shell, and would mislead in ours.
var foreign = []string{
	"TERM_*", "TERMINFO", "TMUX", "TMUX_PANE", "STY", "ZELLIJ*", "ITERM_*", "LC_TERMINAL*", "KITTY_*", "WEZTERM_*", "GHOSTTY_*", "VTE_VERSION",
	"COLUMNS", "LINES", "COLORFGBG", "OLDPWD", "SHLVL", "_", "GPG_TTY", "SSH_TTY",
	"FOREDECK_WORKTREE*", "FOREDECK_PORTS", ptyhost.EnvPane, ptyhost.EnvHookSocket, ptyhost.EnvHookCredential,
}

func (r Resolver) prepare(env loginenv.Env) {
	env.Drop(foreign)
	for _, adapter := range r.Adapters {
		env.Drop(adapter.Info().Markers)
	}
	env["TERM"], env["COLORTERM"], env["TERM_PROGRAM"] = "xterm-256color", "truecolor", "Foredeck"
	env[home.Variable] = string(r.Home)
}

func (r Resolver) locate(info agent.Info, project string, env loginenv.Env) (string, error) {
	key := settings.AgentPath(info.Name)
	setting, err := r.Settings.Get(project, key)
	if err != nil {
		return "", err
	}
	path, err := env.LookPath(cmp.Or(setting.Value, info.Program), "/")
	switch {
	case err == nil:
		return filepath.Clean(path), nil
	case setting.Value != "":
		return "", fmt.Errorf("%s cannot start: %w; correct the setting %s", info.Label, err, key)
	}
	return "", fmt.Errorf("%s is not installed, or %w; run `%s`, or set %s", info.Label, err, info.Install, key)
}

// Agents says which agents can start, and returns the environment that they would get.
func (r Resolver) Agents() ([]api.Agent, loginenv.Env) {
	env, _ := r.Login.Get() // the doctor reports a failing shell
	r.prepare(env)
	var agents []api.Agent
	for _, adapter := range r.Adapters {
		info := adapter.Info()
		found := api.Agent{Name: info.Name, Label: info.Label, Install: info.Install, PermissionModes: info.PermissionModes}
		var err error
		if found.Path, err = r.locate(info, "", env); err != nil {
			found.Problem = err.Error()
			r.Login.Forget()
		}
		agents = append(agents, found)
	}
	return agents, env
}
