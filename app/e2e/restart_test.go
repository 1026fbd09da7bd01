package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"foredeck/app/api"
	"foredeck/app/testkit"
)

func TestKilledBackendLosesNothing(t *testing.T) {
	w := testkit.NewWorld(t)
	task, ask := asking(w, testkit.Bash("touch made.txt"))
	w.Model.On("finish in the gap", testkit.Step{Text: "Working.", Gate: "gap"}, testkit.Step{})
	w.Model.On("ask in the gap", testkit.Step{Gate: "gap", Tools: testkit.Bash("touch later.txt").Tools})
	w.Check(testkit.WriteFile(filepath.Join(w.Project, ".claude", "settings.json"), `{"hooks": {
		"Stop": [{"hooks": [{"type": "command", "command": "touch stopped"}]}],
		"PermissionRequest": [{"hooks": [{"type": "command", "command": "grep -q later.txt && touch asked; true"}]}]}}`))
	finisher, asker := w.Wait(w.New("finish in the gap"), api.Working), w.Wait(w.New("ask in the gap"), api.Working)

	before := w.Status()
	w.Kill(before.PID)
	w.Refused(3, "not running", "status")
	w.Model.Open("gap")
	w.Eventually("both agents have moved on", func() bool { return w.Exists("stopped") && w.Exists("asked") })

	for range 2 { // the second restart must not apply the gap again
		asks := w.Asks(2)
		expect(t, "asks", [2]string{asks[0].ID, asks[1].Detail}, [2]string{ask.ID, "touch later.txt"})
		expect(t, "agent process", w.Show(task).PID, task.PID)
		expect(t, "host process", w.Status().HostPID, before.HostPID)
		w.Wait(finisher, api.Done)
		expect(t, "results", logged(w, finisher, "done", ""), 1)
		expect(t, "requests from the gap", logged(w, asker, "permission", ""), 1)
		expect(t, "requests from before", logged(w, task, "permission", ""), 1)
		w.Kill(w.Status().PID)
	}
	w.Must("allow", ask.ID)
	w.Wait(task, api.Done)
	expect(t, "files", [2]bool{w.Exists("made.txt"), w.Exists("later.txt")}, [2]bool{true, false})
}

func TestHostUpgradeKeepsAPendingPermission(t *testing.T) {
	w := testkit.NewWorld(t)
	task, ask := asking(w, testkit.Bash("touch made.txt"))
	host := filepath.Join(w.Bin, "foredeck-host")
	good, err := os.ReadFile(host)
	w.Check(err)
	hostIsCurrent := func() bool { return !strings.Contains(w.Must("doctor"), "host upgrade") }

	w.Check(os.WriteFile(host, []byte("#!/bin/sh\nexit 1\n"), 0o700))
	w.Refused(1, "every pane runs on", "host", "upgrade")
	expect(t, "the host is current after a refused upgrade", hostIsCurrent(), false)
	kept, err := os.ReadFile(filepath.Join(w.Data, "bin", "foredeck-host"))
	w.Check(err)
	expect(t, "the working binary is kept", bytes.Equal(kept, good), true)

	// Trailing bytes make another build of the same program.
	w.Check(os.WriteFile(host, append(good, 1), 0o700))
	w.Must("host", "upgrade")
	w.Check(os.WriteFile(host, append(good, 2), 0o700))
	w.Must("shutdown")
	expect(t, "a new backend has upgraded the host", hostIsCurrent(), true)

	expect(t, "ask", w.Asks(1)[0].ID, ask.ID)
	expect(t, "agent process", w.Show(task).PID, task.PID)
	w.Must("allow", ask.ID)
	w.Wait(task, api.Done)
	expect(t, "the file exists", w.Exists("made.txt"), true)
}

func TestDeadHostEndsItsTasksAndIsReplaced(t *testing.T) {
	w := testkit.NewWorld(t)
	task, ask := asking(w, testkit.Bash("touch made.txt"))
	w.Kill(w.Status().HostPID)
	w.Wait(task, api.Ended)
	w.Refused(1, "already withdrawn", "allow", ask.ID)
	w.Sees(w.New("--shell", "--", "echo", "a new host"), "a new host")
	w.Must("end", task.ID)
}

func TestManyClientsStartOneBackendInALongFolder(t *testing.T) {
	w := testkit.NewWorld(t)
	w.Must("shutdown", "--all")
	w.Data = filepath.Join(w.Root, strings.Repeat("a long name, 100% ?#", 8))
	w.Env = append(w.Env, "FOREDECK_HOME="+w.Data)
	w.Refused(3, "not running", "status")

	var clients sync.WaitGroup
	for range 8 {
		clients.Go(func() {
			if _, err := w.Run("new", "--shell", "--", "sleep", "600"); err != nil {
				t.Error(err)
			}
		})
	}
	clients.Wait()
	tasks := w.Tasks()
	expect(t, "tasks", len(tasks), 8)
	log, err := os.ReadFile(filepath.Join(w.Data, "logs", "backend.log"))
	w.Check(err)
	expect(t, "backends that served", strings.Count(string(log), "serving"), 1)
	w.Refused(1, "already runs", "serve")
	info, err := os.Stat(w.Data)
	w.Check(err)
	expect(t, "the data folder's mode", info.Mode().Perm(), 0o700)

	w.Must("shutdown")
	expect(t, "a pane runs without a backend", testkit.Alive(tasks[0].PID), true)
	w.Must("shutdown", "--all")
	expect(t, "a pane runs after --all", testkit.Alive(tasks[0].PID), false)
	expect(t, "state", w.Show(tasks[0]).State, api.Ended)
}

func TestABackendOutlivesThePaneThatStartedIt(t *testing.T) {
	w := testkit.NewWorld(t)
	const script = `until test -e go; do sleep 0.1; done; "$0" wait starter --state done`
	task := w.New("--shell", "--title", "starter", "--", "sh", "-c", script, filepath.Join(w.Bin, "foredeck"))
	w.Must("shutdown")
	w.Check(testkit.WriteFile(filepath.Join(w.Project, "go"), ""))
	var status api.Status
	w.Eventually("the pane has started a backend", func() bool { return w.JSON(&status, "status") == nil })
	w.Must("end", task.ID)
	expect(t, "backend process", w.Status().PID, status.PID)
}

func TestAnAgentCannotStartABackend(t *testing.T) {
	w := testkit.NewWorld(t)
	standIn := filepath.Join(w.Root, "stand-in")
	w.Check(testkit.WriteFile(standIn, "#!/bin/sh\nuntil test -e go; do sleep 0.1; done\n"+filepath.Join(w.Bin, "foredeck")+" ls 2>said; touch tried\n"))
	w.Must("config", "set", "agents.claude.path", standIn)
	w.New()
	w.Must("shutdown")
	w.Check(testkit.WriteFile(filepath.Join(w.Project, "go"), ""))
	w.Eventually("the agent has tried", func() bool { return w.Exists("tried") })
	w.Refused(3, "not running", "status")
	expect(t, "it was told why", strings.Contains(shell(w, w.Project, "cat said"), "agent"), true)
}
