package e2e

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"foredeck/app/api"
	"foredeck/app/testkit"
)

// asking starts a task that runs the steps, and returns it with its first ask.
func asking(w *testkit.Session, steps ...testkit.Step) (api.Task, api.Ask) {
	w.Model.On("go ahead", steps...)
	task := w.Wait(w.New("go ahead"), api.Waiting)
	return task, w.Asks(1)[0]
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

// logged counts the timeline's events of one kind that contain the text.
func logged(w *testkit.Session, task api.Task, kind, text string) int {
	return len(slices.DeleteFunc(w.Log(task), func(event api.Event) bool {
		return event.Kind != kind || !strings.Contains(event.Text, text)
	}))
}

func TestAllowRunsTheCommandAndLeavesTheUsersSettingsAlone(t *testing.T) {
	w := testkit.NewWorld(t)
	path := filepath.Join(w.ClaudeDir, "settings.json")
	settings := `{ "permissions": {"defaultMode": "default"},
	  "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "touch \"$CLAUDE_PROJECT_DIR/own-hook\""}]}]} }`
	w.Check(testkit.WriteFile(path, settings))

	task, ask := asking(w, testkit.Bash("touch made.txt"), testkit.Step{Text: "Made it."})
	expect(t, "ask", [5]string{string(ask.Kind), ask.Tool, ask.Detail, string(ask.Risk), ask.Task}, [5]string{"permission", "Bash", "touch made.txt", "normal", task.ID})
	expect(t, "task", [4]string{task.Title, task.Detail, task.Branch, task.Project}, [4]string{"go ahead", "touch made.txt", "main", "checkout-api"})
	expect(t, "the file exists before the answer", w.Exists("made.txt"), false)

	w.Must("allow", ask.ID)
	w.Wait(task, api.Done)
	w.Sees(task, "Made it.")
	expect(t, "the file exists", w.Exists("made.txt"), true)
	expect(t, "state after `screen`", w.Show(task).State, api.Done)
	expect(t, "decisions", logged(w, task, "decision", "Allowed: touch made.txt"), 1)
	w.Eventually("the user's own hook has fired", func() bool { return w.Exists("own-hook") })

	w.Must("end", task.ID)
	expect(t, "the agent runs", testkit.Alive(task.PID), false)
	after, err := os.ReadFile(path)
	w.Check(err)
	expect(t, "the user's settings", string(after), settings)
}

func TestDenyTellsTheModelWhy(t *testing.T) {
	w := testkit.NewWorld(t)
	task, ask := asking(w, testkit.Bash("rm README.md"))
	expect(t, "risk", ask.Risk, api.Careful)
	w.Must("deny", ask.ID, "--message", `Keep it; "archive" it instead`)
	w.Hears(`Keep it; "archive" it instead`)
	w.Wait(task, api.Done)
	expect(t, "the file exists", w.Exists("README.md"), true)
	w.Refused(1, "already denied", "allow", ask.ID)
}

func TestAlwaysAllowGrantsTheRuleThatWasShown(t *testing.T) {
	w := testkit.NewWorld(t)
	task, ask := asking(w, testkit.Bash("npm test"), testkit.Bash("npm test -- auth"))
	expect(t, "rule", ask.AlwaysRule, "Bash(npm test *)")
	w.Must("allow", ask.ID, "--always")
	w.Wait(task, api.Done)
	expect(t, "permissions asked", logged(w, task, "permission", ""), 1)
}

func TestQuestionWithSeveralPartsAndFreeText(t *testing.T) {
	w := testkit.NewWorld(t)
	task, ask := asking(w, testkit.AskUser(
		testkit.Question("Which database?", false, "SQLite", "Postgres"),
		testkit.Question("Which extras?", true, "Auth", "Logs", "Mail"),
	))
	expect(t, "options", strings.Join(ask.Questions[1].Options, " "), "Auth Logs Mail")
	w.Refused(1, "2 questions but got 1 answer", "answer", ask.ID, "SQLite")
	w.Refused(1, "is a question", "allow", ask.ID)
	w.Must("answer", ask.ID, "Flat files, please", "auth,Mail")
	w.Hears("Flat files, please")
	w.Hears("Auth, Mail")
	w.Wait(task, api.Done)
}

func TestPlanIsSentBackAndThenApproved(t *testing.T) {
	w := testkit.NewWorld(t)
	w.Model.On("plan it", slices.Concat(testkit.ProposePlan("# First try\n"), testkit.ProposePlan("# Second try\n\n1. Write it\n"),
		[]testkit.Step{testkit.Call("Write", map[string]any{"file_path": filepath.Join(w.Project, "made.txt"), "content": "hello\n"})})...)
	task := w.New("--permission-mode", "plan", "plan it")
	w.Must("deny", w.Asks(1)[0].ID, "-m", "Think again")
	w.Hears("Think again")

	ask := w.Asks(1)[0]
	expect(t, "plan", ask.Plan, "# Second try\n\n1. Write it\n")
	w.Must("allow", ask.ID)
	w.Hears("approved your plan")

	// Approving a plan does not approve its edits.
	edit := w.Asks(1)[0]
	expect(t, "edit", edit.Detail, filepath.Join(w.Project, "made.txt")+" (1 line, 6 bytes)")
	w.Must("allow", edit.ID)
	w.Wait(task, api.Done)
	expect(t, "the file exists", w.Exists("made.txt"), true)
}

func TestRacingAnswersHaveOneWinner(t *testing.T) {
	w := testkit.NewWorld(t)
	task, ask := asking(w, testkit.Bash("touch made.txt"))
	client, err := w.Client()
	w.Check(err)
	decisions := []api.Decision{api.Allow, api.Deny, api.Allow, api.Deny, api.Deny, api.Allow}
	results := make([]error, len(decisions))
	var racers sync.WaitGroup
	for i, decision := range decisions {
		racers.Go(func() { _, results[i] = client.Answer(t.Context(), ask.ID, api.Answer{Decision: decision}) })
	}
	racers.Wait()
	var winners []api.Decision
	for i, err := range results {
		if problem, refused := errors.AsType[*api.Problem](err); err == nil {
			winners = append(winners, decisions[i])
		} else if !refused || !strings.Contains(problem.Detail, "by: api") {
			t.Errorf("a loser was told: %v", err)
		}
	}
	if len(winners) != 1 {
		t.Fatalf("winners = %v", winners)
	}
	w.Wait(task, api.Done)
	expect(t, "the file exists", w.Exists("made.txt"), winners[0] == api.Allow)
}

func TestAnswersInTheTerminalSettleTheAsk(t *testing.T) {
	w := testkit.NewWorld(t)
	task, yes := asking(w, testkit.Bash("touch started; until test -e go; do sleep 0.1; done"), testkit.Bash("touch refused"))
	press := func(keys string) {
		w.Sees(task, "Do you want to proceed?")
		// A dialog ignores keys for a moment after it opens.
		w.Eventually("the dialog takes the key", func() bool {
			if w.Show(task).State != api.Waiting {
				return true
			}
			w.Must("keys", task.ID, keys)
			_, err := w.Run("wait", task.ID, "--state", "working,idle", "--timeout", "3s")
			return err == nil
		})
	}
	press("\r")
	w.Asks(0) // while the command still runs
	w.Refused(1, "by: terminal", "deny", yes.ID)
	w.Check(testkit.WriteFile(filepath.Join(w.Project, "go"), ""))

	no := w.Asks(1)[0]
	w.Sees(task, "touch refused")
	press("\x1b")
	w.Wait(task, api.Idle)
	w.Refused(1, "by: terminal", "allow", no.ID)
	expect(t, "files", [2]bool{w.Exists("started"), w.Exists("refused")}, [2]bool{true, false})
}

func TestParallelSubagentRequests(t *testing.T) {
	w := testkit.NewWorld(t)
	w.Model.On("split up", testkit.Delegate("job one", "job two", "job three"))
	for _, name := range []string{"one", "two", "three"} {
		w.Model.On("job "+name, testkit.Bash("touch "+name))
	}
	task := w.New("split up")
	asks := map[string]api.Ask{}
	for _, ask := range w.Asks(3) {
		asks[ask.Detail] = ask
		expect(t, "on screen", ask.OnScreen, false)
	}
	expect(t, "subagent", asks["touch two"].Subagent, "Helper 2")

	w.Must("allow", asks["touch two"].ID)
	w.Must("deny", asks["touch one"].ID)
	w.Eventually("the allowed command has run", func() bool { return w.Exists("two") })
	expect(t, "state with one request left", w.Show(task).State, api.Waiting)

	w.Must("release", asks["touch three"].ID)
	w.Sees(task, "Do you want to proceed?")
	released := w.Asks(1)[0]
	expect(t, "released", [2]any{released.ID, released.Answerable}, [2]any{asks["touch three"].ID, false})
	w.Refused(1, "only be answered in the task's terminal", "allow", released.ID)
	w.Eventually("the terminal has allowed it", func() bool {
		w.Must("keys", task.ID, "\r")
		return w.Exists("three")
	})
	w.Wait(task, api.Done)
	expect(t, "the denied command ran", w.Exists("one"), false)
}
