package checkout

import (
	"testing"

	"foredeck/app/api"
)

// crash leaves a step on record, does to the repository what that step had done so far, and starts afresh.
func (r *rig) crash(left step, dir, script string) {
	op := &operation{repo: r.repos[r.project], id: "crashed"}
	if err := op.intend(left); err != nil {
		r.t.Fatal(err)
	}
	r.sh(dir, script)
	r.Service = New(r.ctx, r.Deps)
	r.repository()
	var steps int
	_ = r.DB.Get(&steps, `SELECT count(*) FROM git_steps`)
	r.equal("steps left", steps, 0)
}

func TestAnInterruptedMoveOfTheDefaultBranchIsFinished(t *testing.T) {
	for name, c := range map[string]struct {
		script string
		merged bool
	}{
		"not begun":        {"true", false},
		"one file written": {"git show worktree-fix:a >a; touch .git/index.lock", true},
		"index written":    {"git read-tree -m -u main worktree-fix", true},
		"not recorded":     {"git merge -q --ff-only worktree-fix", true},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.worktree("fix", "echo x >c; git add c;"+edit("a", "one", "ONE"))
			r.sh(r.main, ownWork)
			before, from, to := r.work(r.main), r.sh(r.main, "git rev-parse main"), r.sh(r.main, "git rev-parse worktree-fix")
			merge := &landed{Name: "fix", Head: to, Branch: "main", OldTip: from, NewTip: to}
			r.crash(step{Kind: moving, Path: r.main, Branch: "main", From: from, To: to, Merge: merge}, r.main, c.script)
			r.equal("merged, and undoable", [2]bool{r.row("fix").Merged, r.repository().LastMerge != nil}, [2]bool{c.merged, c.merged})
			r.equal("the user's work", r.work(r.main), before)
		})
	}
}

func TestOtherInterruptedStepsAreRolledBackOrFinished(t *testing.T) {
	r := newRig(t)
	path := r.worktree("fix", edit("a", "one", "ONE")+edit("a", "two", "TWO"))
	head := r.sh(path, "git rev-parse HEAD")
	whole := func() {
		t.Helper()
		r.equal("the worktree", r.sh(path, "git status --porcelain -b; git rev-parse HEAD"), "## worktree-fix\n"+head)
	}
	r.crash(step{Kind: committing, Path: path, Branch: "worktree-fix", From: r.sh(path, "git rev-parse main")}, path,
		`git rev-parse HEAD >"$(git rev-parse --git-path MERGE_HEAD)"; git update-ref --no-deref HEAD main`)
	whole()

	r.sh(r.main, edit("b", "one", "ONE"))
	r.crash(step{Kind: updating, Path: path}, path, "git rebase -q --exec false main 2>/dev/null || echo typed since >a")
	whole()
	r.equal("what was typed since", r.sh(must(r.Restore(r.ctx, r.project, "fix-aborted")).Path, "cat a"), "typed since")

	r.crash(step{Kind: removing, Path: path, Branch: "worktree-fix", From: head}, path, "rm a")
	tip := r.sh(r.main, "git rev-parse HEAD")
	r.crash(step{Kind: adding, Path: path, Branch: "worktree-half", From: tip}, r.main,
		"git worktree add -q --no-checkout --lock --reason initializing -b worktree-half .claude/worktrees/fix")
	r.equal("what is left", r.sh(r.main, "git branch --list 'worktree-*' --format='%(refname:short)'; ls .claude/worktrees"), "worktree-fix-aborted\nfix-aborted")
}

func TestTheQueueGoesOnAfterARestart(t *testing.T) {
	r := newRig(t)
	path := r.worktree("fix", edit("a", "one", "ONE"))
	repo := r.repos[r.project]
	repo.editQueue(func() {
		repo.queue = []api.QueueItem{{Checkout: ID(path), Name: "fix", Strategy: api.Squash, Status: api.QueueRunning}}
	})
	r.Service = New(r.ctx, r.Deps)
	r.eventually("it is merged", func() bool { return r.repository().Queue[0].Status == api.QueueMerged })
	r.equal("main", r.sh(r.main, "head -1 a"), "ONE")
}
