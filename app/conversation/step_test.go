package conversation

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"foredeck/app/agent"
	"foredeck/app/api"
)

// run plays signals through Step. A duration lets that much time pass, with the ticks that fall due.
type run struct {
	State
	now     time.Time
	inputs  int
	effects []Effect
	screen  string
}

func newRun(briefed bool) *run {
	start := time.Unix(1_800_000_000, 0)
	return &run{State: NewAgent(start, briefed), now: start}
}

// held is a request whose ask gets this id.
type held struct {
	id string
	agent.Request
}

func (r *run) play(signals ...any) {
	for _, signal := range signals {
		r.inputs++
		in := Input{Signal: signal, At: r.now, Key: fmt.Sprint("key", r.inputs)}
		switch signal := signal.(type) {
		case time.Duration:
			r.pass(signal)
			continue
		case []any:
			r.play(signal...)
			continue
		case held:
			in.Signal, in.Key, in.Hold = signal.Request, signal.id, uint64(signal.id[0])
		}
		var effects []Effect
		r.State, effects = Step(r.State, in)
		r.effects = append(r.effects, effects...)
		if slices.ContainsFunc(effects, func(effect Effect) bool { _, reads := effect.(ReadScreen); return reads }) {
			r.play(ScreenRead{r.screen})
		}
	}
}

func (r *run) pass(duration time.Duration) {
	end := r.now.Add(duration)
	for next := r.Deadline(); !next.IsZero() && !next.After(end); next = r.Deadline() {
		r.now = next
		r.play(Tick{})
	}
	r.now = end
}

func (r *run) pending() string {
	var names []string
	for _, ask := range r.Asks {
		if ask.isDialog() {
			ask.ID = "dialog"
		}
		names = append(names, ask.ID)
	}
	return strings.Join(names, " ")
}

var (
	hooked  = agent.Session{ID: "s1"}
	idle    = agent.Report{Phase: agent.Idle}
	working = agent.Report{Phase: agent.Working}
	done    = agent.Report{Phase: agent.Done}
	prompt  = agent.Prompted{Text: "go"}
	stop    = agent.TurnEnded{Result: "Finished."}
	inTurn  = []any{hooked, idle, working, prompt}
	panel   = agent.Report{Phase: agent.Blocked, Text: "dialog open"}
	shell   = agent.Job{ID: "j", Name: "npm run dev", Kind: agent.ShellJob}
	helper  = agent.Job{ID: "j", Name: "Check", Kind: "subagent"}
	later   = time.Minute
)

func blocked(command string) agent.Report {
	return agent.Report{Phase: agent.Blocked, Text: "approve Bash: " + command, ForRequest: true, Subject: command}
}

func asks(id, command string) held {
	return held{id, agent.Request{Kind: api.Permission, Detail: command, Subject: command, Digest: command, OnScreen: true}}
}

func subagentAsks(id, command string) held {
	request := asks(id, command)
	request.Job, request.OnScreen = "j", false
	return request
}

func allow(id string) Answered     { return Answered{Ask: id, Source: "cli", Outcome: "allowed"} }
func pausedOn(job agent.Job) any   { return agent.TurnEnded{Jobs: []agent.Job{job}} }
func signals(signals ...any) []any { return signals }

func TestStates(t *testing.T) {
	for _, c := range []struct {
		name    string
		signals []any
		state   api.State
		pending string
	}{
		{"a hook alone is not ready", signals(hooked), api.Starting, ""},
		{"a finished turn is unread", signals(inTurn, stop, done), api.Done, ""},
		{"a look reads it", signals(inTurn, stop, done, Seen{}), api.Idle, ""},
		{"a late hook does not undo the look", signals(inTurn, done, Seen{}, stop), api.Idle, ""},
		{"Esc fires no hook", signals(inTurn, idle), api.Idle, ""},
		{"a failed turn", signals(inTurn, agent.TurnFailed{}, agent.Report{Phase: agent.Failed}), api.Failed, ""},
		{"clearing drops the result", signals(inTurn, stop, done, working, idle, agent.Cleared{}), api.Idle, ""},
		{"a dialog after the turn keeps the result", signals(inTurn, stop, panel, idle), api.Done, ""},
		{"Esc after a blocking Stop hook leaves no result", signals(inTurn, stop, idle), api.Idle, ""},
		{"a local command keeps the result", signals(inTurn, stop, done, working, idle), api.Done, ""},

		{"a report before its hook is not yet an ask", signals(inTurn, blocked("a")), api.Working, ""},
		{"a report and its hook are one ask", signals(inTurn, blocked("a"), asks("A", "a"), later), api.Waiting, "A"},
		{"in either order", signals(inTurn, asks("A", "a"), blocked("a"), later), api.Waiting, "A"},
		{"even if their words differ", signals(inTurn, asks("A", "a"), blocked("other"), later), api.Waiting, "A"},
		{"a report with no hook is a dialog", signals(inTurn, blocked("a"), later), api.Waiting, "dialog"},
		{"which a very late hook replaces", signals(inTurn, blocked("a"), later, asks("A", "a"), later), api.Waiting, "A"},
		{"an answer ends the wait at once", signals(inTurn, asks("A", "a"), blocked("a"), allow("A")), api.Working, ""},
		{"an answer that the agent ignores leaves a dialog", signals(inTurn, asks("A", "a"), blocked("a"), allow("A"), later), api.Waiting, "dialog"},
		{"Yes in the terminal", signals(inTurn, asks("A", "a"), blocked("a"), working), api.Working, ""},
		{"No in the terminal", signals(inTurn, asks("A", "a"), blocked("a"), HookEnded{Hold: 'A'}, idle), api.Idle, ""},
		{"a stale report spares the next request", signals(inTurn, asks("A", "a"), blocked("a"), allow("A"), asks("B", "a"), working, blocked("a")), api.Waiting, "B"},
		{"the terminal settles the one that it shows", signals(inTurn, asks("A", "a"), blocked("b"), asks("B", "b"), blocked("a")), api.Waiting, "A"},
		{"another dialog only covers a request", signals(inTurn, asks("A", "a"), blocked("a"), panel, blocked("a"), later), api.Waiting, "A"},
		{"a twin's end settles only its own request", signals(inTurn, agent.Call{ID: "1", Digest: "a"}, agent.Call{ID: "2", Digest: "a"},
			asks("A", "a"), asks("B", "a"), blocked("a"), allow("A"), agent.CallEnded{ID: "1"}, later), api.Waiting, "B"},

		{"a held request outranks any report", signals(inTurn, subagentAsks("A", "a"), pausedOn(helper), working, done, later), api.Waiting, "A"},
		{"the main agent's dialog spares a subagent's", signals(inTurn, subagentAsks("A", "a"), asks("B", "a"), blocked("a"), working), api.Waiting, "A"},
		{"a released request is settled in the terminal", signals(inTurn, subagentAsks("A", "a"), Released{"A"}, blocked("a"), working), api.Working, ""},
		{"a killed subagent takes its request along", signals(inTurn, subagentAsks("A", "a"), pausedOn(helper), agent.JobEnded{ID: "j"}, idle, later), api.Done, ""},
		{"a subagent that has moved on asks no longer", signals(inTurn, subagentAsks("A", "a"), agent.CallsEnded{Job: "j"}), api.Working, ""},
		{"no done between a job's end and the wake-up", signals(inTurn, pausedOn(helper), agent.JobEnded{ID: "j"}, done), api.Working, ""},
		{"done if no wake-up comes", signals(inTurn, pausedOn(helper), agent.JobEnded{ID: "j"}, done, later), api.Done, ""},

		{"without hooks a block is a dialog at once", signals(idle, working, blocked("a")), api.Waiting, "dialog"},
		{"without hooks a turn is still unread", signals(idle, working, done), api.Done, ""},
		{"without reports hooks give the state", signals(hooked, later, prompt, stop), api.Done, ""},
		{"without reports the title shows Esc", signals(hooked, prompt, agent.Busy{}, later), api.Idle, ""},
		{"without reports the tool's end shows Yes", signals(hooked, prompt, agent.Call{ID: "1", Digest: "a"}, asks("A", "a"), agent.CallEnded{ID: "1"}), api.Working, ""},
		{"without either the state is unknown", signals(later), api.Unknown, ""},
		{"until one speaks", signals(later, idle), api.Idle, ""},
		{"an exit is final", signals(inTurn, asks("A", "a"), Exited{}, working, asks("B", "b")), api.Ended, ""},
	} {
		r := newRun(false)
		r.play(c.signals...)
		if r.View().State != c.state || r.pending() != c.pending {
			t.Errorf("%s: %s with asks %q, want %s with %q", c.name, r.View().State, r.pending(), c.state, c.pending)
		}
	}
}

func TestFirstPromptKeepsTheTaskStartingUntilItIsTakenUp(t *testing.T) {
	r := newRun(true)
	r.screen = "Log in"
	for _, c := range []struct {
		signal any
		want   api.State
	}{{later, api.Waiting}, {hooked, api.Waiting}, {idle, api.Starting}, {prompt, api.Starting}, {working, api.Working}} {
		if r.play(c.signal); r.View().State != c.want {
			t.Fatalf("after %+v the state is %s, want %s", c.signal, r.View().State, c.want)
		}
	}
}

func TestASilentChannelIsNamed(t *testing.T) {
	for want, signals := range map[string][]any{"": {hooked, idle}, "Hooks are switched off": {idle}, "no status reports": {hooked}} {
		r := newRun(false)
		r.play(signals, later)
		if missing := r.View().Missing; !strings.Contains(missing, want) || (want == "") != (missing == "") {
			t.Errorf("missing = %q, want %q", missing, want)
		}
		if !r.Deadline().IsZero() {
			t.Errorf("an agent at rest still wants a tick at %v", r.Deadline())
		}
	}
}

func TestOnlyASubagentHoldsBackTheNewsOfATurn(t *testing.T) {
	for job, news := range map[agent.Job]bool{shell: true, helper: false} {
		r := newRun(false)
		r.play(inTurn, pausedOn(job), later)
		if view := r.View(); view.State != api.Working || view.FinishedAt.IsZero() == news || !strings.HasSuffix(view.Detail, "still running: "+job.Name) {
			t.Errorf("with a %s: %+v", job.Kind, view)
		}
	}
}

func TestATurnThatAStopHookContinuesIsNotOver(t *testing.T) {
	for name, end := range map[string]any{"alone": stop, "beside a shell": pausedOn(shell)} {
		r := newRun(false)
		r.play(inTurn, end, agent.Call{ID: "1", Digest: "a"})
		if view := r.View(); !r.Busy() || !r.Interruptible() || !view.FinishedAt.IsZero() {
			t.Errorf("%s: busy %t, interruptible %t, %+v", name, r.Busy(), r.Interruptible(), view)
		}
		if r.play(asks("A", "a"), blocked("a")); !r.Busy() {
			t.Errorf("%s: its checkout could be merged while it asks", name)
		}
	}
}

func TestDetails(t *testing.T) {
	for _, c := range []struct {
		name, want string
		signals    []any
	}{
		{"a turn shows its prompt", "go", inTurn},
		{"a local command does not", "", signals(inTurn, stop, done, working)},
		{"Esc leaves a shell running", "Shell still running: npm run dev", signals(inTurn, pausedOn(shell), prompt, idle)},
	} {
		r := newRun(false)
		if r.play(c.signals...); r.View().Detail != c.want {
			t.Errorf("%s: %q, want %q", c.name, r.View().Detail, c.want)
		}
	}
}

func TestOnlyTheTurnThatIgnoredAnInterruptionGetsAnother(t *testing.T) {
	for _, c := range []struct {
		name    string
		signals []any
		presses int
	}{
		{"it goes on", signals(working), 1},
		{"it stops", signals(idle), 0},
		{"it stops and the next begins", signals(idle, working), 0},
		{"a queued prompt takes its place", signals(prompt), 0},
	} {
		r := newRun(false)
		r.play(inTurn, Interrupting{}, c.signals, later)
		if presses := len(slices.DeleteFunc(r.effects, func(effect Effect) bool { _, is := effect.(Insist); return !is })); presses != c.presses {
			t.Errorf("%s: %d more presses, want %d", c.name, presses, c.presses)
		}
	}
}
