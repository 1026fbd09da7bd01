package testkit

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"foredeck/app/api"
	"foredeck/app/home"
)

// World is a scratch user: a home folder, a Foredeck data folder, Claude Code's
// configuration and a git project that it trusts. Nothing of the real user's reaches it.
type World struct {
	Root      string   `json:"root"`
	Home      string   `json:"home"`
	Data      string   `json:"data"`       // FOREDECK_HOME
	ClaudeDir string   `json:"claude_dir"` // CLAUDE_CONFIG_DIR
	Project   string   `json:"project"`
	Bin       string   `json:"bin"` // its own copy of the built binaries
	Env       []string `json:"env"` // the whole environment for running them
	ModelURL  string   `json:"model_url"`
	Model     *Model   `json:"-"`

	trusted map[string]any
}

// Repository returns the root of the source tree that this package was built from.
func Repository() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// ClaudePath is the pinned Claude Code CLI.
func ClaudePath() string {
	return filepath.Join(Repository(), "app", "testkit", "agents", "node_modules", ".bin", "claude")
}

// Create makes a world and starts its backend from build/bin, so `make cli` comes first.
func Create() (*World, error) {
	// Not the platform's temporary folder: on macOS that is long and behind a link.
	root, err := os.MkdirTemp("/tmp", "foredeck-world-")
	if err != nil {
		return nil, err
	}
	if root, err = filepath.EvalSymlinks(root); err != nil {
		return nil, err
	}
	user := filepath.Join(root, "home")
	w := &World{
		Root: root, Home: user, Model: NewModel(), trusted: map[string]any{},
		Data:      filepath.Join(user, "foredeck data"),
		ClaudeDir: filepath.Join(user, ".claude"),
		Bin:       filepath.Join(root, "bin"),
	}
	w.ModelURL = w.Model.URL
	if err := w.furnish(); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

func (w *World) furnish() error {
	if err := os.CopyFS(w.Bin, os.DirFS(filepath.Join(Repository(), "build", "bin"))); err != nil {
		return fmt.Errorf("copy the binaries, which `make build` writes: %w", err)
	}
	// The login shell is the only source of a pane's environment. This one reads no system
	// profile, so an agent that is installed on the machine stays off its PATH.
	tools := filepath.Join(w.Root, "tools")
	shell := filepath.Join(w.Root, "shell")
	w.Env = []string{
		"HOME=" + w.Home, "SHELL=" + shell, "PATH=" + tools, "LANG=C.UTF-8",
		"FOREDECK_HOME=" + w.Data, "CLAUDE_CONFIG_DIR=" + w.ClaudeDir,
	}
	files := map[string]string{
		shell: "#!/bin/sh\n[ \"$1\" = -l ] && shift\nexec /bin/bash --noprofile --rcfile \"$HOME/.bashrc\" \"$@\"\n",
		filepath.Join(w.Home, ".bashrc"): strings.Join([]string{
			"export PATH=" + tools,
			"export ANTHROPIC_BASE_URL=" + w.ModelURL,
			"export ANTHROPIC_AUTH_TOKEN=dummy CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1 CLAUDE_CODE_MAX_RETRIES=0",
			`PS1='\W $ '`, "",
		}, "\n"),
		filepath.Join(w.Home, ".gitconfig"):         "[user]\nname = Foredeck test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n",
		filepath.Join(w.ClaudeDir, "settings.json"): `{"permissions": {"defaultMode": "default"}}` + "\n",
	}
	for path, text := range files {
		if err := WriteFile(path, text); err != nil {
			return err
		}
	}
	if err := linkSystemTools(tools); err != nil {
		return err
	}
	var err error
	if w.Project, err = w.AddRepository("checkout-api"); err != nil {
		return err
	}
	_, err = w.Run("config", "set", "agents.claude.path", ClaudePath())
	return err
}

// linkSystemTools gives the world a PATH of ordinary tools and nothing else.
func linkSystemTools(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	const names = "awk base64 basename bash cat chmod cp cut date dd dirname echo env false find git grep head id kill ln ls " +
		"mkdir mktemp mv nohup od printf ps pwd readlink rm sed seq setsid sh sleep sort stty tail tee test touch tr true uname wc which xargs yes"
	for name := range strings.FieldsSeq(names) {
		if path, err := exec.LookPath(name); err == nil {
			if err := os.Symlink(path, filepath.Join(dir, name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// AddRepository makes a git repository with one commit, which Claude Code trusts.
// Call it before any agent runs, since it rewrites Claude Code's own state file.
func (w *World) AddRepository(name string) (string, error) {
	dir := filepath.Join(w.Home, name)
	if err := WriteFile(filepath.Join(dir, "README.md"), "# "+name+"\n"); err != nil {
		return "", err
	}
	if err := w.sh(dir, "git init -q && git add . && git commit -qm 'Start the project'"); err != nil {
		return "", err
	}
	w.trusted[dir] = object{"hasTrustDialogAccepted": true}
	state, _ := json.Marshal(object{"hasCompletedOnboarding": true, "hasSeenAutoDefaultNudge": true, "projects": w.trusted})
	return dir, WriteFile(filepath.Join(w.ClaudeDir, ".claude.json"), string(state))
}

func (w *World) sh(dir, script string) error {
	cmd := exec.Command("/bin/sh", "-c", script)
	cmd.Dir, cmd.Env = dir, w.Env
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w: %s", script, err, out)
	}
	return nil
}

// Command prepares a run of the foredeck CLI in the project.
func (w *World) Command(args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(w.Bin, "foredeck"), args...)
	cmd.Dir, cmd.Env = w.Project, w.Env
	return cmd
}

// Run runs the CLI and returns its standard output. An error carries its standard error.
func (w *World) Run(args ...string) (string, error) {
	out, err := w.Command(args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("foredeck %s: %w: %s", strings.Join(args, " "), err, exit.Stderr)
	}
	return string(out), err
}

// JSON runs the CLI with --json and decodes what it prints.
func (w *World) JSON(into any, args ...string) error {
	out, err := w.Run(append([]string{"--json"}, args...)...)
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(out), into)
}

// Client calls the world's backend directly.
func (w *World) Client() (*api.Client, error) {
	socket, err := home.Dir(w.Data).Socket()
	return api.NewClient(socket, http.Header{}), err
}

// Close ends every process of the world and deletes it.
func (w *World) Close() error {
	_, err := w.Run("shutdown", "--all")
	w.Model.Close()
	return errors.Join(err, os.RemoveAll(w.Root))
}

// WriteFile writes an executable file, making its folders.
func WriteFile(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o700)
}
