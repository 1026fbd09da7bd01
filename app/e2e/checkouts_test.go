package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"foredeck/app/api"
	"foredeck/app/testkit"
)

func shell(w *testkit.Session, dir, script string) string {
	cmd := exec.Command("/bin/sh", "-e", "-c", script)
	cmd.Dir, cmd.Env = dir, w.Env
	out, err := cmd.CombinedOutput()
	if err != nil {
		w.Check(fmt.Errorf("%s: %w: %s", script, err, out))
	}
	return strings.TrimSpace(string(out))
}

func checkouts(w *testkit.Session) (list []api.Checkout) {
	w.Check(w.JSON(&list, "checkout", "ls"))
	return list
}

func TestAnAgentWorksInItsOwnWorktreeAndLands(t *testing.T) {
	w := testkit.NewWorld(t)
	w.Must("project", "add")
	w.Must("config", "set", "-C", ".", "worktree.setup", `echo "preparing $FOREDECK_WORKTREE_SLUG on $PORT"; until test -e "$HOME/go"; do sleep 0.1; done`)
	w.Must("config", "set", "-C", ".", "tasks.teardown", `echo "$FOREDECK_PORTS" >"$HOME/torn-down"`)
	w.Model.On("Fix: the login",
		testkit.Call("Write", map[string]any{"file_path": filepath.Join(w.Project, "escaped"), "content": "x"}),
		testkit.Bash("touch fix.txt && git add fix.txt && git commit -qm fix"))
	task := w.New("--worktree", "Fix: the login")
	expect(t, "place", [2]string{task.Dir, task.Branch}, [2]string{filepath.Join(w.Project, ".claude/worktrees/fix-the-login"), "worktree-fix-the-login"})
	w.Sees(task, fmt.Sprint("preparing fix-the-login on ", task.Ports[0]))
	expect(t, "detail", w.Show(task).Detail, "Running the setup script")
	w.Check(testkit.WriteFile(filepath.Join(w.Home, "go"), ""))

	// The write to the main checkout is refused without asking anyone.
	ask := w.Asks(1)[0]
	expect(t, "ask", [2]any{ask.Tool, ask.Risk}, [2]any{"Bash", api.Normal})
	w.Refused(1, "has not finished its turn", "checkout", "update", "fix-the-login")
	w.Must("allow", ask.ID)
	w.Wait(task, api.Done)
	row := checkouts(w)[1]
	expect(t, "row", [2]string{row.Summary, strings.Join(row.Tasks, "")}, [2]string{"1 commit, ready to merge", task.ID})

	w.Refused(1, "so the task goes on", "end", task.ID, "--remove")
	w.Must("checkout", "merge", "-C", task.Dir, "worktree-fix-the-login", "--strategy", "squash")
	w.Must("end", task.ID, "--remove")
	expect(t, "main", shell(w, w.Project, "git log -1 --format=%s; git status --porcelain; git branch; ls"), "Fix: the login\n* main\nREADME.md\nfix.txt")
	expect(t, "teardown", shell(w, w.Home, "cat torn-down"), fmt.Sprintf("%d,%d", task.Ports[0], task.Ports[1]))
}

func TestExitDoesNotTakeTheWorktreeAlong(t *testing.T) {
	w := testkit.NewWorld(t)
	task := w.Wait(w.New("--worktree"), api.Idle)
	submit(w, task, "name it")
	expect(t, "title", w.Wait(task, api.Done).Title, "name it")
	submit(w, task, "/exit")
	w.Sees(task, "Keep worktree")
	expect(t, "checkouts", len(checkouts(w)), 2)
}

func TestATaskFollowsItsAgentBetweenCheckouts(t *testing.T) {
	w := testkit.NewWorld(t)
	w.Model.On("move out", testkit.Call("EnterWorktree", map[string]any{"name": "mid"}))
	w.Model.On("move back", testkit.Call("ExitWorktree", map[string]any{"action": "keep"}))
	task := w.New("move out")
	w.Eventually("the task is in the worktree", func() bool { return w.Show(task).Branch == "worktree-mid" })
	w.Wait(task, api.Done)
	row := checkouts(w)[1]
	expect(t, "row", [2]string{row.Origin, strings.Join(row.Tasks, "")}, [2]string{api.MadeByAgent, task.ID})
	submit(w, task, "move back")
	w.Eventually("the task is in the main checkout", func() bool { return w.Show(task).Dir == w.Project })
	expect(t, "moves", logged(w, task, "note", "Moved to"), 2)
}

func TestAWorktreeOfAnUntrustedProjectAsksForTrust(t *testing.T) {
	w := testkit.NewWorld(t)
	shell(w, w.Root, "git clone -q '"+w.Project+"' stranger")
	task := w.Wait(w.New("-C", filepath.Join(w.Root, "stranger"), "--worktree", "hello"), api.Waiting)
	expect(t, "task", [2]any{task.Detail, task.Worktree}, [2]any{"Trust this folder", true})
	expect(t, "the lack of isolation is noted", logged(w, task, "note", "without being confined"), 1)
}

func TestWorktreeTasksNeverFallBackToTheMainCheckout(t *testing.T) {
	w := testkit.NewWorld(t)
	plain := filepath.Join(w.Root, "plain")
	w.Check(os.Mkdir(plain, 0o700))
	w.Refused(1, "not a git repository", "new", "--worktree", "--shell", "-C", plain)
	w.Refused(1, "not on your PATH", "new", "--worktree", "--shell", "--", "no-such-program")
	expect(t, "what a failed start left", shell(w, w.Project, "git branch; ls .claude/worktrees"), "* main")

	w.Must("config", "set", "-C", ".", "worktree.setup", "echo no registry; exit 7")
	failed := w.Wait(w.New("--worktree", "never read"), api.Ended)
	expect(t, "detail", failed.Detail, "Exited with status 7")
	expect(t, "the output is shown", strings.Count(w.Sees(failed, "setup script failed"), "no registry"), 1)

	inside := w.New("--shell", "-C", failed.Dir)
	expect(t, "a task started in a worktree", [3]any{inside.Dir, inside.Project, inside.Ports[0] == failed.Ports[0]}, [3]any{failed.Dir, "checkout-api", false})
	w.Refused(1, "Another task", "end", failed.ID, "--discard")
}

func TestABackendKilledDuringAHookLeavesNoHalfMerge(t *testing.T) {
	w := testkit.NewWorld(t)
	w.Must("project", "add")
	w.Must("checkout", "new", "fix")
	path := checkouts(w)[1].Path
	shell(w, path, "touch fix.txt; git add .; git commit -qm fix")
	hook := filepath.Join(w.Project, ".git", "hooks", "pre-commit")
	w.Check(testkit.WriteFile(hook, "#!/bin/sh\ntouch \"$HOME/in-hook\"\nsleep 600\n"))
	merge := w.Command("checkout", "merge", "fix", "--strategy", "merge")
	w.Check(merge.Start())
	w.Eventually("the hook runs", func() bool { return w.Exists("../in-hook") })
	w.Kill(w.Status().PID)
	expect(t, "the merge reports success", merge.Wait() == nil, false)

	row := checkouts(w)[1]
	expect(t, "row", [2]string{row.Branch, row.Summary}, [2]string{"worktree-fix", "1 commit, ready to merge"})
	w.Check(os.Remove(hook))
	w.Must("checkout", "queue", "fix")
	expect(t, "merged", w.Exists("fix.txt"), true)
	w.Must("checkout", "tidy")
	w.Must("checkout", "undo")
	expect(t, "undone", [2]any{w.Exists("fix.txt"), checkouts(w)[1].Ahead}, [2]any{false, 1})
}
