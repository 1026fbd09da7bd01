package claude

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"foredeck/app/agent"
	"foredeck/app/api"
)

func sample(t *testing.T, name string) agent.Signal {
	t.Helper()
	payload, err := os.ReadFile("testdata/" + name + ".json")
	if err != nil {
		t.Fatal(err)
	}
	signals := readHook(payload)
	return signals[len(signals)-1]
}

func equal(t *testing.T, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func TestRecordedHooks(t *testing.T) {
	for name, want := range map[string]agent.Signal{
		"Stop.background-shell":              agent.TurnEnded{Result: "Done.", Jobs: []agent.Job{{ID: "bibp4p3qr", Name: "sleep 6", Kind: agent.ShellJob}}},
		"StopFailure.usage_limit":            agent.TurnFailed{Text: "You've hit your 5-hour limit · resets 2:53pm (UTC)"},
		"UserPromptSubmit.task-notification": agent.Prompted{},
		"SessionStart.clear":                 agent.Cleared{},
		"SubagentStop.internal":              agent.JobEnded{ID: "a86ea1842729e7379"},
		"PostToolUse.TaskCreate":             agent.PlanStep{ID: "1", Text: "Run tests", Doing: "Running tests"},
		"PostToolUse.TaskUpdate":             agent.PlanStep{ID: "1", Status: agent.StepRunning},
	} {
		equal(t, name, sample(t, name), want)
	}
}

func TestReportsAndTitles(t *testing.T) {
	for report, want := range map[string]agent.Signal{
		"state=idle:app=claude-code": agent.Report{Phase: agent.Idle},
		"state=clear":                agent.Report{Phase: agent.Starting},
		"state=blocked:kind=permission:msg=YXBwcm92ZSBCYXNoOiBucG0gdGVzdA==": agent.Report{Phase: agent.Blocked, Text: "approve Bash: npm test", ForRequest: true, Subject: "npm test"},
		"state=blocked:msg=ZGlhbG9nIG9wZW4=":                                 agent.Report{Phase: agent.Blocked, Text: "dialog open"},
		"state=working:id=b1:title=c2xlZXAgMw==":                             agent.Job{ID: "b1", Name: "sleep 3"},
		"state=clear:id=b1":                                                  agent.JobEnded{ID: "b1"},
		"state=dreaming":                                                     agent.Notice{Text: "Ignored a status report that Foredeck does not know: state=dreaming"},
	} {
		equal(t, report, readReport(report), []agent.Signal{want})
	}
	equal(t, "default title", readTitle("✳ Claude Code"), []agent.Signal{agent.Busy{}})
	equal(t, "busy title", readTitle("◐ Fix login"), []agent.Signal{agent.Busy{Busy: true}, agent.Title{Text: "Fix login"}})
}

func TestAQuestionAndItsReportShareASubject(t *testing.T) {
	report := readReport("state=blocked:kind=question:msg=YW5zd2VyOiBXaGljaCBkYXRhYmFzZT8gKFNRTGl0ZSDCtyBQb3N0Z3Jlcyk=")[0].(agent.Report)
	equal(t, "subject", sample(t, "PermissionRequest.AskUserQuestion").(agent.Request).Subject, report.Subject)
}

func request(tool, input, more string) agent.Request {
	return readRequest(gjson.Parse(`{"tool_name": "` + tool + `", "tool_input": ` + input + more + `}`)).(agent.Request)
}

func TestRequestsAreDescribedWhole(t *testing.T) {
	for _, c := range []struct{ tool, input, detail, concern string }{
		{"Edit", `{"file_path": "/p/a", "old_string": "x", "new_string": "y\nz\n", "replace_all": true}`, "/p/a (+2 −1 lines, at every match)", ""},
		{"WebFetch", `{"url": "https://example.com/?q=1", "prompt": "read"}`, "https://example.com/?q=1", ""},
		{"Bash", `{"command": "ls", "dangerouslyDisableSandbox": true}`, "ls", "runs outside the sandbox"},
		{"mcp__db__list_tables", `{"schema": "a b"}`, `mcp__db__list_tables {"schema":"a b"}`, ""},
		{"mcp__db__execute", `{"sql": "x"}`, `mcp__db__execute {"sql":"x"}`, "uses a tool whose effects are unknown"},
	} {
		got := request(c.tool, c.input, "")
		equal(t, c.tool, []string{got.Detail, got.Action.Concern}, []string{c.detail, c.concern})
	}
	long := request("Write", `{"file_path": "/p/a", "content": "`+strings.Repeat(`line\n`, 100)+`"}`, "")
	equal(t, "preview", long.Preview, strings.Repeat("+line\n", previewLines)+"… 60 more lines\n")
}

func reply(t *testing.T, request agent.Request, answer agent.Answer, path string) string {
	t.Helper()
	output, err := Adapter{}.Reply(request.Payload, answer)
	if err != nil || !json.Valid(output) {
		t.Fatalf("reply %s: %v", output, err)
	}
	return gjson.GetBytes(output, "hookSpecificOutput.decision."+path).String()
}

func TestAlwaysGrantsExactlyWhatItShows(t *testing.T) {
	always := agent.Answer{Decision: api.Always}
	subagent := sample(t, "PermissionRequest.subagent").(agent.Request)
	equal(t, "rule", subagent.AlwaysRule, "access to /home/dev/proj for this session; accept edits for this session")
	equal(t, "grants", reply(t, subagent, always, "updatedPermissions.#"), "2")
	equal(t, "grants of a plain allow", reply(t, subagent, agent.Answer{Decision: api.Allow}, "updatedPermissions"), "")

	risky := request("Bash", `{"command": "ls"}`, `, "permission_suggestions": [
		{"type": "setMode", "mode": "bypassPermissions", "destination": "session"},
		{"type": "somethingNew", "destination": "session"},
		{"type": "addRules", "behavior": "allow", "destination": "userSettings", "rules": [{"toolName": "Bash", "ruleContent": "ls *"}]}]`)
	equal(t, "rule", risky.AlwaysRule, "Bash(ls *) in every project")
	equal(t, "grants", reply(t, risky, always, "updatedPermissions.#.type"), `["addRules"]`)
}

func TestPlansAndQuestionsEchoTheirInput(t *testing.T) {
	plan := sample(t, "PermissionRequest.ExitPlanMode").(agent.Request)
	equal(t, "plan", reply(t, plan, agent.Answer{Decision: api.Allow}, "updatedInput.plan"), plan.Plan)
	equal(t, "mode", reply(t, plan, agent.Answer{Decision: api.Allow}, "updatedPermissions.0.mode"), "default")
	equal(t, "mode with always", reply(t, plan, agent.Answer{Decision: api.Always}, "updatedPermissions.0.mode"), "acceptEdits")

	question := sample(t, "PermissionRequest.AskUserQuestion").(agent.Request)
	answer := agent.Answer{Decision: api.Respond, Answers: [][]string{{`"Mine"`}, {"Auth", "Logs"}}}
	equal(t, "answers", reply(t, question, answer, "updatedInput.answers"), `{"Which database?":"\"Mine\"","Which extras?":"Auth, Logs"}`)
}

func FuzzReadHook(f *testing.F) {
	for _, name := range []string{"Bash", "AskUserQuestion"} {
		payload, _ := os.ReadFile("testdata/PermissionRequest." + name + ".json")
		f.Add(payload)
	}
	f.Add([]byte(`{"hook_event_name": "PermissionRequest", "tool_name": "AskUserQuestion", "tool_input": {"questions": 3}}`))
	f.Fuzz(func(t *testing.T, payload []byte) {
		if len(readHook(payload)) == 0 {
			t.Error("a payload was dropped without a notice")
		}
	})
}
