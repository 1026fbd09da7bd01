package conversation

import (
	"cmp"
	"slices"
	"time"

	"foredeck/app/agent"
	"foredeck/app/api"
	"foredeck/app/text"
)

// View is what every surface shows for a state.
type View struct {
	State                  api.State
	Label, Detail, Missing string
	Urgency                int
	FinishedAt             time.Time
	Progress               api.Progress
}

var waitingLabels = map[api.AskKind]string{
	api.Permission: "Asking for permission",
	api.Questions:  "Waiting for an answer",
	api.Plan:       "Waiting for plan approval",
	api.Dialog:     "Waiting in a dialog",
}

// View puts the state in words.
func (s State) View() View {
	view := s.activity()
	view.Progress = s.progress()
	if view.State == api.Done || s.Unread && s.onlyShellsLeft() {
		view.FinishedAt = s.FinishedAt
	}
	switch {
	case !s.Judged || !s.Ready:
	case !s.Hooks:
		view.Missing = "Hooks are switched off for this agent, so its requests can only be answered in the terminal."
	case !s.Reports:
		view.Missing = "This version of the agent sends no status reports, so a dialog or an interruption may go unnoticed. Update the agent."
	}
	return view
}

// Unknown is the view of a conversation whose state cannot be told.
func Unknown(why string) View {
	return View{State: api.Unknown, Label: "State unknown", Detail: why}
}

func (s State) activity() View {
	lingering := !s.RestAt.IsZero()
	switch {
	case s.Exit != nil && s.Exit.Abnormal && !s.Plain:
		return View{State: api.Ended, Label: "Ended with an error", Detail: s.Exit.Reason, Urgency: 2}
	case s.Exit != nil:
		return View{State: api.Ended, Label: "Ended", Detail: s.Exit.Reason}
	case s.Plain:
		return View{State: api.Idle, Label: "Shell"}
	case s.Preparing:
		return View{State: api.Starting, Label: "Starting", Detail: "Running the setup script"}
	case len(s.Asks) > 0:
		urgency := 3
		if s.Asks[0].Kind == api.Permission {
			urgency = 4 // the quickest to settle
		}
		return View{State: api.Waiting, Label: waitingLabels[s.Asks[0].Kind], Detail: s.Asks[0].Summary, Urgency: urgency}
	case s.Phase == agent.Starting && s.Judged:
		return Unknown("The agent sends neither status reports nor hooks. Look at its terminal.")
	case s.Phase == agent.Starting, lingering && s.Briefed:
		return View{State: api.Starting, Label: "Starting"}
	case s.Phase == agent.Failed:
		return View{State: api.Failed, Label: "Failed", Detail: s.Text, Urgency: 2}
	case s.Phase == agent.Working, s.Phase == agent.Blocked, lingering:
		return View{State: api.Working, Label: "Working", Detail: s.work()}
	case s.Unread:
		return View{State: api.Done, Label: "Done", Detail: s.Result, Urgency: 1}
	}
	return View{State: api.Idle, Label: "Waiting for a prompt", Detail: cmp.Or(s.background(), s.Result)}
}

func (s State) work() string {
	if s.InTurn || len(s.Jobs) == 0 {
		return cmp.Or(s.Text, s.progress().Step, s.Prompt)
	}
	return s.background()
}

func (s State) background() string {
	if len(s.Jobs) == 0 {
		return ""
	}
	kind := cmp.Or(s.Jobs[0].Kind, "background job")
	if len(s.Jobs) == 1 {
		return text.Capital(kind) + " still running: " + s.Jobs[0].Name
	}
	if slices.ContainsFunc(s.Jobs, func(job agent.Job) bool { return job.Kind != kind }) {
		kind = "background job"
	}
	return text.Count(len(s.Jobs), kind) + " still running"
}
