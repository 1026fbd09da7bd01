package checkout

import (
	"path/filepath"
	"strings"
	"testing"

	"foredeck/app/api"
	"foredeck/app/settings"
)

// meddling is configuration that changes what git prints or does by default.
const meddling = `git config status.showUntrackedFiles no; git config status.branch true; git config color.ui always; git config core.quotePath true
	git config merge.ff false; git config branch.main.mergeOptions --squash; git config merge.autoStash true; git config rebase.autoSquash true
	git config diff.noprefix true; git config log.showSignature true; git config commit.cleanup strip; git config diff.renames copies; git tag main;`

func TestEachStrategyLandsAndLeavesTheUsersWorkExactlyAsItWas(t *testing.T) {
	for strategy, history := range map[api.Strategy]string{
		api.FastForward: "NINE in a|ONE in a|FIVE in a|start",
		api.Squash:      "#1 is fixed|FIVE in a|start",
		api.MergeCommit: "#1 is fixed|NINE in a|ONE in a|FIVE in a|start",
	} {
		t.Run(string(strategy), func(t *testing.T) {
			r := newRig(t)
			path := r.worktree("fix", edit("a", "one", "ONE")+edit("a", "nine", "NINE"))
			r.sh(r.main, edit("a", "five", "FIVE")+ownWork)
			before := r.work(r.main)
			r.sh(r.main, "cp .git/config ../config;"+meddling)
			if strategy == api.FastForward {
				r.refused("update first")(r.merge("fix", strategy))
				must(r.Update(r.ctx, r.project, "worktree-fix"))
			}
			outcome := must(r.Merge(r.ctx, r.project, path, api.Merge{Strategy: strategy, Message: "#1 is fixed"}))
			r.equal("merged", r.row("fix").Merged, true)
			r.refused("nothing that main lacks")(r.merge("fix", api.Squash))

			r.sh(r.main, "cp ../config .git/config; git tag -d main")
			r.equal("history", r.sh(r.main, "git log --topo-order --format=%s | paste -sd'|' -"), history)
			r.equal("tip", r.sh(r.main, "git rev-parse HEAD"), outcome.Commit)
			r.equal("the file", r.sh(r.main, "grep -c '[A-Z]' a"), "3")
			r.equal("files in the commits", r.sh(r.main, "git diff --name-only $(git rev-list --max-parents=0 HEAD) HEAD"), "a")
			r.equal("the user's work", r.work(r.main), before)
			r.equal("the worktree", r.sh(path, "git status --porcelain -b"), "## worktree-fix")

			must(r.UndoMerge(r.ctx, r.project))
			r.equal("after the undo", r.sh(r.main, "git log -1 --format=%s; grep -c '[A-Z]' a"), "FIVE in a\n1")
			r.equal("the user's work after the undo", r.work(r.main), before)
			r.equal("merged after the undo", r.row("fix").Merged, false)
		})
	}
}

func TestEachCheckRefusesWithItsCause(t *testing.T) {
	r := newRig(t)
	path := r.worktree("fix", edit("a", "one", "ONE")+"echo x >kept.log; git add -f kept.log; git commit -qm log; echo x >loose")
	r.refused("1 uncommitted change in loose")(r.merge("fix", api.Squash))
	r.sh(path, "rm loose")

	r.setTasks(api.Task{Title: "Fix it", Dir: path, Busy: true})
	r.refused("“Fix it” has not finished its turn")(r.merge("fix", api.Squash))
	r.setTasks(api.Task{Title: "Fix it", Dir: path})
	r.refused("nothing was merged")(r.Merge(r.ctx, r.project, "fix", api.Merge{Strategy: api.Squash, Remove: true}))

	r.sh(r.main, change("a", "nine", "mine"))
	r.refused("Uncommitted changes in main overlap: a")(r.merge("fix", api.Squash))
	r.sh(r.main, "git checkout -q a; echo mine >kept.log")
	r.refused("kept.log")(r.merge("fix", api.Squash))
	r.equal("the ignored file", r.sh(r.main, "cat kept.log; rm kept.log"), "mine")

	r.refused("no remote")(r.merge("fix", api.OpenPR))
	r.refused("main checkout")(r.merge("main", api.Squash))
	r.refused("no checkout")(r.merge("nope", api.Squash))
	must(r.merge("fix", api.Squash))
	r.equal("subject", r.sh(r.main, "git log -1 --format=%s"), "Fix it")
}

func TestHooksAndSigningApplyToTheCommit(t *testing.T) {
	r := newRig(t)
	path := r.worktree("fix", edit("a", "one", "ONE"))
	unchanged := func() {
		t.Helper()
		r.equal("main", r.sh(r.main, "git log --format=%s; git status --porcelain"), "start")
		r.equal("the worktree", r.sh(path, "git status --porcelain -b; git log -1 --format=%s; git rev-parse -q --verify MERGE_HEAD || true"), "## worktree-fix\nONE in a")
	}
	r.hook("pre-commit", `echo "lint says no to $(git diff --cached --name-only)"; exit 1`)
	for _, strategy := range []api.Strategy{api.Squash, api.MergeCommit} {
		r.refused("main is as it was.\nlint says no to a")(r.merge("fix", strategy))
		unchanged()
	}

	r.hook("pre-commit", `touch "$HOME/waiting"; sleep 600`)
	go func() {
		r.eventually("the hook runs", func() bool { return exists(filepath.Join(r.root, "waiting")) })
		r.refused("busy: merging")(r.Update(r.ctx, r.project, "fix"))
		_ = r.Cancel(r.project, "fix")
	}()
	r.refused("cancelled")(r.merge("fix", api.Squash))
	unchanged()

	// Hooks that exist only in the main checkout, as husky's do, and that reformat.
	r.sh(r.main, `mkdir .husky; echo '*' >.husky/.gitignore; git config core.hooksPath .husky
		printf '#!/bin/sh\necho formatted >a; git add a\n' >.husky/pre-commit; chmod +x .husky/pre-commit
		git config commit.gpgSign true; git config gpg.program false`)
	r.refused("sign")(r.merge("fix", api.Squash))
	r.sh(path, "git reset -q --hard; git config commit.gpgSign false")
	must(r.merge("fix", api.Squash))
	r.equal("content", r.sh(r.main, "cat a"), "formatted")
	r.equal("the worktree", r.row("fix").Summary, "merged")
}

func TestTheDefaultBranchNeedNotBeCheckedOut(t *testing.T) {
	r := newRig(t)
	r.worktree("fix", edit("a", "one", "ONE"))
	r.sh(r.main, "git switch -qc feature;"+change("a", "one", "mine"))
	before := r.work(r.main)
	must(r.Merge(r.ctx, r.project, "fix", api.Merge{Strategy: api.Squash, Remove: true}))
	r.equal("main and feature", r.sh(r.main, "git show main:a | head -1; git branch --format='%(refname:short)%(HEAD)' | xargs"), "ONE\nfeature* main")
	r.equal("the user's work", r.work(r.main), before)

	outcome := must(r.UndoMerge(r.ctx, r.project))
	r.equal("the worktree is back", strings.HasSuffix(outcome.Summary, "back in fix."), true)
	r.equal("its work", r.row("fix").Ahead, 1)
}

func TestUndoStopsOnceTheBranchHasMovedOrBeenPushed(t *testing.T) {
	r := newRig(t)
	r.sh(r.main, "git init -q --bare ../remote; git remote add origin ../remote; git push -q origin main")
	r.refused("no merge")(r.UndoMerge(r.ctx, r.project))
	r.worktree("fix", edit("a", "one", "ONE"))
	must(r.merge("fix", api.Squash))
	r.sh(r.main, change("a", "ONE", "mine"))
	r.refused("overlap: a")(r.UndoMerge(r.ctx, r.project))
	r.sh(r.main, "git commit -qam mine")
	r.refused("has moved")(r.UndoMerge(r.ctx, r.project))
	r.sh(r.main, "git push -q origin main; git reset -q --hard HEAD~")
	r.refused("has been pushed")(r.UndoMerge(r.ctx, r.project))
}

func TestMergedMeansMerged(t *testing.T) {
	for name, onHost := range map[string]string{
		"squash": "git merge -q --squash worktree-fix >/dev/null; git commit -qm squashed;",
		"rebase": "git cherry-pick main..worktree-fix >/dev/null;",
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			path := r.worktree("fix", edit("a", "one", "1")+edit("a", "1", "ONE")+edit("b", "one", "ONE"))
			r.sh(r.main, edit("a", "three", "THREE"))
			r.equal("merged at first", r.row("fix").Merged, false)
			r.sh(r.main, onHost+edit("a", "ONE", "later")+"git rm -q b; git commit -qm drop")
			r.equal("summary", r.row("fix").Summary, "merged")
			r.equal("to tidy", r.row("fix").Tidy, true)

			r.sh(path, edit("a", "nine", "NINE"))
			r.equal("after more work", r.row("fix").Summary, "4 commits, ready to merge")
			must(r.merge("fix", api.Squash))
			r.equal("content", r.sh(r.main, "sed -n '1p;$p' a; ls"), "later\nNINE\na")
		})
	}
}

func TestAMergeOnTheHostCountsBeforeAnyonePulls(t *testing.T) {
	r := newRig(t)
	r.worktree("fix", edit("a", "one", "ONE"))
	r.sh(r.main, `git clone -q . ../host; git remote add origin ../host
		(cd ../host; git merge -q --squash origin/worktree-fix; git commit -qm squashed); git fetch -q origin main`)
	r.equal("merged", r.row("fix").Merged, true)
}

func TestAConflictStopsInTheWorktreeAndHasWaysOut(t *testing.T) {
	for operation, push := range map[string]string{"rebase": "", "merge": "git init -q --bare ~/remote; git remote add origin ~/remote; git push -q origin HEAD"} {
		t.Run(operation, func(t *testing.T) {
			r := newRig(t)
			path := r.worktree("fix", edit("a", "one", "ours")+push)
			head := r.sh(path, "git rev-parse HEAD")
			r.sh(r.main, edit("a", "one", "theirs"))
			r.refused("The " + operation + " stopped in fix on a conflict in a")(r.merge("fix", api.Squash))
			r.equal("main", r.sh(r.main, "git status --porcelain; head -1 a"), "theirs")
			row := r.row("fix")
			r.equal("row", [3]string{row.Branch, row.Stopped.Operation, row.Summary}, [3]string{"worktree-fix", operation, "conflict in 1 file"})
			r.equal("the resolver's folder", must(r.Resolver(r.ctx, r.project, "fix")).Dir, path)
			r.refused("Conflict markers remain in a")(r.Continue(r.ctx, r.project, "fix"))

			r.sh(path, "echo half resolved >a")
			must(r.Abort(r.ctx, r.project, "fix"))
			r.equal("after the abort", r.sh(path, "git rev-parse HEAD; git status --porcelain"), head)
			r.equal("what was resolved", r.sh(must(r.Restore(r.ctx, r.project, "fix-aborted")).Path, "cat a"), "half resolved")

			r.refused("conflict")(r.Update(r.ctx, r.project, "fix"))
			r.sh(path, "echo both >a")
			must(r.Continue(r.ctx, r.project, "fix"))
			must(r.merge("fix", api.FastForward))
			r.equal("content", r.sh(r.main, "cat a"), "both")
		})
	}
}

func TestUpdateKeepsAnIgnoredFileAndAMergesOwnChanges(t *testing.T) {
	r := newRig(t)
	path := r.worktree("fix", "git switch -qc side;"+edit("a", "one", "ONE")+
		"git switch -q worktree-fix; git merge -q --no-ff --no-commit side; echo only here >c; git add c; git commit -qm merge; echo mine >app.log")
	r.sh(r.main, "echo theirs >app.log; git add -f app.log; git commit -qm log")
	r.refused("would overwrite the ignored app.log")(r.Update(r.ctx, r.project, "fix"))
	r.sh(path, "rm app.log")
	must(r.Update(r.ctx, r.project, "fix"))
	r.equal("the merge's own file", r.sh(path, "cat c"), "only here")
}

func TestTheQueueSetsFailuresAsideAndGoesOn(t *testing.T) {
	r := newRig(t)
	r.worktree("first", edit("a", "one", "ONE"))
	r.worktree("clashes", edit("a", "one", "uno"))
	r.worktree("fails", edit("b", "one", "broken"))
	r.worktree("last", edit("b", "nine", "NINE"))
	r.set(settings.CheckCommand, "grep ONE a\r\nif grep broken b; then exit 3; fi")
	must(r.Enqueue(r.ctx, r.project, api.NewQueue{Checkouts: []string{"first", "clashes", "fails", "last", "first"}, Strategy: api.FastForward}))
	var report []string
	r.eventually("the queue has finished", func() bool {
		report = nil
		for _, item := range r.repository().Queue {
			report = append(report, item.Name+" "+item.Status+" "+item.Output)
		}
		return !strings.Contains(report[len(report)-1], api.QueueWaiting) && !strings.Contains(report[len(report)-1], api.QueueRunning)
	})
	r.equal("queue", strings.Join(report, "|"), "first merged |clashes set_aside |fails set_aside ONE\nbroken|last merged ")
	r.equal("main", r.sh(r.main, "git log --format=%s | paste -sd'|' -"), "NINE in b|ONE in a|start")
}

func TestAnAgentPromptedDuringTheHooksStopsTheMerge(t *testing.T) {
	r := newRig(t)
	path := r.worktree("fix", edit("a", "one", "ONE"))
	r.hook("pre-commit", `touch "$HOME/waiting"; until test -e "$HOME/go"; do sleep 0.05; done`)
	go func() {
		r.eventually("the hook runs", func() bool { return exists(filepath.Join(r.root, "waiting")) })
		r.setTasks(api.Task{Title: "Fix it", Dir: path, Busy: true})
		r.sh(path, `echo unreviewed >c; git add c; touch "$HOME/go"`)
	}()
	r.refused("has not finished its turn")(r.merge("fix", api.Squash))
	r.equal("main", r.sh(r.main, "git log --format=%s"), "start")
	r.equal("the agent's work", r.sh(path, "git status --porcelain -b"), "## worktree-fix\nA  c")
}
