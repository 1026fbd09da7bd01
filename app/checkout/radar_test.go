package checkout

import (
	"fmt"
	"testing"

	"foredeck/app/api"
)

func TestTheRadarSeesUncommittedWorkAndWritesNothing(t *testing.T) {
	r := newRig(t)
	r.worktree("committed", edit("a", "one", "ONE"))
	unsaved := r.worktree("unsaved", change("a", "one", "uno")+"echo x >'новый'")
	r.worktree("elsewhere", change("a", "nine", "NINE")+change("b", "one", "ONE")+"mkdir thing; echo x >thing/inside")
	r.worktree("renames", "git mv b c; echo y >'новый'; echo x >thing")
	const everything = `find . -type f -exec cksum {} + | sort`
	before := r.sh(r.main, everything)
	clashes := func(name string) string { return fmt.Sprint(r.row(name).ConflictsWith) }
	r.equal("committed", clashes("committed"), "[{unsaved [a]}]")
	r.equal("unsaved", clashes("unsaved"), "[{committed [a]} {renames [новый]}]")
	r.equal("elsewhere", clashes("elsewhere"), "[{renames [thing]}]")
	r.equal("the repository", r.sh(r.main, everything), before)

	r.sh(unsaved, change("a", "uno", "ONE")+"rm новый")
	r.equal("once they agree", clashes("unsaved"), "[]")
	r.sh(r.main, change("a", "nine", "mine"))
	r.equal("main's own edits", clashes("main"), "[{elsewhere [a]}]")

	// A newer worktree has main's commit, but that quarrel is not its own.
	r.sh(r.main, "git commit -qam mine")
	r.worktree("newer", change("b", "nine", "NINE"))
	r.equal("newer", clashes("newer"), "[]")
}

func TestCountsFollowEveryKindOfChange(t *testing.T) {
	r := newRig(t)
	path := r.worktree("fix", "mkdir -p empty/deep build; echo build/ >>.gitignore; echo x >build/kept; git add -f .; git commit -qm build")
	for _, step := range []struct {
		script  string
		changes int
	}{
		{"echo x >empty/deep/new", 1},
		{"cp -p a ../a; " + change("a", "one", "uno") + "touch -r ../a a", 2}, // the same size and time
		{"echo y >build/kept; echo x >build/ignored", 3},
		{"chmod +x b", 4},
		{`echo new >>"$(git rev-parse --git-path info/exclude)"`, 3},
		{"mkdir -p ~/.config/git; echo '!x' >~/.config/git/ignore; echo x >scratch", 4},
		{"echo scratch >~/.config/git/ignore", 3},
		{"git commit -qam all", 0},
	} {
		r.eventually("the last reading can be trusted", func() bool {
			r.repository()
			tree, _ := r.repos[r.project].current().at(path)
			return tree.files.print.settled
		})
		revision := r.row("fix").Revision
		r.sh(path, step.script)
		row := r.row("fix")
		r.equal(step.script, [2]any{row.Changes, row.Revision == revision}, [2]any{step.changes, false})
	}
}

func TestGitRunsOnlyWhileSomethingChangesAndSomebodyLooks(t *testing.T) {
	r := newRig(t)
	path := r.worktree("fix", "true")
	repo := r.repos[r.project]
	published := func() (changes int, polling bool) {
		repo.state.Lock()
		defer repo.state.Unlock()
		return repo.published.Checkouts[1].Changes, repo.watch.running
	}
	r.Look(r, api.Presence{Project: r.project, Checkout: ID(path)})
	r.sh(path, "touch first")
	r.eventually("the visible change shows", func() bool { changes, _ := published(); return changes == 1 })
	r.Look(r, api.Presence{})
	r.eventually("the polling stops", func() bool { _, polling := published(); return !polling })

	r.sh(path, "touch second")
	r.Touch(r.project, path)
	r.eventually("an agent's change shows, and the polling stops", func() bool { changes, polling := published(); return changes == 2 && !polling })
}

func TestRefreshingNeverGetsInAnAgentsWay(t *testing.T) {
	r := newRig(t)
	path := r.worktree("fix", "for n in $(seq 50); do echo $n >file$n; git add .; git commit -qm $n; done")
	r.sh(r.main, edit("a", "one", "ONE"))
	rebased := make(chan struct{})
	go func() {
		defer close(rebased)
		r.sh(path, "git rebase -q main")
	}()
	for running := true; running; r.repository() {
		select {
		case <-rebased:
			running = false
		default:
		}
	}
	r.equal("summary", r.row("fix").Summary, "50 commits, ready to merge")
}
