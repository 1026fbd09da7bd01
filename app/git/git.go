// Package git runs the user's git, always with argument lists, one file for each subject.
// It parses only output that the user's configuration cannot change.
package git

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/charmbracelet/x/ansi"

	"foredeck/app/loginenv"
	"foredeck/app/text"
)

// Git runs git as the user's login shell would.
type Git struct{ Login *loginenv.Source }

// Tree runs git in one working tree. Its With methods return changed copies.
type Tree struct {
	Dir string

	login   *loginenv.Source
	env     []string
	config  []string
	input   string
	started func(pid int)
}

// In returns the tree at dir.
func (g Git) In(dir string) Tree { return Tree{Dir: dir, login: g.Login} }

// At is the same git in another folder.
func (t Tree) At(dir string) Tree {
	t.Dir = dir
	return t
}

// WithEnv adds NAME=value variables.
func (t Tree) WithEnv(variables ...string) Tree {
	t.env = slices.Concat(t.env, variables)
	return t
}

// WithConfig overrides settings, each given as name=value.
func (t Tree) WithConfig(settings ...string) Tree {
	t.config = slices.Clone(t.config)
	for _, setting := range settings {
		t.config = append(t.config, "-c", setting)
	}
	return t
}

// WithInput gives the command its standard input.
func (t Tree) WithInput(input string) Tree {
	t.input = input
	return t
}

// OnStart reports each process, which leads a process group of its own.
func (t Tree) OnStart(started func(pid int)) Tree {
	t.started = started
	return t
}

// Error is a command that ran and failed.
type Error struct {
	Command string
	Status  int
	Output  string // the end of what it and its hooks printed, safe to show
}

func (e *Error) Error() string {
	return strings.TrimSpace(fmt.Sprintf("%s failed with status %d\n%s", e.Command, e.Status, e.Output))
}

// saidNo reports whether err is a command's own "no".
func saidNo(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && failure.Status == 1
}

// redirecting matches the variables that would point git at another repository.
var redirecting = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_NAMESPACE", "GIT_*_PATHSPECS", "GIT_DIFF_OPTS"}

// Command prepares any program to run in the tree, with the environment that git gets.
// It has no terminal, so a prompt for a password fails and does not hang.
func (t Tree) Command(ctx context.Context, program string, args ...string) (*exec.Cmd, error) {
	env, _ := t.login.Get() // without the shell's variables, the system's tools will do
	env.Drop(redirecting)
	// Hooks call tools such as npm, which installers put in these folders.
	env["PATH"] += ":/opt/homebrew/bin:/usr/local/bin:" + env["HOME"] + "/.local/bin:" + env["HOME"] + "/.volta/bin"
	binary, err := env.LookPath(program, t.Dir)
	if err != nil {
		return nil, err
	}
	// Optional locks would make the agent's own git fail while we read.
	env["GIT_OPTIONAL_LOCKS"], env["GIT_TERMINAL_PROMPT"], env["GIT_EDITOR"], env["PWD"] = "0", "0", "true", t.Dir
	cmd := exec.CommandContext(ctx, binary, args...)
	cmd.Dir, cmd.Env = t.Dir, append(env.List(), t.env...)
	if t.input != "" {
		cmd.Stdin = strings.NewReader(t.input)
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) } // git then removes its locks
	cmd.WaitDelay = 2 * time.Second
	return cmd, nil
}

// Exec runs any program in the tree and returns its standard output, also when it fails.
func (t Tree) Exec(ctx context.Context, program string, args ...string) (string, error) {
	cmd, err := t.Command(ctx, program, args...)
	if err != nil {
		return "", err
	}
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Start(); err != nil {
		return "", err
	}
	if t.started != nil {
		t.started(cmd.Process.Pid)
	}
	// A daemon that a hook starts may keep the pipes open after the command has succeeded.
	if err = cmd.Wait(); err == nil || errors.Is(err, exec.ErrWaitDelay) {
		return stdout.String(), nil
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = &Error{program, exit.ExitCode(), Tail(stdout.String() + stderr.String())}
	}
	return stdout.String(), cmp.Or(context.Cause(ctx), err)
}

// Run runs git and returns its standard output, also when it fails.
func (t Tree) Run(ctx context.Context, args ...string) (string, error) {
	out, err := t.Exec(ctx, "git", slices.Concat(t.config, args)...)
	if failure, ok := errors.AsType[*Error](err); ok {
		failure.Command = "git " + args[0]
	}
	return out, err
}

// Do runs git for its effect.
func (t Tree) Do(ctx context.Context, args ...string) error {
	_, err := t.Run(ctx, args...)
	return err
}

// Line runs a git command that prints one line.
func (t Tree) Line(ctx context.Context, args ...string) (string, error) {
	out, err := t.Run(ctx, args...)
	return strings.TrimSuffix(out, "\n"), err
}

// Fields runs a git command that ends each item with a NUL, as -z makes it.
func (t Tree) Fields(ctx context.Context, args ...string) ([]string, error) {
	out, err := t.Run(ctx, args...)
	return fields(out), err
}

func fields(out string) []string {
	if out == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(out, "\x00"), "\x00")
}

// Tail returns the end of a command's output as plain, visible text.
func Tail(output string) string {
	const limit = 8 << 10
	if len(output) > limit {
		output = "…" + output[len(output)-limit:]
	}
	return text.Visible(strings.TrimSpace(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(ansi.Strip(output))))
}

// Version returns what `git version` prints.
func (g Git) Version(ctx context.Context) (string, error) {
	return g.In("/").Line(ctx, "version")
}
