package claude

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"foredeck/app/agent"
	"foredeck/app/api"
)

const acceptEditsRule = "accept edits for this session"

type decision struct {
	Behavior           string                     `json:"behavior"`
	Message            string                     `json:"message,omitempty"`
	Interrupt          bool                       `json:"interrupt,omitempty"`
	UpdatedInput       map[string]json.RawMessage `json:"updatedInput,omitzero"`
	UpdatedPermissions []json.RawMessage          `json:"updatedPermissions,omitempty"`
}

func (Adapter) Reply(payload []byte, answer agent.Answer) ([]byte, error) {
	verdict, err := decide(gjson.ParseBytes(payload), answer)
	if err != nil {
		return nil, err
	}
	return json.Marshal(map[string]any{
		"hookSpecificOutput": map[string]any{"hookEventName": permissionRequest, "decision": verdict},
	})
}

func decide(hook gjson.Result, answer agent.Answer) (decision, error) {
	if answer.Decision == api.Deny {
		return decision{Behavior: "deny", Message: cmp.Or(answer.Message, "The user declined this."), Interrupt: answer.Stop}, nil
	}
	verdict := decision{Behavior: "allow"}
	tool, input := hook.Get("tool_name").Str, hook.Get("tool_input")
	if tool != questionTool && tool != planTool {
		if answer.Decision == api.Always {
			verdict.UpdatedPermissions, _ = standingGrants(hook)
		}
		return verdict, nil
	}
	// Claude Code ignores a bare allow for these two.
	err := json.Unmarshal([]byte(input.Raw), &verdict.UpdatedInput)
	if err != nil {
		return verdict, fmt.Errorf("read the request's input: %w", err)
	}
	if tool == planTool {
		mode := "default"
		if answer.Decision == api.Always {
			mode = "acceptEdits"
		}
		verdict.UpdatedPermissions = []json.RawMessage{[]byte(`{"type":"setMode","destination":"session","mode":"` + mode + `"}`)}
		return verdict, nil
	}
	answers := map[string]string{}
	for i, question := range input.Get("questions").Array() {
		answers[question.Get("question").Str] = strings.Join(answer.Answers[i], ", ")
	}
	verdict.UpdatedInput["answers"], err = json.Marshal(answers)
	return verdict, err
}

// standingGrants picks what "always allow" grants from the agent's suggestions, and puts it in
// words. A suggestion that cannot be put in words, or that would switch checks off, is left out.
func standingGrants(hook gjson.Result) (grants []json.RawMessage, rule string) {
	var phrases []string
	for _, suggestion := range hook.Get("permission_suggestions").Array() {
		if phrase := describeGrant(suggestion); phrase != "" {
			grants, phrases = append(grants, []byte(suggestion.Raw)), append(phrases, phrase)
		}
	}
	return grants, strings.Join(phrases, "; ")
}

func describeGrant(suggestion gjson.Result) string {
	var items []string
	switch suggestion.Get("type").Str {
	case "addRules":
		if suggestion.Get("behavior").Str != "allow" {
			return ""
		}
		for _, rule := range suggestion.Get("rules").Array() {
			item := rule.Get("toolName").Str
			if content := rule.Get("ruleContent").Str; content != "" {
				item += "(" + content + ")"
			}
			items = append(items, item)
		}
	case "addDirectories":
		for _, dir := range suggestion.Get("directories").Array() {
			items = append(items, "access to "+dir.Str)
		}
	case "setMode":
		if suggestion.Get("mode").Str == "acceptEdits" {
			items = append(items, "accept edits")
		}
	}
	scope, known := grantScopes[suggestion.Get("destination").Str]
	if len(items) == 0 || !known {
		return ""
	}
	return strings.Join(items, ", ") + scope
}

var grantScopes = map[string]string{
	"localSettings":   "",
	"session":         " for this session",
	"projectSettings": " for everyone on this project",
	"userSettings":    " in every project",
}
