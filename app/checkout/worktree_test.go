package checkout

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"foredeck/app/api"
	"foredeck/app/settings"
)

func TestAnyTitleGetsAWorktreeOfItsOwn(t *testing.T) {
	r := newRig(t)
	r.sh(r.main, "git branch worktree-taken; mkdir -p .claude/worktrees/folder")
	project := must(r.Projects.Get(r.project))
	place := func(title string) string {
		place, settle, err := r.Place(r.ctx, project, api.NewTask{Place: api.InWorktree}, title)
		if err != nil {
			t.Error(err)
			return ""
		}
		settle(true)
		return filepath.Base(place.Dir)
	}
	for _, c := range [][2]string{
		{"Fix a/b: Déjà vu", "fix-a-b-deja-vu"}, {"修复登录", "task"}, {"🎉", "task-2"}, {"--force", "force"}, {"../..", "task-3"},
		{"main", "main-2"}, {"Taken", "taken-2"}, {"folder", "folder-2"}, {strings.Repeat("word ", 50), strings.Repeat("word-", 7) + "word"},
	} {
		r.equal(c[0], place(c[0]), c[1])
	}
	var racers sync.WaitGroup
	for range 4 {
		racers.Go(func() { place("same") })
	}
	racers.Wait()
	r.equal("racing tasks", r.sh(r.main, "git branch --list 'worktree-same*' | wc -l"), "4")
	r.equal("main's status", r.sh(r.main, "git status --porcelain; grep -c worktrees .git/info/exclude"), "1")

	for _, name := range []string{"", "-x", "a b", "a/b", "a..b", "x.lock", "a."} {
		r.refused("cannot name a checkout")(r.Create(r.ctx, r.project, api.NewCheckout{Name: name}))
	}
	r.refused("already has the name")(r.Create(r.ctx, r.project, api.NewCheckout{Name: "Force"}))
}

func TestANewWorktreeIsPrepared(t *testing.T) {
	r := newRig(t)
	r.sh(r.main, `printf '.env\r\nconf/\r\n' | tee -a .gitignore >.worktreeinclude; git add .; git commit -qm rules
		echo key >.env; chmod 600 .env; mkdir conf; echo x >'conf/a b'; echo x >other.log`)
	first := r.worktree("copies", edit("a", "one", "ONE"))
	r.equal("copied", r.sh(first, "ls -l .env | cut -c1-10; ls conf; ls *.log 2>/dev/null || true"), "-rw-------\na b")

	r.set(settings.Setup, `echo "$FOREDECK_WORKTREE_SLUG $(basename "$FOREDECK_PROJECT_ROOT")" >setup.log`)
	r.set(settings.WorktreesDir, "../elsewhere")
	second := must(r.Create(r.ctx, r.project, api.NewCheckout{Name: "runs", Base: "copies"}))
	r.equal("set up", r.sh(second.Path, "cat setup.log; head -1 a; ls .env 2>/dev/null || true"), "runs my проект\nONE")
	r.equal("folder", second.Path, filepath.Join(r.root, "elsewhere", "runs"))

	r.set(settings.Setup, "echo no registry; false; echo unreachable")
	r.refused("setup script failed.\nno registry")(r.Create(r.ctx, r.project, api.NewCheckout{Name: "fails"}))
	r.hook("post-checkout", "echo hook says no; exit 1")
	r.refused("hook says no")(r.Create(r.ctx, r.project, api.NewCheckout{Name: "refused"}))
	r.equal("what the refusal left", r.sh(r.main, "git branch --list '*refused'; ls ../elsewhere | xargs"), "fails runs")
}

func TestDiscardingAndRestoringLosesNothing(t *testing.T) {
	r := newRig(t)
	path := r.worktree("fix", edit("a", "one", "ONE")+ownWork+`git reset -q intended; git mv a moved; ln -s b link; printf '\0\1' >binary; chmod +x binary
		echo x >debug.log; git update-index --assume-unchanged .gitignore; echo '# overlooked' >>.gitignore`)
	before := r.work(path)
	removal := must(r.Removal(r.ctx, r.project, "fix"))
	r.equal("removal", fmt.Sprint(removal.Summary, removal.Ignored, removal.Branch), "1 unmerged commit and 6 changed files[debug.log]worktree-fix")
	r.refused("discard it")(r.Remove(r.ctx, r.project, "fix", false))

	must(r.Remove(r.ctx, r.project, "fix", true))
	r.equal("gone", r.sh(r.main, "git reflog expire --expire=now --all; git gc -q --prune=now; git branch --format='%(refname:short)'; ls .claude/worktrees"), "main")
	r.equal("restored at", must(r.Restore(r.ctx, r.project, "fix")).Path, path)
	r.equal("overlooked edit", r.sh(path, "tail -1 .gitignore; git update-index --assume-unchanged .gitignore; test -x binary"), "# overlooked")
	r.equal("work", r.work(path), before)
	r.equal("branch", r.sh(path, "git log -1 --format='%s %D'"), "ONE in a HEAD -> worktree-fix")
	r.refused("nothing is saved")(r.Restore(r.ctx, r.project, "fix"))
}

func TestSavedWorkExpiresAfterThirtyDays(t *testing.T) {
	r := newRig(t)
	r.sh(r.main, `git update-ref refs/foredeck/saved/old $(git commit-tree -m '{"name":"old","at":"2020-01-01T00:00:00Z"}' HEAD^{tree})`)
	r.worktree("fix", "true")
	must(r.Remove(r.ctx, r.project, "fix", false))
	saved := r.repository().Discarded
	r.equal("saved", fmt.Sprint(len(saved), saved[0].Name, saved[0].Until.Sub(saved[0].At)), "1fix720h0m0s")
}

func TestWhatIsNeverRemoved(t *testing.T) {
	r := newRig(t)
	r.refused("never removed")(r.Remove(r.ctx, r.project, r.main, true))
	for name, c := range map[string][2]string{
		"locked":   {"git worktree lock --reason 'on a stick' .", "locked: on a stick"},
		"used":     {fmt.Sprintf("git worktree lock --reason 'agent session (pid %d)' .", os.Getpid()), "is using it"},
		"nested":   {"git init -q inner; echo x >inner/x", "holds the repository inner/"},
		"embedded": {"git clone -q . inner; git add inner 2>/dev/null; git commit -qm inner", "holds the repository inner"},
		"outer":    {"git worktree add -q -b inner .claude/worktrees/inner", "inner lies inside it"},
	} {
		path := r.worktree(name, c[0])
		r.refused(c[1])(r.Remove(r.ctx, r.project, name, true))
		r.equal(name+" exists", exists(filepath.Join(path, "a")), true)
	}
	r.setTasks(api.Task{Title: "Mine", Dir: r.worktree("occupied", "true")})
	r.refused("“Mine” is still running")(r.Remove(r.ctx, r.project, "occupied", true))
}

func TestOnlyBranchesThatCameWithOurWorktreesGo(t *testing.T) {
	r := newRig(t)
	r.sh(r.main, `git branch release; git worktree add -q -b mine ../by-hand; git worktree add -q -b worktree-agent .claude/worktrees/agent
		git worktree add -q --detach ../old-build`)
	r.worktree("borrowed", "git switch -q release")
	r.worktree("stale", "git worktree lock --reason 'claude session stale (pid 99999999 start 1)' .")
	r.sh(r.main, "rm -r '"+r.worktree("deleted", edit("a", "one", "ONE"))+"'")
	var rows []string
	for _, row := range r.repository().Checkouts {
		rows = append(rows, row.Name+":"+row.Origin+row.Problem)
	}
	slices.Sort(rows)
	r.equal("rows", strings.Join(rows, " "), "agent:agent borrowed:foredeck by-hand:hand deleted:foredeckIts folder is gone main: stale:foredeck")

	for _, name := range []string{"by-hand", "agent", "borrowed", "stale", "deleted"} {
		must(r.Remove(r.ctx, r.project, name, name == "deleted"))
	}
	r.equal("branches", r.sh(r.main, "git branch --format='%(refname:short)' | xargs"), "main mine release worktree-agent worktree-borrowed")
	r.equal("the deleted folder's commit", r.sh(must(r.Restore(r.ctx, r.project, "deleted")).Path, "head -1 a"), "ONE")
}

func TestTheDefaultBranch(t *testing.T) {
	const commit = "git commit -q --allow-empty -m start;"
	for script, want := range map[string]string{
		"git init -q -b trunk;" + commit:                                                                            "trunk",
		"git init -q -b master;" + commit + "git branch main":                                                       "master",
		"git init -q -b master;" + commit + "git switch -qc feature":                                                "master",
		"git init -q -b release/линия;" + commit:                                                                    "release/линия",
		"git init -q -b dev ../o; cd ../o;" + commit + "cd -; git clone -q -o upstream ../o .; git switch -qc main": "dev",
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			r := rigWith(t, script)
			r.equal("default", r.repository().DefaultBranch, want)
			r.worktree("fix", "touch new; git add new; git commit -qm new")
			must(r.merge("fix", api.Squash))
			r.equal("merged into it", r.sh(r.main, "git ls-tree --name-only "+want), "new")

			r.set(settings.DefaultBranch, "missing")
			r.refused(`no branch "missing"`)(r.Update(r.ctx, r.project, "fix"))
		})
	}
}

func TestUnusualRepositories(t *testing.T) {
	const source = `git init -q -b main ../o; cd ../o; mkdir in out; echo x | tee in/a >out/b; git add .; git commit -qm one; git commit -q --allow-empty -m two; cd -;`
	for name, script := range map[string]string{
		"shallow":  source + "git clone -q --depth 1 file://$HOME/o .",
		"sparse":   source + "git clone -q --sparse ../o .; git sparse-checkout set --sparse-index in",
		"separate": source + "git clone -q --separate-git-dir ../store ../o .",
		"bare":     source + `git clone -q --bare ../o ../bare.git; git -C ../bare.git worktree add -q "$PWD" main`,
		"split":    source + "git clone -q ../o .; git config core.splitIndex true; git update-index --split-index",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := rigWith(t, script)
			path := r.worktree("fix", edit("in/a", "x", "y")+"echo z >in/a; echo z >in/new")
			before := r.work(path)
			r.sh(r.main, "echo mine >in/a")
			r.equal("radar", fmt.Sprint(r.row("fix").ConflictsWith), "[{main [in/a]}]")
			must(r.Remove(r.ctx, r.project, "fix", true))
			must(r.Restore(r.ctx, r.project, "fix"))
			r.equal("restored work", r.work(path), before)
			r.sh(path, "git add .; git commit -qm more")
			r.sh(r.main, "git checkout -q in/a")
			must(r.Merge(r.ctx, r.project, "fix", api.Merge{Strategy: api.MergeCommit, Remove: true}))
			r.equal("main", r.sh(r.main, "git status --porcelain; git ls-tree -r --name-only HEAD | xargs; cat in/a"), "in/a in/new out/b\nz")
		})
	}
	for script, cause := range map[string]string{"true": "not a git repository", "git init -q": "no commit yet"} {
		t.Run(cause, func(t *testing.T) {
			r := rigWith(t, script)
			r.refused(cause)(r.Create(r.ctx, r.project, api.NewCheckout{Name: "fix"}))
			r.equal("the reason is given beforehand", strings.Contains(r.repository().CreateBlocked, cause), true)
			r.equal("checkouts", len(r.repository().Checkouts) == 0, script == "true")
		})
	}
}
