package changes

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"foredeck/app/api"
	"foredeck/app/git"
)

const (
	ownWork    = `echo staged >>b; git add b; echo unstaged >>b; echo x >untracked; echo x >intended; git add -N intended;`
	ownState   = `git status --porcelain b untracked intended; git diff --cached b; git diff b`
	wholeState = `git rev-parse HEAD; cksum .git/index; git diff; ls .git`
)

func TestOnlyTheChosenFilesAreCommitted(t *testing.T) {
	r := newRig(t, started+`echo secret >kept.log; git add -f kept.log; git commit -qm more; git rm -q --cached kept.log;`+ownWork+`mv a moved; echo x >'*'`)
	before := r.sh(ownState)
	outcome := must(r.commit("moved", "*", "kept.log"))
	r.equal("commit", r.sh(`git show --format='%H%n%B' --name-status`), outcome.Commit+"\n# one\n\ntwo\n\n\nA\t*\nD\tkept.log\nR100\ta\tmoved")
	r.equal("other work", r.sh(ownState), before)
	r.equal("the rest", r.sh(`git status --porcelain; cat kept.log`), "MM b\n A intended\n?? untracked\nsecret")
}

func TestADeletedFileDoesNotStandForTheFolderInItsPlace(t *testing.T) {
	r := newRig(t, started+`rm a; mkdir a; echo x >a/unticked`)
	must(r.commit("a"))
	r.equal("the commit and the rest", r.sh(`git show --format= --name-status; git status --porcelain -uall`), "D\ta\n?? a/unticked")
}

func TestACommitMadeMeanwhileIsNotReverted(t *testing.T) {
	// The filter stands for a slow one, during which somebody else commits.
	r := newRig(t, started+`echo x >>a; echo 'a filter=slow' >.git/info/attributes
		git config filter.slow.clean 'case $GIT_INDEX_FILE in *foredeck-commit*) git update-ref HEAD theirs;; esac; cat'
		echo x >theirs.txt; git add theirs.txt; git commit -qm theirs; git tag theirs; git reset -q HEAD^`)
	r.refused("Another commit")(r.commit("a"))
	r.equal("HEAD", r.sh(`git log -1 --format=%s`), "theirs")
}

func TestHooksAndSigningApply(t *testing.T) {
	r := newRig(t, started+`echo x >>a; printf '#!/bin/sh\ncat >/dev/null; printf "\\n[GNUPG:] SIG_CREATED \\n" >&2; echo signed\n' >../gpg; chmod +x ../gpg
		git config commit.gpgSign true; git config gpg.program "$HOME/gpg"`)
	r.hook("pre-commit", `echo formatted >a; echo 2 >version; git add a version`)
	must(r.commit("a"))
	r.equal("the commit", r.sh(`git show HEAD:a HEAD:version; git cat-file commit HEAD | grep gpgsig; git status --porcelain`), "formatted\n2\ngpgsig signed")
}

func TestARefusalLeavesEverythingAsItWas(t *testing.T) {
	for cause, c := range map[string]struct{ script, hook, path string }{
		"lint says no":                  {hook: "echo lint says no; exit 1", path: "new"},
		"A hook added b":                {hook: "git add --all", path: "new"},
		"failed to sign":                {script: "git config commit.gpgSign true; git config gpg.program false", path: "new"},
		"index.lock":                    {script: "touch .git/index.lock", path: "new"},
		"a has no uncommitted change":   {path: "a"},
		"../shell is outside":           {path: "../shell"},
		"an empty path":                 {path: ""},
		"a must be chosen too":          {script: "rm a; mkdir a; echo x >a/inside", path: "a/inside"},
		"inner/ is a repository of its": {script: "git init -q inner", path: "."},
	} {
		t.Run(cause, func(t *testing.T) {
			r := newRig(t, started+ownWork+"echo x >new;"+c.script)
			r.hook("pre-commit", c.hook)
			before := r.sh(wholeState)
			r.refused(cause)(r.commit(c.path))
			r.equal("state", r.sh(wholeState), before)
		})
	}
}

func TestNoCommitInAConflictOrInMidTurn(t *testing.T) {
	r := newRig(t, started+`git switch -qc other; echo x >a; git commit -qam x; git switch -q main; echo y >a; git commit -qam y; git merge other || true`)
	r.expectChanges(api.Span{}, "conflicted a +4 -0")
	r.equal("its diff", r.diff(false, "a")[0].Hunks, "@@ -1 +1,5 @@\n+<<<<<<< HEAD\n y\n+=======\n+x\n+>>>>>>> other\n")
	r.refused("A merge is in progress")(r.commit("a"))
	r.sh(`git merge --abort; echo z >a`)
	r.beginTask()
	r.task.Busy = true
	r.refused("“Fix” has not finished its turn")(r.commit("a"))
}

func TestASlowHookCanBeStopped(t *testing.T) {
	r := newRig(t, started+`echo x >>a; mkfifo ../running`)
	r.hook("pre-commit", `echo >../running; sleep 600`)
	before := r.sh(wholeState)
	ctx, stop := context.WithCancel(t.Context())
	go func() {
		defer stop()
		_, _ = os.ReadFile(filepath.Join(r.dir, "../running"))
	}()
	r.refused("canceled")(r.Commit(ctx, r.project, r.dir, api.NewCommit{Message: "slow", Paths: []string{"a"}}))
	r.equal("state", r.sh(wholeState), before)
}

func TestACommitThatOutlivedItsBackendIsFinished(t *testing.T) {
	r := newRig(t, started+ownWork+`echo x >>a`)
	before := r.sh(ownState)
	at := must(r.locate(t.Context(), r.project, r.dir))
	drafted := must(draftIn(at).prepare(t.Context(), r.sh(`git rev-parse HEAD`), []git.Difference{{Path: "a", OldPath: "a", Mode: git.ModeFile}}))
	must(drafted.Run(t.Context(), "commit", "-m", "alone"))
	must(r.List(t.Context(), r.project, r.dir, api.Span{}))
	r.equal("work", r.sh(`git status --porcelain a;`+ownState), before)
}

func TestFinishingACommitKeepsWhatWasStagedSince(t *testing.T) {
	r := newRig(t, started+`echo x >>a; echo x >>b`)
	at := must(r.locate(t.Context(), r.project, r.dir))
	chosen := []git.Difference{{Path: "a", OldPath: "a", Mode: git.ModeFile}, {Path: "b", OldPath: "b", Mode: git.ModeFile}}
	must(must(draftIn(at).prepare(t.Context(), r.sh(`git rev-parse HEAD`), chosen)).Run(t.Context(), "commit", "-m", "alone"))
	r.sh(`echo staged >b; git add b; echo later >b`)
	must(r.List(t.Context(), r.project, r.dir, api.Span{}))
	r.equal("work", r.sh(`git status --porcelain; git show :b`), "MM b\nstaged")
}
