// Package loginenv reads the environment of the user's interactive login shell. An app
// that was opened from the Finder has neither that PATH nor a locale.
package loginenv

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"time"
)

// Source reads the environment once, and again whenever a start-up file has changed.
type Source struct {
	base     Env
	patience time.Duration

	mu    sync.Mutex
	stamp string
	env   Env
	err   error
}

// New returns a source whose shell starts from base and may take as long as patience.
func New(base Env, patience time.Duration) *Source {
	base = maps.Clone(base)
	base["PATH"] = cmp.Or(base["PATH"], "/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin")
	base["HOME"] = cmp.Or(base["HOME"], "/")
	if base["SHELL"] == "" {
		base["SHELL"] = "/bin/sh"
		if runtime.GOOS == "darwin" {
			base["SHELL"] = "/bin/zsh"
		}
	}
	return &Source{base: base, patience: patience}
}

// Get returns a copy of the environment. If the shell fails, it returns the base with the error.
func (s *Source) Get() (Env, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if stamp := s.startupFiles(); s.env == nil || stamp != s.stamp {
		s.stamp = stamp
		if s.env, s.err = s.read(); s.err != nil {
			s.env = maps.Clone(s.base)
		}
		s.env["SHELL"] = s.base["SHELL"]
		if cmp.Or(s.env["LC_ALL"], s.env["LC_CTYPE"], s.env["LANG"]) == "" {
			s.env["LANG"] = "C.UTF-8"
			if runtime.GOOS == "darwin" {
				s.env["LANG"] = "en_US.UTF-8"
			}
		}
	}
	return maps.Clone(s.env), s.err
}

// Forget makes the next Get run the shell again.
func (s *Source) Forget() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.env = nil
}

func (s *Source) startupFiles() string {
	var stamp strings.Builder
	for _, name := range []string{".zshenv", ".zprofile", ".zshrc", ".bash_profile", ".bashrc", ".profile", ".config/fish/config.fish"} {
		dir := s.base["HOME"]
		if strings.HasPrefix(name, ".z") {
			dir = cmp.Or(s.base["ZDOTDIR"], dir)
		}
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil {
			fmt.Fprintln(&stamp, name, info.ModTime(), info.Size())
		}
	}
	return stamp.String()
}

// fence sets the variables apart from whatever the start-up and logout files print.
const fence = "-foredeck-environment-"

func (s *Source) read() (Env, error) {
	ctx, cancel := context.WithTimeout(context.Background(), s.patience)
	defer cancel()
	shell := s.base["SHELL"]
	cmd := exec.CommandContext(ctx, shell, "-l", "-i", "-c", "echo x"+fence+"; /usr/bin/env -0; echo x"+fence)
	cmd.Dir, cmd.Env = s.base["HOME"], s.base.List()
	// In a session of its own, the shell cannot take over a terminal, and its children die with it.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.WaitDelay = 100 * time.Millisecond // a daemon that the profile started may keep the pipe
	out, err := cmd.Output()
	if parts := strings.Split(string(out), "x"+fence+"\n"); len(parts) == 3 {
		return Parse(strings.Split(parts[1], "\x00")), nil
	}
	if ctx.Err() != nil {
		return nil, fmt.Errorf("your login shell %s did not finish starting within %s", shell, s.patience)
	}
	return nil, fmt.Errorf("your login shell %s gave no environment (%w)", shell, cmp.Or(err, errSilent))
}

var errSilent = errors.New("a start-up file ends it early")
