// Package git runs the user's git, always with argument lists.
package git

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"foredeck/app/loginenv"
)

// Git runs git as the user's login shell would.
type Git struct{ Login *loginenv.Source }

const patience = 10 * time.Second

func (g Git) read(ctx context.Context, dir string, args ...string) (string, error) {
	env, _ := g.Login.Get() // without the shell's variables, the system's git will do
	binary, err := env.LookPath("git", dir)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, binary, args...)
	// Optional locks would make the agent's own git fail while we read.
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append(env.List(), "GIT_OPTIONAL_LOCKS=0"), &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return strings.TrimSuffix(string(out), "\n"), nil
}

// Version returns what `git version` prints.
func (g Git) Version(ctx context.Context) (string, error) {
	return g.read(ctx, "/", "version")
}

// Root returns the top of the working tree that holds dir, or "" outside one.
func (g Git) Root(ctx context.Context, dir string) string {
	root, _ := g.read(ctx, dir, "rev-parse", "--show-toplevel")
	return root
}

// Branch returns the branch that is checked out in dir, or "" if none is.
func (g Git) Branch(ctx context.Context, dir string) string {
	branch, _ := g.read(ctx, dir, "branch", "--show-current")
	return branch
}
