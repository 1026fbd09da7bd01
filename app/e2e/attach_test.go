package e2e

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"foredeck/app/api"
	"foredeck/app/testkit"
)

func TestAttachListsAndRefuses(t *testing.T) {
	t.Parallel()
	w := testkit.NewWorld(t)
	task := w.New("--shell", "--title", "my shell")
	if list := w.Must("attach"); !strings.Contains(list, "my shell") || !strings.Contains(list, "idle") {
		t.Errorf("the list lacks the task or its state:\n%s", list)
	}
	var listed []api.Task
	if w.Check(w.JSON(&listed, "attach")); len(listed) != 1 || listed[0].ID != task.ID {
		t.Errorf("listed %+v", listed)
	}
	w.Refused(1, "attach needs a terminal", "attach", "checkout-api/my shell")
	w.Refused(1, "tui needs a terminal", "tui")
	w.Refused(1, "nonesuch", "attach", "nonesuch")
	w.Must("keys", task.ID, filepath.Join(w.Bin, "foredeck")+" attach "+task.ID+"\r")
	w.Sees(task, "cannot show itself")
	other := w.New("--shell")
	w.Must("keys", task.ID, filepath.Join(w.Bin, "foredeck")+" attach "+other.ID+" &\r")
	w.Sees(task, "run it in the foreground")
	w.Must("end", other.ID)
	w.Must("keys", task.ID, filepath.Join(w.Bin, "foredeck")+" tui\r")
	w.Sees(task, "This is the terminal that you are using.")
	w.Must("end", task.ID)
	w.Refused(1, "has ended", "attach", task.ID)
}

func TestAttachBorrowsTheSizeAndSurvivesAnUpgrade(t *testing.T) {
	t.Parallel()
	w := testkit.NewWorld(t)
	task := startSizeReporter(w)
	x := inTmux(t, w, 80, 24, "attach", "sizes")
	x.shows("size 40 120.")
	x.press("Enter")
	x.shows("size 24 80.")
	w.Must("host", "upgrade")
	x.resize(100, 30)
	x.shows("size 30 100.")
	x.press("C-]")
	x.shows("Detached from “sizes”", "exit status 0")
	x.restored()
	w.Sees(task, "size 40 120.")
}

func TestAttachRestoresTheTerminal(t *testing.T) {
	t.Parallel()
	w := testkit.NewWorld(t)
	for _, ending := range []struct {
		name, says string
		end        func(*tmux, api.Task)
	}{
		{"detach", "Detached from", func(x *tmux, _ api.Task) { x.press("C-]") }},
		{"SIGTERM", "Detached from", func(x *tmux, _ api.Task) { x.signal(syscall.SIGTERM) }},
		{"SIGHUP", "Detached from", func(x *tmux, _ api.Task) { x.signal(syscall.SIGHUP) }},
		{"SIGTSTP", "Detached from", func(x *tmux, _ api.Task) { x.signal(syscall.SIGTSTP) }},
		{"SIGKILL", "", func(x *tmux, _ api.Task) { x.signal(syscall.SIGKILL) }},
		{"SIGKILL, with a shell that is quicker than the host", "", func(x *tmux, _ api.Task) {
			x.signal(syscall.SIGSTOP)
			x.stty(x.settings)
			x.stty("-ixon") // as a line editor might
			x.settings = x.stty("-g")
			x.signal(syscall.SIGKILL)
		}},
		{"task ended", "has ended", func(_ *tmux, task api.Task) { w.Must("end", task.ID) }},
		{"program killed", "has ended", func(_ *tmux, task api.Task) { w.Kill(w.Show(task).PID) }},
		{"host killed", "the pane host went away", func(*tmux, api.Task) { w.Kill(w.Status().HostPID) }},
	} {
		t.Log(ending.name)
		task := startProgram(w, ending.name, everyMode)
		x := inTmux(t, w, 100, 24, "attach", task.ID)
		x.shows("program is ready")
		x.press("Up", "C-c")
		x.shows("^[OA^C")
		ending.end(x, task)
		x.restored()
		x.shows(ending.says)
	}
}

func TestAttachCountsAsLookingThroughARestart(t *testing.T) {
	t.Parallel()
	w := testkit.NewWorld(t)
	w.Model.On("say hello", testkit.Step{Text: "Hello there."})
	w.Model.On("delegate it", testkit.Delegate("make the file"))
	w.Model.On("make the file", testkit.Bash("touch by-subagent"))
	task := w.New("--title", "agent", "say hello")
	w.Wait(task, api.Done)
	x := inTmux(t, w, 120, 40, "attach", "agent")
	x.shows("Hello there.")
	w.Wait(task, api.Idle)

	w.Kill(w.Status().PID)
	x.send("delegate it")
	x.shows("delegate it")
	x.press("Enter")
	w.Asks(1) // which starts the next backend
	x.shows("touch by-subagent", "Do you want to proceed?")
	w.Eventually("the subagent's command has run", func() bool {
		x.press("Enter")
		return w.Exists("by-subagent")
	})
}

func TestCtrlZLeavesAnAgentRunning(t *testing.T) {
	t.Parallel()
	w := testkit.NewWorld(t)
	w.Model.On("say hello", testkit.Step{Text: "Hello there."})
	task := w.New("--title", "agent")
	w.Wait(task, api.Idle)
	x := inTmux(t, w, 120, 40, "attach", "agent")
	x.shows("Claude Code")
	x.press("C-z")
	x.send("say hello")
	x.shows("say hello")
	x.press("Enter")
	x.shows("Hello there.")
}
