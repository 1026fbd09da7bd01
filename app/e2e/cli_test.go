package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"foredeck/app/api"
	"foredeck/app/testkit"
)

func TestShellTaskFromStartToEnd(t *testing.T) {
	w := testkit.NewWorld(t)
	for _, command := range []string{"ls", "asks", "project ls"} {
		expect(t, command, w.Must(strings.Fields(command+" --json")...), "[]\n")
	}
	task := w.New("--shell", "--size", "100x30")
	expect(t, "task", [3]any{task.Agent, task.State, task.Dir}, [3]any{api.Shell, api.Idle, w.Project})
	w.Must("keys", task.ID, "stty size; printf '\\033[31m%s\\033[m\\n' 語$((1+1))\r")
	expect(t, "size", strings.Contains(w.Sees(task, "語2"), "30 100"), true)
	expect(t, "colour", strings.Contains(w.Must("screen", task.ID, "--ansi"), "31m"), true)
	w.Refused(124, "still idle", "wait", task.ID, "--state", "done", "--timeout", "50ms")

	w.Must("keys", task.ID, "exit 3\r")
	expect(t, "detail", w.Wait(task, api.Ended).Detail, "Exited with status 3")
	w.Refused(1, "has ended", "wait", task.ID, "--state", "done")
	w.Refused(1, "exited", "keys", task.ID, "x")
	w.Sees(task, "語2")

	w.Refused(1, "1 open task", "project", "rm")
	w.Must("end", task.ID)
	w.Must("end", task.ID)
	w.Refused(1, "is closed", "screen", task.ID)
	w.Must("project", "rm")
	expect(t, "open tasks", len(w.Tasks()), 0)
	expect(t, "status", w.Show(task).Status, api.Closed)
	expect(t, "listed with --all", strings.Contains(w.Must("ls", "--all"), task.ID), true)
}

func TestWaysToNameATask(t *testing.T) {
	w := testkit.NewWorld(t)
	other, err := w.AddRepository("storefront")
	w.Check(err)
	first := w.New("--shell", "--title", "Fix 100% of a/b")
	second := w.New("--shell", "--title", "Fix 100% of a/b", "-C", other)
	for ref, want := range map[string]string{first.ID: first.ID, second.ID[:7]: second.ID, "storefront/fix 100% of a/b": second.ID} {
		expect(t, ref, w.Show(api.Task{ID: ref}).ID, want)
	}
	w.Refused(1, second.ID, "end", "Fix 100% of a/b")
	w.Refused(1, "no task matches", "show", "%")
	w.Refused(1, "has no conversation", "show", first.ID, "--conversation", second.Conversations[0].ID)
	w.Must("end", first.ID)
	expect(t, "the open task hides the closed", w.Show(api.Task{ID: "Fix 100% of a/b"}).ID, second.ID)
	expect(t, "completion", strings.Contains(w.Must("__complete", "show", ""), second.ID), true)

	hostile := w.New("--shell", "--title", "a\x1b]0;x\a\u202eb\nc")
	expect(t, "title", hostile.Title, `a\x1b]0;x\a\u202eb c`)
}

func TestProjectsAndSettings(t *testing.T) {
	w := testkit.NewWorld(t)
	inside, link, twin := filepath.Join(w.Project, "src"), filepath.Join(w.Root, "link"), filepath.Join(w.Root, "checkout-api")
	w.Check(os.Mkdir(inside, 0o700))
	w.Check(os.Mkdir(twin, 0o700))
	w.Check(os.Symlink(w.Project, link))
	w.Refused(1, "not in a project", "config", "get", "-C", w.Project)
	for _, dir := range []string{".", inside, link, twin} {
		w.Must("project", "add", dir)
	}
	expect(t, "projects", strings.Join(strings.Fields(w.Must("project", "ls")), " "), "checkout-api "+w.Project+" checkout-api-2 "+twin)

	w.Must("config", "set", "agents.claude.path", "/no/such/claude", "-C", inside)
	expect(t, "the project's value", w.Must("config", "get", "agents.claude.path", "-C", link), "/no/such/claude\n")
	expect(t, "another project's value", w.Must("config", "get", "agents.claude.path", "-C", twin), testkit.ClaudePath()+"\n")
	w.Refused(1, "/no/such/claude is not a program", "new")
	w.Refused(1, "from 8 to 32", "config", "set", "terminal.font_size", "big")
	w.Refused(1, "no setting", "config", "set", "nope", "1")

	w.Check(os.Remove(twin))
	w.Refused(1, "panes cannot read", "doctor")
	w.Must("project", "rm", twin)
	w.Must("doctor")
}

func TestBadInputIsRefusedWithItsCause(t *testing.T) {
	w := testkit.NewWorld(t)
	w.Refused(1, "does not exist", "new", "-C", "missing")
	w.Refused(1, "is a file", "new", "-C", "README.md")
	w.Refused(1, "no-such-program is not on your PATH", "new", "--shell", "--", "no-such-program")
	w.Refused(1, "no adapter", "new", "--agent", "hal")
	w.Refused(1, "must be one of", "new", "--permission-mode", "bypassPermissions")
	w.Refused(1, "no ask", "allow", "nothing")
	w.Check(testkit.WriteFile(filepath.Join(w.Project, "broken"), "#!/no/such/interpreter\n"))
	w.Refused(1, "did not start", "new", "--shell", "--", "./broken")
	for _, command := range []string{"frobnicate", "show", "ls --nope", "new --size big", "new two prompts", "wait x", "wait x --state busy", "project"} {
		w.Refused(2, "--help", strings.Fields(command)...)
	}
	w.Must("config", "set", "agents.claude.path")
	w.Refused(1, "npm install -g", "new")
	w.Refused(1, "Claude Code is not installed", "doctor")
	expect(t, "tasks left by failed starts", w.Must("ls", "--all", "--json"), "[]\n")
}

// The stand-in lets the test send hooks that no real agent would, from inside an agent's pane.
func TestBadHooksHarmNothing(t *testing.T) {
	w := testkit.NewWorld(t)
	neighbour, ask := asking(w, testkit.Bash("touch made.txt"))
	standIn := filepath.Join(w.Root, "stand-in")
	w.Check(testkit.WriteFile(standIn, `#!/bin/sh
hook() { "$FOREDECK_HOME/bin/foredeck-hook" "$@" || echo relay failed; }
huge() { printf %s "$1"; head -c 50000000 /dev/zero | tr '\0' x; printf %s "$2"; }
printf '\033]7501;state=idle\007'
echo '{"hook_event_name": "Stop' | hook
echo '{"hook_event_name": "Teleported"}' | hook
echo '[]' | hook --hold
huge '{"hook_event_name": "PermissionRequest", "tool_name": "Write", "tool_input": {"content": "' '"}}' | hook --hold
huge '{"hook_event_name": "PostToolUse", "tool_response": "' '"}' | hook
echo '{"hook_event_name": "Stop", "last_assistant_message": "Still here."}' | hook
echo all sent
exec sleep 600
`))
	w.Must("config", "set", "agents.claude.path", standIn)
	task := w.New()
	expect(t, "the relay failed", strings.Contains(w.Sees(task, "all sent"), "relay failed"), false)
	expect(t, "result", w.Wait(task, api.Done).Detail, "Still here.")
	for _, note := range []string{"not a JSON object", "Teleported", "Ignored a hook:"} {
		expect(t, "noted: "+note, logged(w, task, "note", note) > 0, true)
	}
	expect(t, "the pending ask", w.Asks(1)[0].ID, ask.ID)
	w.Must("allow", ask.ID)
	w.Wait(neighbour, api.Done)
}
