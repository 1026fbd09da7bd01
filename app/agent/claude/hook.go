package claude

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"foredeck/app/agent"
	"foredeck/app/text"
)

const permissionRequest = "PermissionRequest"

// hookReaders lists the events that the plugin subscribes to. A reader may return nil.
var hookReaders = map[string]func(gjson.Result) agent.Signal{
	"SessionStart": func(hook gjson.Result) agent.Signal {
		if hook.Get("source").Str == "clear" {
			return agent.Cleared{}
		}
		return nil
	},
	"UserPromptSubmit": func(hook gjson.Result) agent.Signal {
		prompt := hook.Get("prompt").Str
		if strings.HasPrefix(prompt, "<task-notification>") {
			return agent.Prompted{}
		}
		return agent.Prompted{Text: strings.TrimSpace(prompt)}
	},
	"PreToolUse": func(hook gjson.Result) agent.Signal {
		return agent.Call{ID: hook.Get("tool_use_id").Str, Job: hook.Get("agent_id").Str, Digest: digest(hook)}
	},
	permissionRequest:    readRequest,
	"PostToolUse":        readCallEnded,
	"PostToolUseFailure": readCallEnded,
	// A subagent's request that the user's own hook denies leaves no other trace.
	"PostToolBatch": func(hook gjson.Result) agent.Signal {
		if job := hook.Get("agent_id").Str; job != "" {
			return agent.CallsEnded{Job: job}
		}
		return nil
	},
	"Stop": readStop,
	"StopFailure": func(hook gjson.Result) agent.Signal {
		if job := hook.Get("agent_id").Str; job != "" {
			return agent.JobEnded{ID: job}
		}
		return agent.TurnFailed{Text: cmp.Or(hook.Get("last_assistant_message").Str, hook.Get("error").Str)}
	},
	"SubagentStop": func(hook gjson.Result) agent.Signal {
		return agent.JobEnded{ID: hook.Get("agent_id").Str}
	},
}

func readHook(payload []byte) []agent.Signal {
	hook := gjson.ParseBytes(payload)
	if !hook.IsObject() || !gjson.ValidBytes(payload) {
		return []agent.Signal{agent.Notice{Text: "Ignored a hook payload that is not a JSON object"}}
	}
	event := hook.Get("hook_event_name").Str
	read, known := hookReaders[event]
	if !known {
		return []agent.Signal{agent.Notice{Text: "Ignored the unknown hook event “" + text.Line(event, 60) + "”"}}
	}
	session := agent.Session{ID: hook.Get("session_id").Str}
	if !hook.Get("agent_id").Exists() {
		session.Dir = hook.Get("cwd").Str
	}
	signals := []agent.Signal{session}
	if signal := read(hook); signal != nil {
		signals = append(signals, signal)
	}
	if tool := hook.Get("tool_name").Str; event == "PostToolUse" && (tool == "TaskCreate" || tool == "TaskUpdate") {
		signals = append(signals, readPlanStep(hook))
	}
	return signals
}

func readCallEnded(hook gjson.Result) agent.Signal {
	return agent.CallEnded{ID: hook.Get("tool_use_id").Str}
}

var stepStatuses = map[string]agent.StepStatus{
	"pending": agent.StepPending, "in_progress": agent.StepRunning, "completed": agent.StepDone, "deleted": agent.StepDropped,
}

func readPlanStep(hook gjson.Result) agent.Signal {
	input := hook.Get("tool_input")
	return agent.PlanStep{
		ID:   cmp.Or(hook.Get("tool_response.task.id").String(), input.Get("taskId").String()),
		Text: input.Get("subject").Str, Doing: input.Get("activeForm").Str, Status: stepStatuses[input.Get("status").Str],
	}
}

func readStop(hook gjson.Result) agent.Signal {
	ended := agent.TurnEnded{Result: hook.Get("last_assistant_message").Str}
	for _, job := range hook.Get("background_tasks").Array() {
		// A monitor outlives every turn, so it says nothing about this one.
		if kind := job.Get("type").Str; kind != "monitor" {
			name := cmp.Or(job.Get("command").Str, job.Get("description").Str)
			ended.Jobs = append(ended.Jobs, agent.Job{ID: job.Get("id").Str, Name: name, Kind: kind})
		}
	}
	return ended
}

// digest ties a request, which carries no call id, to the PreToolUse that does.
// It uses only the start of each value, since the host cuts long ones in PreToolUse.
func digest(hook gjson.Result) string {
	parts := []string{hook.Get("tool_name").Str}
	input := hook.Get("tool_input")
	for _, key := range []string{"command", "file_path", "notebook_path", "url", "path", "pattern", "query"} {
		if value := input.Get(key).Str; value != "" {
			parts = append(parts, text.Cut(value, 300))
		}
	}
	return strings.Join(parts, " ")
}
