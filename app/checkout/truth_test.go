package checkout

import (
	"fmt"
	"path/filepath"
	"testing"

	"foredeck/app/api"
)

const withRemote = "git init -q --bare -b main ~/remote; git remote add origin ~/remote; git push -q origin main;"

func TestTakingPartOfASquashBackIsUnmergedWork(t *testing.T) {
	for name, push := range map[string]string{"local": "", "pushed": withRemote + "git push -q origin HEAD"} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			path := r.worktree("fix", edit("a", "one", "ONE")+edit("a", "nine", "debug")+push)
			must(r.merge("fix", api.Squash))
			r.sh(r.main, edit("a", "ONE", "later"))
			r.sh(path, edit("a", "debug", "nine"))
			r.equal("summary", r.row("fix").Summary, "3 commits, ready to merge")
			r.refused("discard it")(r.Remove(r.ctx, r.project, "fix", false))
			must(r.Update(r.ctx, r.project, "fix"))
			must(r.merge("fix", api.Squash))
			r.equal("main", r.sh(r.main, "sed -n '1p;$p' a; git log -1 --format=%s; git for-each-ref refs/foredeck"), "later\nnine\nnine in a")
		})
	}
}

func TestAMergeDriverDoesNotMakeWorkLookMerged(t *testing.T) {
	r := newRig(t)
	r.sh(r.main, "echo 'a merge=ours' >.gitattributes; git config merge.ours.driver true; git add .; git commit -qm rules")
	r.worktree("fix", edit("a", "one", "ONE"))
	r.sh(r.main, edit("a", "nine", "NINE"))
	r.equal("merged", r.row("fix").Merged, false)
}

func TestAStoppedRebaseStillCountsAndKeepsItsCommits(t *testing.T) {
	r := newRig(t)
	path := r.worktree("fix", edit("a", "one", "ours")+edit("b", "one", "ONE")+"echo stashed >>b")
	before := r.sh(path, "git rev-parse HEAD") + r.work(path)
	r.sh(r.main, edit("a", "one", "theirs"))
	r.sh(path, "git rebase -q --autostash main || echo half >a")
	row := r.row("fix")
	r.equal("merged, ahead, behind", fmt.Sprint(row.Merged, row.Ahead, row.Behind), "false 2 1")

	must(r.Remove(r.ctx, r.project, "fix", true))
	must(r.Restore(r.ctx, r.project, "fix"))
	r.equal("the branch, as before the rebase", r.sh(path, "git rev-parse HEAD")+r.work(path), before)
	r.equal("what was resolved", r.sh(must(r.Restore(r.ctx, r.project, "fix-aborted")).Path, "cat a"), "half")
}

func TestUpdateKeepsAFileThatTheBranchAddedAndThenIgnored(t *testing.T) {
	r := newRig(t)
	path := r.worktree("fix", "echo old >keys.log; git add -f keys.log; git commit -qm oops; git rm -q --cached keys.log; echo mine >keys.log;"+edit("a", "one", "ONE"))
	r.sh(r.main, edit("b", "one", "ONE"))
	must(r.Update(r.ctx, r.project, "fix"))
	r.equal("the ignored file", r.sh(path, "cat keys.log"), "mine")
}

func TestRestoreBringsBackFilesOutsideASparseCheckout(t *testing.T) {
	t.Parallel()
	r := rigWith(t, "git init -q -b main; mkdir in out; echo x | tee in/a out/b >out/c; git add .; git commit -qm one; git sparse-checkout set in")
	path := r.worktree("fix", "mkdir out; echo new >out/new; echo changed >out/b")
	must(r.Remove(r.ctx, r.project, "fix", true))
	must(r.Restore(r.ctx, r.project, "fix"))
	r.equal("files", r.sh(path, "cat out/*"), "changed\nnew")
}

func TestAFailedMoveOfTheDefaultBranchIsTakenBack(t *testing.T) {
	r := newRig(t)
	r.worktree("fix", "echo x >c; git add c; git rm -q .gitignore;"+edit("a", "one", "ONE"))
	r.sh(r.main, ownWork)
	before := r.work(r.main)
	for _, lock := range []string{".git/index.lock", ".git/refs/heads/main.lock"} {
		for _, move := range []func() (api.Outcome, error){
			func() (api.Outcome, error) { return r.merge("fix", api.Squash) },
			func() (api.Outcome, error) { return r.UndoMerge(r.ctx, r.project) },
		} {
			r.sh(r.main, "touch "+lock)
			r.refused(filepath.Base(lock))(move())
			r.sh(r.main, "rm "+lock)
			r.equal("the user's work after "+lock, r.work(r.main), before)
			must(move())
		}
	}
}

func TestCancelStopsAHookAfterTheMergeAndTheWaitForIt(t *testing.T) {
	r := newRig(t)
	r.worktree("fix", edit("a", "one", "ONE"))
	r.worktree("next", edit("b", "one", "ONE"))
	r.hook("post-merge", `touch "$HOME/waiting"; sleep 90; touch "$HOME/ran out"`)
	results := make(chan error, 2)
	start := func(name string) { _, err := r.merge(name, api.Squash); results <- err }
	go start("fix")
	r.eventually("the hook runs", func() bool { return exists(filepath.Join(r.root, "waiting")) })
	go start("next")
	r.eventually("the next one waits", func() bool { return r.row("next").Activity == waiting })
	_ = r.Cancel(r.project, "next")
	r.refused("cancelled")(nil, <-results)
	_ = r.Cancel(r.project, "fix")
	r.equal("the merge", <-results, nil)
	r.equal("merged, and the hook ran out", fmt.Sprint(r.row("fix").Merged, exists(filepath.Join(r.root, "ran out"))), "true false")
}

func TestASquashLeavesTheRemotesCommitsWhole(t *testing.T) {
	r := newRig(t)
	r.sh(r.main, withRemote+"git clone -q ~/remote ~/colleague; cd ~/colleague;"+edit("b", "one", "theirs")+"git push -q")
	for _, name := range []string{"fix", "late"} {
		r.sh(must(r.Create(r.ctx, r.project, api.NewCheckout{Name: name, Base: "origin"})).Path, edit("a", "one", name))
	}
	must(r.merge("fix", api.Squash))
	r.equal("main", r.sh(r.main, "git log --format=%s | paste -sd'|' -"), "fix in a|theirs in b|start")
	must(r.UndoMerge(r.ctx, r.project))

	r.sh(r.main, edit("b", "nine", "mine"))
	r.refused("pull first")(r.merge("late", api.Squash))
}

func TestContinueNeedsAChoiceForAConflictWithoutMarkers(t *testing.T) {
	r := newRig(t)
	path := r.worktree("fix", `printf '\0ours' >a; git commit -qam ours`)
	r.sh(r.main, `printf '\0theirs' >a; git commit -qam theirs`)
	r.refused("conflict in a")(r.Update(r.ctx, r.project, "fix"))
	r.refused("Nobody has resolved a")(r.Continue(r.ctx, r.project, "fix"))
	r.sh(path, "git checkout -q --theirs a; git add a")
	must(r.Continue(r.ctx, r.project, "fix"))
	r.equal("content", r.sh(path, `tr -d '\0' <a`), "ours")
}

func TestARememberedResolutionWaitsForContinue(t *testing.T) {
	r := newRig(t)
	path := r.worktree("fix", edit("a", "one", "ours"))
	r.sh(r.main, edit("a", "one", "theirs")+"git config rerere.enabled true; git config rerere.autoUpdate true")
	r.sh(path, "git merge -q main || echo both >a; git rerere; git merge --abort || git reset -q --hard")
	r.refused("stopped in fix")(r.Update(r.ctx, r.project, "fix"))
}

func TestTheRadarOutlivesACheckoutThatItCannotRead(t *testing.T) {
	r := newRig(t)
	r.sh(r.main, "mkdir dir; echo x >dir/f; git add .; git commit -qm dir; git config filter.broken.clean false; git config filter.broken.required true")
	r.worktree("linked", "rm -r dir; ln -s elsewhere dir;"+change("b", "one", "eins"))
	r.worktree("filtered", "echo 'big filter=broken' >.gitattributes; echo x >big;"+change("a", "one", "eins"))
	r.worktree("first", edit("a", "one", "ONE"))
	r.worktree("second", edit("a", "one", "uno")+edit("b", "one", "uno"))
	r.equal("conflicts", fmt.Sprint(r.row("second").ConflictsWith), "[{linked [b]} {first [a]}]")
}

func TestAWorktreeThatMovedWithItsProjectIsNotTakenForGone(t *testing.T) {
	r := newRig(t)
	r.worktree("fix", ownWork)
	moved := filepath.Join(r.root, "moved")
	r.sh(r.root, "mv 'my проект' moved")
	r.project = must(r.Projects.Add(moved)).ID
	r.refused("git worktree repair")(r.Remove(r.ctx, r.project, "fix", false))
	r.sh(moved, "git worktree repair .claude/worktrees/fix")
	r.equal("after the repair", r.row("fix").Summary, "3 changes")
}

func TestOddLayoutsAreUnderstood(t *testing.T) {
	r := newRig(t)
	r.sh(r.main, "git worktree add -q -b odd '../line\nbreak'; git clone -q --bare . ../hub/.git; git -C ../hub worktree add -q main")
	r.equal("a path with a newline", r.repository().Checkouts[1].Path, filepath.Join(r.root, "line\nbreak"))
	r.project = must(r.Projects.Add(filepath.Join(r.root, "hub", "main"))).ID
	r.equal("the problem beside a bare .git", r.repository().Problem, "")
}

func TestAnInterruptedRemovalIsFinishedWithoutItsGitFile(t *testing.T) {
	r := newRig(t)
	path := r.worktree("fix", "true")
	r.crash(step{Kind: removing, Path: path, Branch: "worktree-fix", From: r.sh(path, "git rev-parse HEAD")}, path, "rm a .git")
	r.equal("what is left", r.sh(r.main, "git branch --list 'worktree-*'; ls .claude/worktrees"), "")
}

func TestAnInterruptedCommitSavesWhatWasCommittedSince(t *testing.T) {
	r := newRig(t)
	path := r.worktree("fix", edit("a", "one", "ONE"))
	r.crash(step{Kind: committing, Path: path, Branch: "worktree-fix", From: r.sh(r.main, "git rev-parse HEAD")}, path,
		"git update-ref --no-deref HEAD main;"+edit("b", "one", "since")+edit("b", "since", "later"))
	r.equal("reachable", r.sh(r.main, "git log --all --format=%s --grep='^since'"), "since in b")
}
