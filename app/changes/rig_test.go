package changes

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"foredeck/app/api"
	"foredeck/app/checkout"
	"foredeck/app/git"
	"foredeck/app/home"
	"foredeck/app/loginenv"
	"foredeck/app/project"
	"foredeck/app/settings"
	"foredeck/app/store"
)

// rig is the service on a real folder, whose path has a space, a colon and a non-Latin name.
type rig struct {
	*Service
	*testing.T
	dir, project string
	env          []string
	task         api.Task
}

const started = `git init -q -b main; seq 20 >a; seq 101 120 >b; echo '*.log' >.gitignore; git add .; git commit -qm start;`

func newRig(t *testing.T, script string) *rig {
	t.Parallel()
	root := must(filepath.EvalSymlinks(t.TempDir()))
	r := &rig{T: t, dir: root}
	r.env = []string{
		"HOME=" + root, "PATH=" + os.Getenv("PATH"), "SHELL=" + root + "/shell", "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=Test", "GIT_AUTHOR_EMAIL=test@example.invalid", "GIT_COMMITTER_NAME=Test", "GIT_COMMITTER_EMAIL=test@example.invalid",
	}
	r.sh(`mkdir 'my: проект'; printf '#!/bin/sh\neval "$4"\n' >shell; chmod +x shell`)
	r.dir = filepath.Join(root, "my: проект")
	r.sh(script)
	db := must(store.Open(t.Context(), filepath.Join(root, "db")))
	t.Cleanup(func() { db.Close() })
	projects := must(project.New(db, func([]api.Project) {}))
	r.project = must(projects.Add(r.dir)).ID
	r.Service = &Service{Projects: projects, Task: func(string) (api.Task, error) { return r.task, nil }}
	r.Checkouts = checkout.New(t.Context(), checkout.Deps{
		DB: db, Git: git.Git{Login: loginenv.New(loginenv.Parse(r.env), time.Minute)}, Home: home.Dir(root), Projects: projects,
		Settings: must(settings.New(db, nil, func(map[string]string) {})), Publish: func(api.Repository) {},
		Tasks: func() []api.Task { return []api.Task{r.task} },
	})
	return r
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (r *rig) sh(script string) string {
	r.Helper()
	cmd := exec.Command("/bin/sh", "-ec", script)
	cmd.Dir, cmd.Env = r.dir, r.env
	out, err := cmd.CombinedOutput()
	if err != nil {
		r.Fatalf("%s: %v\n%s", script, err, out)
	}
	return strings.TrimRight(string(out), "\n")
}

// enterWorktree makes the rig act in a new worktree. $MAIN is then the main checkout.
func (r *rig) enterWorktree() {
	r.sh(`git worktree add -q -b work ../work`)
	r.env = append(r.env, "MAIN="+r.dir)
	r.dir = filepath.Join(r.dir, "../work")
}

func (r *rig) beginTask() api.Span {
	r.task = api.Task{
		ID: "task", Title: "Fix", Dir: r.dir, Checkout: checkout.ID(r.dir), Worktree: filepath.Base(r.dir) == "work",
		Base: r.sh(`git rev-parse -q --verify HEAD || true`),
	}
	return api.Span{Task: r.task.ID}
}

// expectChanges compares the list, written one file to a line.
func (r *rig) expectChanges(span api.Span, want ...string) {
	r.Helper()
	var got []string
	for _, file := range must(r.List(r.Context(), r.project, r.dir, span)).Files {
		got = append(got, strings.Join(strings.Fields(fmt.Sprintf("%s %s %s +%d -%d %s", file.Status, file.OldPath, file.Path, file.Added, file.Removed, file.Note)), " "))
	}
	r.equal("changes", strings.Join(got, "\n"), strings.Join(want, "\n"))
}

func (r *rig) diff(whole bool, paths ...string) []api.FileDiff {
	return must(r.Diff(r.Context(), r.project, r.dir, api.Span{}, paths, whole))
}

func (r *rig) commit(paths ...string) (api.Outcome, error) {
	return r.Commit(r.Context(), r.project, r.dir, api.NewCommit{Message: "# one\n\ntwo", Paths: paths})
}

func (r *rig) hook(name, body string) {
	r.Helper()
	if err := os.WriteFile(filepath.Join(r.dir, ".git/hooks", name), []byte("#!/bin/sh\n"+body+"\n"), 0o700); err != nil {
		r.Fatal(err)
	}
}

func (r *rig) equal(what string, got, want any) {
	r.Helper()
	if got != want {
		r.Errorf("%s:\n%v\nwant:\n%v", what, got, want)
	}
}

func (r *rig) refused(text string) func(any, error) {
	return func(_ any, err error) {
		r.Helper()
		if err == nil || !strings.Contains(err.Error(), text) {
			r.Errorf("got %v, want a refusal with %q", err, text)
		}
	}
}
