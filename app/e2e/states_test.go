package e2e

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"foredeck/app/api"
	"foredeck/app/testkit"
)

func submit(w *testkit.Session, task api.Task, line string) {
	w.Must("keys", task.ID, "\x1b[200~"+line+"\x1b[201~\r")
}

func detailBecomes(w *testkit.Session, task api.Task, detail string) api.Task {
	w.Eventually("the detail is "+detail, func() bool {
		task = w.Show(task)
		return task.Detail == detail
	})
	return task
}

func TestOneSessionThroughItsStates(t *testing.T) {
	w := testkit.NewWorld(t)
	w.Model.On("think hard", testkit.Step{Text: "Thinking.", Gate: "never"})
	w.Model.On("hit the limit", testkit.Step{Fail: 429, Text: "slow down"})
	w.Model.On("ask first", testkit.Bash("touch never"))
	task := w.Wait(w.New(), api.Idle)
	expect(t, "title", task.Title, "New task")

	submit(w, task, "think hard")
	w.Sees(task, "Thinking.")
	expect(t, "title", w.Wait(task, api.Working).Title, "think hard")
	w.Must("interrupt", task.ID)
	w.Wait(task, api.Idle)
	expect(t, "interruptions", logged(w, task, "idle", "interrupted"), 1)

	submit(w, task, "ask first")
	w.Wait(task, api.Waiting)
	w.Must("interrupt", task.ID)
	w.Wait(task, api.Idle)
	expect(t, "the command ran", w.Exists("never"), false)

	submit(w, task, "hit the limit")
	failed := w.Wait(task, api.Failed)
	expect(t, "the error is named", strings.Contains(failed.Detail, "slow down"), true)

	submit(w, task, "/rename Chosen by the agent ✳")
	w.Eventually("the agent has named the task", func() bool { return w.Show(task).Title == "Chosen by the agent ✳" })
	submit(w, task, "/clear")
	w.Eventually("the session has changed", func() bool { return w.Show(task).AgentSession != failed.AgentSession })
	expect(t, "process after /clear", w.Wait(task, api.Idle).PID, task.PID)

	w.Must("rename", task.ID, "Mine")
	submit(w, task, "/rename Theirs")
	w.Sees(task, "Theirs")
	w.Kill(task.PID)
	ended := w.Wait(task, api.Ended)
	expect(t, "ended", [3]any{ended.Title, ended.Detail, ended.PID}, [3]any{"Mine", "Killed by SIGKILL", 0})
}

func TestBackgroundWorkKeepsTheTaskWorking(t *testing.T) {
	w := testkit.NewWorld(t)
	const loop = "until test -e stop; do sleep 0.1; done"
	w.Check(testkit.WriteFile(filepath.Join(w.Project, "serve"), "#!/bin/sh\n"+loop+"\n"))
	task, ask := asking(w, testkit.Call("Bash", map[string]any{"command": "./serve", "run_in_background": true}))
	w.Must("allow", ask.ID)
	task = detailBecomes(w, task, "Shell still running: ./serve")
	expect(t, "state and news", [2]any{task.State, task.FinishedAt.IsZero()}, [2]any{api.Working, false})
	w.Refused(1, "only background work", "interrupt", task.ID)
	w.Check(testkit.WriteFile(filepath.Join(w.Project, "stop"), ""))
	w.Wait(task, api.Done)

	w.Model.On("split up", testkit.Delegate("slow job", "slow job"))
	w.Model.On("slow job", testkit.Step{Text: "Looking.", Gate: "subagents"})
	submit(w, task, "split up")
	task = detailBecomes(w, task, "2 subagents still running")
	expect(t, "state and news", [2]any{task.State, task.FinishedAt.IsZero()}, [2]any{api.Working, true})
	w.Model.Open("subagents")
	w.Wait(task, api.Done)
}

func TestPlanStepsShowAsProgress(t *testing.T) {
	w := testkit.NewWorld(t)
	create := func(subject, doing string) testkit.Step {
		return testkit.Call("TaskCreate", map[string]any{"subject": subject, "description": subject, "activeForm": doing})
	}
	update := func(id, status string) testkit.Step {
		return testkit.Call("TaskUpdate", map[string]any{"taskId": id, "status": status})
	}
	w.Model.On("make a list", create("Fix it", "Fixing it"), create("Run tests", "Running tests"), update("1", "completed"), update("2", "in_progress"))
	task := w.Wait(w.New("make a list"), api.Done)
	expect(t, "progress", task.Progress, api.Progress{Done: 1, Total: 2, Step: "Running tests"})
}

func TestTrustDialogNeedsAPersonAndKeepsThePrompt(t *testing.T) {
	w := testkit.NewWorld(t)
	stranger := filepath.Join(w.Root, "stranger")
	w.Check(os.Mkdir(stranger, 0o700))
	task := w.Wait(w.New("-C", stranger, "survive the dialog"), api.Waiting)
	ask := w.Asks(1)[0]
	expect(t, "ask", [2]any{ask.Kind, ask.Detail}, [2]any{api.Dialog, "Trust this folder"})
	w.Refused(1, "terminal", "allow", ask.ID)
	w.Refused(1, "still starting", "interrupt", task.ID)

	// The dialog takes no answer in its first moments.
	w.Eventually("the folder is trusted", func() bool {
		if _, err := w.Run("wait", task.ID, "--state", "starting,working,done", "--timeout", "1s"); err == nil {
			return true
		}
		if strings.Contains(w.Must("screen", task.ID), "❯ Yes") {
			w.Must("keys", task.ID, "\r")
		} else {
			w.Must("keys", task.ID, "\x1b[B")
		}
		return false
	})
	w.Wait(task, api.Done)
	w.Hears("survive the dialog")
}

func TestDialogThatIsNeverReportedIsReadFromTheScreen(t *testing.T) {
	w := testkit.NewWorld(t)
	w.Env = append(w.Env, "ANTHROPIC_AUTH_TOKEN=", "ANTHROPIC_API_KEY=sk-ant-dummy-dummy-dummy-dummy")
	task := w.Wait(w.New(), api.Waiting)
	expect(t, "detail", task.Detail, "Detected a custom API key in your environment")
}

func TestDisabledHooksStillGiveATrueState(t *testing.T) {
	w := testkit.NewWorld(t)
	w.Check(testkit.WriteFile(filepath.Join(w.ClaudeDir, "settings.json"), `{"disableAllHooks": true, "permissions": {"defaultMode": "default"}}`))
	task, ask := asking(w, testkit.Bash("touch made.txt"))
	expect(t, "ask", [2]any{ask.Kind, ask.Detail}, [2]any{api.Dialog, "Approve Bash: touch made.txt"})
	w.Eventually("the task says what is missing", func() bool { return strings.Contains(w.Show(task).Missing, "Hooks are switched off") })
	w.Must("keys", task.ID, "\r")
	w.Wait(task, api.Done)
}

func TestFirstPromptArrivesWholeAndAsText(t *testing.T) {
	w := testkit.NewWorld(t)
	long := "-n $(touch ran) " + strings.Repeat("long 語 ", 2000) + "end"
	for _, prompt := range []string{"mcp", "!touch ran", long} {
		task := w.Wait(w.New("--", prompt), api.Done)
		w.Hears(prompt)
		w.Must("end", task.ID)
	}
	expect(t, "a prompt ran as a command", w.Exists("ran"), false)
	w.Refused(1, "over the limit", "new", strings.Repeat("x", 128_001))
}

func TestTheUsersOwnHooksCanOverruleTheAgent(t *testing.T) {
	w := testkit.NewWorld(t)
	w.Check(testkit.WriteFile(filepath.Join(w.Project, "deny.json"),
		`{"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "deny", "message": "my hook says no"}}}`))
	w.Check(testkit.WriteFile(filepath.Join(w.Project, ".claude", "settings.json"), `{"hooks": {
		"Stop": [{"hooks": [{"type": "command", "command": "test -e stopped && exit; touch stopped; echo keep going >&2; exit 2"}]}],
		"PermissionRequest": [{"hooks": [{"type": "command", "command": "until test -e asked; do sleep 0.1; done; cat deny.json"}]}]}}`))
	w.Model.On("keep going", testkit.Step{Text: "Going on.", Gate: "never"})
	task := w.New("finish early")
	w.Sees(task, "Going on.")
	w.Must("interrupt", task.ID)
	expect(t, "state after Esc", w.Wait(task, api.Idle+","+api.Done).State, api.Idle)

	w.Model.On("split up", testkit.Delegate("a job"))
	w.Model.On("a job", testkit.Bash("touch made.txt"), testkit.Step{Gate: "never"})
	submit(w, task, "split up")
	w.Asks(1)
	w.Check(testkit.WriteFile(filepath.Join(w.Project, "asked"), ""))
	w.Hears("my hook says no")
	w.Asks(0) // while the subagent still runs
}

func TestPromptOnStandardInputIsReadAsSaved(t *testing.T) {
	w := testkit.NewWorld(t)
	standIn := filepath.Join(w.Root, "stand-in")
	w.Check(testkit.WriteFile(standIn, "#!/bin/sh\nfor last; do :; done\nprintf %s \"$last\" >prompt\n"))
	w.Must("config", "set", "agents.claude.path", standIn)
	start := func(saved string) (string, error) {
		cmd := w.Command("new", "-")
		cmd.Stdin = strings.NewReader(saved)
		out, err := cmd.CombinedOutput()
		return string(out), err
	}
	for _, saved := range []string{"é\nb\n", "\ufeffé\r\nb\r\n\r\n", "é\rb", "\xff\xfe\xe9\x00\r\x00\n\x00b\x00", "\xfe\xff\x00\xe9\x00\n\x00b"} {
		out, err := start(saved)
		w.Check(err)
		w.Wait(api.Task{ID: strings.Fields(out)[0]}, api.Ended)
		prompt, err := os.ReadFile(filepath.Join(w.Project, "prompt"))
		w.Check(err)
		expect(t, strconv.Quote(saved), string(prompt), "é\nb")
	}
	for saved, want := range map[string]string{" \n": "is empty", "\xe9 b": "not UTF-8", "a\x00b\x00": "not UTF-8"} {
		out, err := start(saved)
		expect(t, strconv.Quote(saved)+" is refused", err != nil && strings.Contains(out, want), true)
	}
}

func TestInterruptGetsPastVimMode(t *testing.T) {
	w := testkit.NewWorld(t)
	w.Check(testkit.WriteFile(filepath.Join(w.ClaudeDir, "settings.json"), `{"editorMode": "vim", "permissions": {"defaultMode": "default"}}`))
	w.Model.On("think hard", testkit.Step{Gate: "never"})
	task := w.Wait(w.New("think hard"), api.Working)
	w.Sees(task, "-- INSERT --")
	w.Must("interrupt", task.ID)
	w.Wait(task, api.Idle)
}
