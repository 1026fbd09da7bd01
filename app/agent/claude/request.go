package claude

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"foredeck/app/agent"
	"foredeck/app/api"
	"foredeck/app/text"
)

const (
	questionTool = "AskUserQuestion"
	planTool     = "ExitPlanMode"
)

func readRequest(hook gjson.Result) agent.Signal {
	tool, input := hook.Get("tool_name").Str, hook.Get("tool_input")
	if tool == "" || !input.IsObject() {
		return agent.Notice{Text: "Ignored a permission request that names no tool or input"}
	}
	job := hook.Get("agent_id").Str
	request := agent.Request{
		Kind: api.Permission, Tool: tool, Job: job, OnScreen: job == "",
		Digest: digest(hook), Payload: []byte(hook.Raw),
		Action: agent.Action{Dir: hook.Get("cwd").Str},
	}
	switch tool {
	case questionTool:
		describeQuestions(&request, input)
	case planTool:
		request.Kind, request.Headline, request.AlwaysRule = api.Plan, "Has a plan to approve", acceptEditsRule
		request.Plan = input.Get("plan").Str
		request.Detail, _, _ = strings.Cut(strings.TrimLeft(request.Plan, "# \n"), "\n")
	default:
		describePermission(&request, input)
		_, request.AlwaysRule = standingGrants(hook)
	}
	request.Subject = subject(cmp.Or(request.Subject, request.Detail))
	return request
}

func describeQuestions(request *agent.Request, input gjson.Result) {
	request.Kind, request.Headline = api.Questions, "Has a question"
	var texts []string
	for _, part := range input.Get("questions").Array() {
		question := api.Question{Text: part.Get("question").Str, Header: part.Get("header").Str, Multi: part.Get("multiSelect").Bool()}
		for _, option := range part.Get("options").Array() {
			question.Options = append(question.Options, option.Get("label").Str)
			question.Hints = append(question.Hints, option.Get("description").Str)
		}
		if len(texts) == 0 {
			request.Subject = fmt.Sprintf("%s (%s)", question.Text, strings.Join(question.Options, " · "))
		}
		request.Questions, texts = append(request.Questions, question), append(texts, question.Text)
	}
	request.Detail = strings.Join(texts, "\n")
}

var readOnlyMCP = regexp.MustCompile(`^mcp__.+__(get|list|search|read|find|show|describe)([_\-A-Z]|$)`)

func describePermission(request *agent.Request, input gjson.Result) {
	path := input.Get("file_path").Str
	switch request.Tool {
	case "Bash":
		request.Headline, request.Detail = "Wants to run a command", input.Get("command").Str
		request.Action.Command = request.Detail
		if input.Get("dangerouslyDisableSandbox").Bool() {
			request.Action.Concern = "runs outside the sandbox"
		}
	case "Read":
		request.Headline, request.Detail = "Wants to read a file", path
	case "Write":
		content := input.Get("content").Str
		request.Headline, request.Subject = "Wants to write a file", path
		request.Detail = fmt.Sprintf("%s (%s, %s)", path, text.Count(lineCount(content), "line"), text.Count(len(content), "byte"))
		request.Preview = preview("+", content)
	case "Edit":
		before, after := input.Get("old_string").Str, input.Get("new_string").Str
		size := fmt.Sprintf("+%d −%d lines", lineCount(after), lineCount(before))
		if input.Get("replace_all").Bool() {
			size += ", at every match"
		}
		request.Headline, request.Subject = "Wants to edit a file", path
		request.Detail = fmt.Sprintf("%s (%s)", path, size)
		request.Preview = preview("-", before) + preview("+", after)
	case "WebFetch":
		request.Headline, request.Detail = "Wants to fetch a page", input.Get("url").Str
	case "WebSearch":
		request.Headline, request.Detail = "Wants to search the web", input.Get("query").Str
	default:
		request.Headline, request.Detail = "Wants to use a tool", request.Tool+" "+input.Get("@ugly").Raw
		path = cmp.Or(path, input.Get("notebook_path").Str, input.Get("path").Str)
		understood := request.Tool == "Grep" || request.Tool == "Glob" || request.Tool == "NotebookEdit"
		if request.Tool == "Glob" {
			request.Action.Paths = append(request.Action.Paths, input.Get("pattern").Str)
		}
		if !understood && !readOnlyMCP.MatchString(request.Tool) {
			request.Action.Concern = "uses a tool whose effects are unknown"
		}
	}
	if path != "" {
		request.Action.Paths = append(request.Action.Paths, path)
	}
}

func lineCount(s string) int {
	if s == "" {
		return 0
	}
	return strings.Count(strings.TrimSuffix(s, "\n"), "\n") + 1
}

const previewLines = 40

func preview(sign, content string) string {
	var out strings.Builder
	shown := 0
	for line := range strings.Lines(content) {
		if shown == previewLines {
			return out.String() + "… " + text.Count(lineCount(content)-shown, "more line") + "\n"
		}
		out.WriteString(sign + text.Cut(strings.TrimRight(line, "\r\n"), 400) + "\n")
		shown++
	}
	return out.String()
}
