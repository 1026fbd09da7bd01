// Package ask turns an agent's request into what a person is shown, checks their answer
// against it, and keeps both on record.
package ask

import (
	"slices"
	"strings"

	"foredeck/app/agent"
	"foredeck/app/api"
	"foredeck/app/risk"
	"foredeck/app/text"
)

// Pending is an ask that waits. It is stored as JSON.
type Pending struct {
	api.Ask
	// Labels are each question's options as the agent wrote them, before they were made visible.
	Labels  [][]string `json:"labels,omitempty"`
	Payload []byte     `json:"payload,omitempty"`
}

// New fills in an ask, whose identity is given, from a request made in a checkout.
func New(ask api.Ask, request agent.Request, checkout string) Pending {
	ask.Kind, ask.Headline, ask.Tool = request.Kind, request.Headline, text.Line(request.Tool, 200)
	ask.Detail, ask.Preview = text.Visible(request.Detail), text.Visible(request.Preview)
	ask.Plan, ask.AlwaysRule = text.Visible(request.Plan), text.Visible(request.AlwaysRule)
	ask.Risk = api.Normal
	if request.Kind == api.Permission {
		ask.RiskReason = risk.Of(request.Action, checkout)
		if ask.RiskReason == "" && ask.Detail != request.Detail {
			ask.RiskReason = "holds hidden characters"
		}
		if ask.RiskReason != "" {
			ask.Risk = api.Careful
		}
	}
	pending := Pending{Ask: ask, Payload: request.Payload}
	for _, question := range request.Questions {
		pending.Labels = append(pending.Labels, question.Options)
		pending.Questions = append(pending.Questions, api.Question{
			Text: text.Visible(question.Text), Header: text.Visible(question.Header), Multi: question.Multi,
			Options: visible(question.Options), Hints: visible(question.Hints),
		})
	}
	return pending
}

func visible(texts []string) []string {
	shown := make([]string, len(texts))
	for i, raw := range texts {
		shown[i] = text.Visible(raw)
	}
	return shown
}

// Check says whether the answer fits the ask, and gives it in the agent's terms.
func (p Pending) Check(answer api.Answer) (agent.Answer, error) {
	checked := agent.Answer{Decision: answer.Decision, Message: strings.TrimSpace(answer.Message)}
	approves := answer.Decision == api.Allow || answer.Decision == api.Always
	switch {
	case !p.Answerable:
		return checked, api.Conflict("ask %s can only be answered in the task's terminal", p.ID)
	case approves && p.Kind == api.Questions:
		return checked, api.Invalid("ask %s is a question, which takes an answer or a denial", p.ID)
	case answer.Decision == api.Always && p.AlwaysRule == "":
		return checked, api.Invalid("the agent offers no rule for ask %s, so it can only be allowed once", p.ID)
	case answer.Decision != api.Respond:
		return checked, nil
	case p.Kind != api.Questions:
		return checked, api.Invalid("ask %s is a %s, which is allowed or denied", p.ID, p.Kind)
	case len(answer.Answers) != len(p.Questions):
		return checked, api.Invalid("ask %s has %s but got %s", p.ID, text.Count(len(p.Questions), "question"), text.Count(len(answer.Answers), "answer"))
	}
	for i, question := range p.Questions {
		choices, err := resolve(question, p.Labels[i], answer.Answers[i])
		if err != nil {
			return checked, err
		}
		checked.Answers = append(checked.Answers, choices)
	}
	return checked, nil
}

func resolve(question api.Question, labels, given []string) ([]string, error) {
	label := func(choice string) (string, bool) {
		choice = strings.TrimSpace(choice)
		i := slices.Index(question.Options, choice)
		if i < 0 {
			i = slices.IndexFunc(question.Options, func(option string) bool { return strings.EqualFold(option, choice) })
		}
		if i < 0 {
			return choice, false
		}
		return labels[i], true
	}
	var choices []string
	for _, choice := range given {
		whole, known := label(choice)
		// For a multi-select, "a,b" is two labels if both are; otherwise it is the person's own words.
		if parts, allKnown := splitLabels(choice, label); question.Multi && !known && allKnown {
			choices = append(choices, parts...)
		} else if whole != "" {
			choices = append(choices, whole)
		}
	}
	switch {
	case len(choices) == 0:
		return nil, api.Invalid("“%s” has no answer", question.Text)
	case len(choices) > 1 && !question.Multi:
		return nil, api.Invalid("“%s” takes one answer, not %d", question.Text, len(choices))
	}
	return choices, nil
}

// splitLabels reads labels that are joined by commas, and may hold a few themselves.
func splitLabels(list string, label func(string) (string, bool)) (labels []string, ok bool) {
	const mostCommas = 8
	for parts := strings.Split(list, ","); len(parts) > 0; {
		n := min(len(parts), mostCommas+1)
		for ; n > 0; n-- {
			if found, known := label(strings.Join(parts[:n], ",")); known {
				labels = append(labels, found)
				break
			}
		}
		if n == 0 {
			return nil, false
		}
		parts = parts[n:]
	}
	return labels, true
}

// Outcome gives the word for an answer and the note that goes with it, for the timeline.
func (p Pending) Outcome(answer agent.Answer) (outcome, note string) {
	switch answer.Decision {
	case api.Deny:
		return "denied", answer.Message
	case api.Always:
		return "allowed", "always " + p.AlwaysRule
	case api.Respond:
		var parts []string
		for _, choices := range answer.Answers {
			parts = append(parts, strings.Join(choices, ", "))
		}
		return "answered", strings.Join(parts, "; ")
	}
	return "allowed", ""
}
