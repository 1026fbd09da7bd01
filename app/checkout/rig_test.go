package checkout

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"foredeck/app/api"
	"foredeck/app/git"
	"foredeck/app/home"
	"foredeck/app/loginenv"
	"foredeck/app/project"
	"foredeck/app/settings"
	"foredeck/app/store"
)

// rig is the service on a real repository, whose path has a space and a non-Latin name.
type rig struct {
	*Service
	t       *testing.T
	ctx     context.Context
	root    string
	main    string
	project string
	env     []string

	mu    sync.Mutex
	tasks []api.Task
}

const lines = "one\ntwo\nthree\nfour\nfive\nsix\nseven\neight\nnine\n"

func newRig(t *testing.T) *rig {
	t.Parallel()
	return rigWith(t, `git init -q -b main && printf '`+lines+`' | tee a >b && echo '*.log' >.gitignore && git add . && git commit -qm start`)
}

func rigWith(t *testing.T, script string) *rig {
	root := must(filepath.EvalSymlinks(t.TempDir()))
	r := &rig{t: t, ctx: t.Context(), root: root, main: filepath.Join(root, "my проект")}
	r.env = []string{"HOME=" + root, "PATH=" + os.Getenv("PATH"), "SHELL=" + root + "/shell", "GIT_CONFIG_NOSYSTEM=1"}
	r.sh(root, `mkdir 'my проект' logs && printf '#!/bin/sh\nexec /bin/sh -c "$4"\n' >shell && chmod +x shell &&
		printf '[user]\nname = Test\nemail = test@example.invalid\n' >.gitconfig`)
	r.sh(r.main, script)
	db := must(store.Open(r.ctx, filepath.Join(root, "db")))
	t.Cleanup(func() { db.Close() })
	r.Service = New(r.ctx, Deps{
		DB: db, Git: git.Git{Login: loginenv.New(loginenv.Parse(r.env), time.Minute)}, Home: home.Dir(root),
		Projects: must(project.New(db, func([]api.Project) {})), Settings: must(settings.New(db, nil, func(map[string]string) {})),
		Publish: func(api.Repository) {},
		Tasks: func() []api.Task {
			r.mu.Lock()
			defer r.mu.Unlock()
			return r.tasks
		},
	})
	r.project = must(r.Projects.Add(r.main)).ID
	return r
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (r *rig) sh(dir, script string) string {
	r.t.Helper()
	cmd := exec.Command("/bin/sh", "-e", "-c", script)
	cmd.Dir, cmd.Env = dir, r.env
	out, err := cmd.CombinedOutput()
	if err != nil {
		r.t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return strings.TrimSpace(string(out))
}

// worktree makes one and runs a script in it.
func (r *rig) worktree(name, script string) string {
	r.t.Helper()
	path := must(r.Create(r.ctx, r.project, api.NewCheckout{Name: name})).Path
	r.sh(path, script)
	return path
}

// edit is a script that replaces a word in a file and commits that.
func edit(file, from, to string) string {
	return change(file, from, to) + " git commit -qam '" + to + " in " + file + "';"
}

func change(file, from, to string) string {
	return "sed 's/" + from + "/" + to + "/' " + file + " >.new; mv .new " + file + ";"
}

func (r *rig) hook(name, body string) {
	r.sh(r.main, "cat >.git/hooks/"+name+" <<'END'\n#!/bin/sh\n"+body+"\nEND\nchmod +x .git/hooks/"+name)
}

func (r *rig) set(key, value string) { must(r.Settings.Set(r.project, key, value)) }

func (r *rig) setTasks(tasks ...api.Task) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.tasks = tasks
}

func (r *rig) repository() api.Repository { return must(r.Repository(r.ctx, r.project)) }

func (r *rig) row(name string) api.Checkout {
	r.t.Helper()
	for _, row := range r.repository().Checkouts {
		if row.Name == name {
			return row
		}
	}
	r.t.Fatalf("no checkout %s", name)
	return api.Checkout{}
}

func (r *rig) merge(name string, strategy api.Strategy) (api.Outcome, error) {
	return r.Merge(r.ctx, r.project, name, api.Merge{Strategy: strategy})
}

// work describes a checkout's uncommitted state exactly.
func (r *rig) work(dir string) string {
	return r.sh(dir, `git status --porcelain -uall; git diff --cached --full-index --binary; git diff --full-index --binary
		git ls-files -z -o --exclude-standard | xargs -0 cat -- /dev/null`)
}

const ownWork = `echo staged >>b; git add b; echo unstaged >>b; echo untracked >'new файл'; echo intent >intended; git add -N intended;`

func (r *rig) equal(what string, got, want any) {
	r.t.Helper()
	if got != want {
		r.t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

// refused returns a check that an operation failed with this text.
func (r *rig) refused(text string) func(any, error) {
	return func(_ any, err error) {
		r.t.Helper()
		if err == nil || !strings.Contains(err.Error(), text) {
			r.t.Errorf("got %v, want a refusal with %q", err, text)
		}
	}
}

func (r *rig) eventually(what string, holds func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
