package checkout

import (
	"fmt"
	"os/exec"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"foredeck/app/api"
)

func TestAnAgentFromOutsideHoldsItsWorktree(t *testing.T) {
	r := newRig(t)
	agent := exec.Command("sleep", "600")
	agent.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	r.equal("start", agent.Start(), nil)
	t.Cleanup(func() { _, _ = agent.Process.Kill(), agent.Wait() })
	path := r.worktree("fix", edit("a", "one", "ONE")+fmt.Sprintf("git worktree lock --reason 'claude session fix (pid %d start 1)' .", agent.Process.Pid))
	r.sh(r.main, edit("b", "one", "ONE"))

	r.setTasks(api.Task{ID: "shell", Dir: path})
	r.refused("is using it")(r.Update(r.ctx, r.project, "fix"))
	r.refused("is using it")(r.merge("fix", api.Squash))
	r.setTasks(api.Task{ID: "own", Title: "Fix", Dir: path, PID: agent.Process.Pid})
	must(r.merge("fix", api.Squash))
}

func TestAStartingTaskAndAnOperationExcludeEachOther(t *testing.T) {
	r := newRig(t)
	path := r.worktree("fix", edit("a", "one", "ONE"))
	start := func() (func(bool), error) {
		_, settle, err := r.Place(r.ctx, must(r.Projects.Get(r.project)), api.NewTask{Dir: path}, "Task")
		return settle, err
	}
	settle := must(start())
	r.refused("is starting")(r.merge("fix", api.Squash))
	r.refused("is starting")(r.Remove(r.ctx, r.project, "fix", true))
	settle(false)

	removal := must(must(r.open(r.project)).begin(path, "Removing"))
	r.refused("busy")(start())
	r.sh(path, "rm .git")
	r.refused("busy")(start())
	r.sh(r.main, "rm -r .claude/worktrees/fix")
	removal.release()
	r.refused("does not exist")(start())
}

func TestASubmoduleThatFellBehindIsNotCommitted(t *testing.T) {
	r := newRig(t)
	r.sh(r.main, "git config --global protocol.file.allow always; git clone -q . ~/lib; git submodule add -q ~/lib lib; git commit -qm lib")
	path := r.worktree("fix", "git submodule update -q --init;"+edit("a", "one", "ours"))
	r.sh(r.main, "git -C lib commit -q --allow-empty -m newer;"+edit("a", "one", "theirs"))
	r.refused("conflict in a")(r.Update(r.ctx, r.project, "fix"))
	r.sh(path, "echo both >a")
	must(r.Continue(r.ctx, r.project, "fix"))
	r.equal("what the branch changes", r.sh(path, "git diff --name-only main HEAD"), "a")
	r.refused("git submodule update")(r.merge("fix", api.Squash))
}

func TestWithoutOriginTheTrackedRemoteCounts(t *testing.T) {
	r := newRig(t)
	r.sh(r.main, "git init -q --bare ~/remote; git remote add colleague ~/other; git remote add upstream ~/remote; git push -qu upstream main")
	r.equal("remote", r.repository().Remote, "upstream")
}

func TestLocksAndDamageAreNamed(t *testing.T) {
	r := newRig(t)
	r.worktree("locked", `touch "$(git rev-parse --git-path index.lock)"`)
	r.refused("index.lock")(r.Remove(r.ctx, r.project, "locked", true))
	r.worktree("index", `echo junk >"$(git rev-parse --git-path index)"`)
	r.equal("the row names the file", strings.Contains(r.row("index").Summary, "fatal: "), true)
	r.worktree("branch", `: >"$(git rev-parse --git-path refs/heads/worktree-branch)"`)
	r.equal("a damaged branch", r.row("branch").Summary, damaged)
	r.refused("git fsck")(r.Remove(r.ctx, r.project, "branch", true))
	r.refused("git fsck")(r.Create(r.ctx, r.project, api.NewCheckout{Name: "next", Base: "branch"}))
}

func TestASquashIsFoundQuicklyInAFileThatChangesOften(t *testing.T) {
	r := newRig(t)
	var stream strings.Builder
	commit := func(branch, from, own string, edits int) {
		content := own + lines + fmt.Sprintln("edit", edits)
		fmt.Fprintf(&stream, "commit refs/heads/%s\ncommitter T <t@example.invalid> 1700000000 +0000\ndata 0\n%sM 644 inline a\ndata %d\n%s\n", branch, from, len(content), content)
	}
	commit("busy", "from main\n", "", 0)
	from, own := "from refs/heads/busy\n", []string{""}
	for i := range 8 {
		own = append(own, own[i]+fmt.Sprintln("own line", i))
		commit("fix", from, own[i+1], 0)
		from = ""
	}
	for i := 1; i < 300; i++ {
		commit("busy", "", own[i/150*3], i) // the 150th is the squash of three commits
	}
	r.sh(r.main, "git fast-import --quiet <<'END'\n"+stream.String()+"END")

	repo := must(r.open(r.project))
	var processes atomic.Int32
	repo.git = repo.git.OnStart(func(int) { processes.Add(1) })
	r.equal("landed", must(repo.landedPart(r.ctx, "busy", "fix")), r.sh(r.main, "git rev-parse fix~5"))
	if n := processes.Load(); n > 60 {
		t.Errorf("%d git processes", n)
	}
}
