// Package doctor checks what Foredeck depends on, and says how to mend each fault.
package doctor

import (
	"context"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"foredeck/app/api"
	"foredeck/app/git"
	"foredeck/app/loginenv"
	"foredeck/app/program"
	"foredeck/app/project"
	"foredeck/app/settings"
	"foredeck/app/watch"
	"foredeck/ptyhost"
)

// Doctor holds what is examined.
type Doctor struct {
	Programs program.Resolver
	Git      git.Git
	Host     *ptyhost.Client
	Projects *project.Store
	Hub      *watch.Hub
	// HostIsCurrent reports whether the host runs the installed binary.
	HostIsCurrent func(context.Context) bool
}

const patience = 10 * time.Second

// Examine runs every check.
func (d Doctor) Examine(ctx context.Context) []api.Check {
	checks := []api.Check{{Name: "Data folder", Result: api.CheckOK, Detail: string(d.Programs.Home)}, d.loginShell(), d.git(ctx)}
	checks = append(checks, d.forgeTool(ctx, "GitHub CLI", "gh"), d.forgeTool(ctx, "GitLab CLI", "glab"))
	agents, env := d.Programs.Agents()
	for _, agent := range agents {
		checks = append(checks, d.agent(ctx, agent, env))
	}
	reported := d.Hub.Current()
	return slices.Concat(checks, d.host(ctx), decks(reported.Decks), desktop(reported.Problems))
}

func ok(name, detail string) api.Check {
	return api.Check{Name: name, Result: api.CheckOK, Detail: detail}
}

func warning(name, detail, fix string) api.Check {
	return api.Check{Name: name, Result: api.CheckWarning, Detail: detail, Fix: fix}
}

func failed(name, detail, fix string) api.Check {
	return api.Check{Name: name, Result: api.CheckFailed, Detail: detail, Fix: fix}
}

func (d Doctor) loginShell() api.Check {
	const name = "Login shell"
	d.Programs.Login.Forget()
	env, err := d.Programs.Login.Get()
	if err != nil {
		return failed(name, err.Error(), "Mend the start-up file that hangs or exits; until then tasks get only a basic environment.")
	}
	return ok(name, env["SHELL"])
}

func (d Doctor) git(ctx context.Context) api.Check {
	version, err := d.Git.Version(ctx)
	if err != nil {
		return failed("Git", err.Error(), "Install git.")
	}
	if slices.Compare(numbers(versionNumber.FindString(version)), numbers(oldestGit)) < 0 {
		return failed("Git", version+" cannot predict conflicts or recognise squashed work", "Install git "+oldestGit+" or newer.")
	}
	return ok("Git", version)
}

// oldestGit is the first with `merge-tree --write-tree`.
const oldestGit = "2.38"

// forgeTool never fails, since pull requests can be finished in a browser.
func (d Doctor) forgeTool(ctx context.Context, name, program string) api.Check {
	cmd, err := d.Git.In("/").Command(ctx, program)
	if err != nil {
		return ok(name, program+" is not installed (optional), so pull requests are finished in the browser")
	}
	return ok(name, cmd.Path)
}

var versionNumber = regexp.MustCompile(`\d+(\.\d+)+`)

func (d Doctor) agent(ctx context.Context, agent api.Agent, env loginenv.Env) api.Check {
	fix := fmt.Sprintf("Run `%s`, or `foredeck config set %s PATH`.", agent.Install, settings.AgentPath(agent.Name))
	if agent.Problem != "" {
		cause, _, _ := strings.Cut(agent.Problem, "; ")
		return failed(agent.Label, cause, fix)
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, agent.Path, "--version")
	cmd.Env, cmd.WaitDelay = env.List(), time.Second
	out, err := cmd.Output()
	version := versionNumber.FindString(string(out))
	if err != nil || version == "" {
		return failed(agent.Label, agent.Path+" does not tell its version", fix)
	}
	if oldest := d.Programs.Adapter(agent.Name).Info().MinVersion; slices.Compare(numbers(version), numbers(oldest)) < 0 {
		return warning(agent.Label, fmt.Sprintf("%s is older than %s, so its state may show as unknown", version, oldest), fix)
	}
	return ok(agent.Label, version+" at "+agent.Path)
}

func numbers(version string) (parts []int) {
	for part := range strings.SplitSeq(version, ".") {
		number, _ := strconv.Atoi(part)
		parts = append(parts, number)
	}
	return parts
}
