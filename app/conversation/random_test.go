package conversation

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"foredeck/app/agent"
	"foredeck/app/api"
)

func stored(s State) string {
	data, _ := json.Marshal(s)
	return string(data)
}

func TestAnyOrderOfSignalsKeepsThePromises(t *testing.T) {
	for seed := range uint64(1500) {
		random := rand.New(rand.NewPCG(seed, 0))
		r := newRun(random.IntN(2) == 0)
		open, next := map[string]bool{}, byte('A')
		for range 40 {
			id, command := string(rune('A'+random.IntN(int(next-'A')+1))), fmt.Sprint(random.IntN(2))
			choices := []any{
				hooked, idle, working, done, prompt, stop, panel, shell, pausedOn(helper), blocked(command), agent.Cleared{}, Seen{},
				agent.Report{Phase: agent.Starting}, agent.Report{Phase: agent.Failed}, agent.TurnFailed{}, agent.JobEnded{ID: "j"},
				agent.Call{ID: id, Digest: command}, agent.CallEnded{ID: id}, agent.Busy{Busy: command == "0"}, agent.PlanStep{ID: command, Text: id},
				asks(string(next), command), subagentAsks(string(next), command), allow(id), Released{id}, HookEnded{Hold: uint64(id[0])},
				agent.CallsEnded{Job: "j"}, Interrupting{}, time.Second, later,
			}
			signal := choices[random.IntN(len(choices))]
			if _, isRequest := signal.(held); isRequest {
				next++
			}
			r.screen = []string{"", "Log in"}[random.IntN(2)]
			before, snapshot := r.State, stored(r.State)
			r.effects = nil
			r.play(signal)
			if stored(before) != snapshot {
				t.Fatalf("seed %d: %+v changed the previous state", seed, signal)
			}
			if fault := broken(r, open); fault != "" {
				t.Fatalf("seed %d: after %+v: %s\n%s", seed, signal, fault, stored(r.State))
			}
		}
		r.effects = nil
		r.play(Exited{})
		if fault := broken(r, open); fault != "" || len(r.Asks) > 0 {
			t.Fatalf("seed %d: after the exit: %s", seed, fault)
		}
	}
}

// broken follows the effects as the queue would, and names the promise that fails.
func broken(r *run, open map[string]bool) string {
	for _, effect := range r.effects {
		switch effect := effect.(type) {
		case Open:
			if _, used := open[effect.ID]; used {
				return "an ask's id was used twice"
			}
			open[effect.ID] = true
		case Close:
			if !open[effect.ID] {
				return "an ask was settled twice"
			}
			open[effect.ID] = false
		}
	}
	for id, pending := range open {
		if _, known := r.Ask(id); known != pending {
			return "the queue and the state disagree"
		}
	}
	switch {
	case (r.View().State == api.Waiting) != (len(r.Asks) > 0):
		return "amber does not mean that a person is needed"
	case r.Phase == agent.Blocked && len(r.Asks) == 0 && r.Block.DueAt.IsZero():
		return "a blocked agent will never be noticed"
	case slices.ContainsFunc(r.Asks, func(ask Ask) bool { return ask.isDialog() && ask.ID != r.Block.Owner }):
		return "a dialog outlived its block"
	}
	return ""
}

// A report and a hook travel separately, so each keeps its own order and nothing more.
func TestEveryInterleavingOfATurnEndsDone(t *testing.T) {
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 1))
		r := newRun(true)
		r.play(hooked)
		interleave := func(reports, hooks []any) {
			for len(reports)+len(hooks) > 0 {
				channel := &hooks
				if random.IntN(len(reports)+len(hooks)) < len(reports) {
					channel = &reports
				}
				r.play((*channel)[0])
				*channel = (*channel)[1:]
			}
		}
		interleave(signals(idle, working, blocked("a")), signals(prompt, asks("A", "a")))
		interleave(signals(working, blocked("b")), signals(asks("B", "b"))) // A was allowed in the terminal
		if r.play(later); r.pending() != "B" {
			t.Fatalf("seed %d: pending %q, want B", seed, r.pending())
		}
		r.play(allow("B"))
		interleave(signals(working, done), signals(stop))
		if r.play(later); r.View().State != api.Done || r.View().Detail != "Finished." {
			t.Fatalf("seed %d: %+v", seed, r.View())
		}
	}
}
