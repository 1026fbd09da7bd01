package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"foredeck/app/api"
	"foredeck/app/testkit"
)

const hookCalls = 400

func measureHooks(r *run) {
	world, client := r.world()
	agents := r.standIns(world, client)
	relay, nothing := filepath.Join(world.Bin, "foredeck-hook"), must(exec.LookPath("true"))
	watch := must(client.Watch(r.ctx))
	defer watch.Close()
	asks := followAsks(r, watch)

	r.logf("%d tool calls that need permission", hookCalls)
	var floor, plain, toAsk, toReply samples
	for n := range hookCalls {
		agent := agents[n%len(agents)]
		took := func(program, event string) float64 {
			r.sleep(5 * time.Millisecond) // or it would pay for the backend's work on the last one
			var outcome Outcome
			agent.begin("Run", Command{[]string{program}, hookPayload(event, n)}, &outcome)()
			return ms(outcome.Ended.Sub(outcome.Started))
		}
		floor = append(floor, took(nothing, "PreToolUse"))
		plain = append(plain, took(relay, "PreToolUse"))

		var held Outcome
		wait := agent.begin("Run", Command{[]string{relay, "--hold"}, hookPayload("PermissionRequest", n)}, &held)
		ask := await(r, "an ask appears", asks)
		answered := time.Now()
		must(client.Answer(r.ctx, ask.id, api.Answer{Decision: api.Allow}))
		if wait(); !strings.Contains(held.Output, `"allow"`) {
			check(fmt.Errorf("the hook printed %q", held.Output))
		}
		toAsk = append(toAsk, ms(ask.at.Sub(held.Started)))
		toReply = append(toReply, ms(held.Ended.Sub(answered)))
		plain = append(plain, took(relay, "PostToolUse"))
	}
	r.report(
		row{measure: "Running `true`, for comparison, median", unit: "ms", ours: floor.median()},
		row{measure: "A hook call, median", unit: "ms", ours: plain.median(), target: under(3)},
		row{measure: "Hook to ask on the watch stream, p95", unit: "ms", ours: toAsk.percentile(95), target: under(20)},
		row{measure: "Answer to the hook's reply, p95", unit: "ms", ours: toReply.percentile(95), target: under(20)},
	)
}

// standIns starts agent tasks whose agent is an Actor in the middle of a turn.
func (r *run) standIns(world *testkit.World, client *api.Client) (agents []pane) {
	s := r.stage(world)
	script := filepath.Join(world.Root, "stand-in")
	check(testkit.WriteFile(script, fmt.Sprintf(`#!/bin/sh
[ "$1" = --plugin-dir ] || exit 1
printf '\033]7501;state=working\007'
exec '%s'
`, strings.Join(s.command, "' '"))))
	must(world.Run("config", "set", "agents.claude.path", script))
	for range manyPanes {
		agents = append(agents, s.admit(must(client.NewTask(r.ctx, api.NewTask{Dir: world.Project})).ID))
	}
	return agents
}

// hookPayload is about 1 KB, as Claude Code's are.
func hookPayload(event string, n int) string {
	return fmt.Sprintf(`{"hook_event_name":%q,"session_id":"session-%d","cwd":"/","tool_name":"Bash","tool_use_id":"call-%d",`+
		`"tool_input":{"command":"go test ./package%[3]d/... | tail","description":%q}}`,
		event, n%manyPanes, n, strings.Repeat("Run the tests. ", 56))
}

type sighting struct {
	id string
	at time.Time
}

// followAsks reports each ask when it first appears on the stream.
func followAsks(r *run, watch *api.Watch) <-chan sighting {
	asks := make(chan sighting, hookCalls)
	go func() {
		seen := map[string]bool{}
		for update, err := watch.Next(r.ctx); err == nil; update, err = watch.Next(r.ctx) {
			for _, ask := range update.Asks {
				if !seen[ask.ID] {
					seen[ask.ID] = true
					asks <- sighting{ask.ID, time.Now()}
				}
			}
		}
	}()
	return asks
}
