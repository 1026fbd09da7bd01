package ask

import (
	"fmt"
	"strings"
	"testing"

	"foredeck/app/agent"
	"foredeck/app/api"
)

func TestHiddenCharactersAreShownAndNeedCare(t *testing.T) {
	command := "echo safe\u202e\x1b[2K\r"
	ask := New(api.Ask{}, agent.Request{Kind: api.Permission, Detail: command, Action: agent.Action{Command: command}}, "/checkout")
	if ask.Detail != `echo safe\u202e\x1b[2K\r` || ask.Risk != api.Careful {
		t.Errorf("got %q, %s", ask.Detail, ask.Risk)
	}
}

func TestAnswersReachTheAgentInItsOwnLabels(t *testing.T) {
	for _, c := range []struct {
		multi bool
		given []string
		want  string
	}{
		{false, []string{" auth "}, `["Auth"]`},
		{false, []string{"Auth,Logs"}, `["Auth,Logs"]`},
		{false, []string{`Bell\a`}, `["Bell\a"]`},
		{false, []string{"Auth", "Logs"}, "takes one answer"},
		{false, []string{" "}, "has no answer"},
		{true, []string{"logs, Auth"}, `["Logs" "Auth"]`},
		{true, []string{"Fast, cheap"}, `["Fast, cheap"]`},
		{true, []string{"Auth,fast, cheap,Logs"}, `["Auth" "Fast, cheap" "Logs"]`},
		{true, []string{"Auth,but only for admins"}, `["Auth,but only for admins"]`},
		{true, []string{"Auth", "my own"}, `["Auth" "my own"]`},
	} {
		question := api.Question{Text: "Which?", Multi: c.multi, Options: []string{"Auth", "Logs", "Fast, cheap", "Bell\a"}}
		ask := New(api.Ask{Answerable: true}, agent.Request{Kind: api.Questions, Questions: []api.Question{question}}, "/checkout")
		answer, err := ask.Check(api.Answer{Decision: api.Respond, Answers: [][]string{c.given}})
		if got := fmt.Sprintf("%q %v", answer.Answers, err); !strings.Contains(got, c.want) {
			t.Errorf("%q: got %s, want %s", c.given, got, c.want)
		}
	}
}
