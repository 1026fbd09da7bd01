package testkit

import "fmt"

// Script is what the model does once a prompt contains Trigger: one step for each request.
// After the last step, and for any other prompt, it answers "Done."
type Script struct {
	Trigger string `json:"trigger"`
	Steps   []Step `json:"steps"`
}

// Step is one response of the model.
type Step struct {
	Text  string `json:"text,omitempty"`
	Tools []Tool `json:"tools,omitempty"`
	// Fail answers with this HTTP status and Text as the message.
	Fail int `json:"fail,omitempty"`
	// Gate keeps the response unfinished until Open is called with this name.
	Gate string `json:"gate,omitempty"`
}

// Tool is a tool call.
type Tool struct {
	Name  string         `json:"name"`
	Input map[string]any `json:"input"`
}

// Call is a step that calls one tool.
func Call(name string, input map[string]any) Step {
	return Step{Tools: []Tool{{name, input}}}
}

// Bash is a step that runs a command.
func Bash(command string) Step {
	return Call("Bash", map[string]any{"command": command})
}

// PlanFile, as a tool's file_path, stands for the file that the CLI wants the plan in.
const PlanFile = "{plan file}"

// ProposePlan is the two steps that put a plan up for approval, in plan mode.
func ProposePlan(plan string) []Step {
	return []Step{Call("Write", object{"file_path": PlanFile, "content": plan}), Call("ExitPlanMode", object{})}
}

// Question is one part of a call of AskUserQuestion.
func Question(text string, multi bool, labels ...string) map[string]any {
	var options []object
	for _, label := range labels {
		options = append(options, object{"label": label, "description": "Use " + label})
	}
	return object{"question": text, "header": "Choice", "multiSelect": multi, "options": options}
}

// AskUser is a step that asks questions.
func AskUser(questions ...map[string]any) Step {
	return Call("AskUserQuestion", object{"questions": questions})
}

// Delegate is a step that starts one subagent for each prompt.
func Delegate(prompts ...string) (step Step) {
	for i, prompt := range prompts {
		input := object{"description": fmt.Sprintf("Helper %d", i+1), "prompt": prompt, "subagent_type": "general-purpose"}
		step.Tools = append(step.Tools, Tool{"Agent", input})
	}
	return step
}
