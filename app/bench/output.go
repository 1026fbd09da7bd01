package main

import (
	"fmt"
	"slices"
	"time"

	"foredeck/ptyhost/corpus"
)

const (
	outputSize   = 20e6
	outputRounds = 5
)

// outputGoals says how many times better than tmux each corpus must be. Plain logs have
// no goal for wall time, since the PTY itself is then the limit.
var outputGoals = []struct {
	corpus, label string
	cpu, wall     float64
}{
	{"log", "plain log", 2, 0},
	{"sgr", "dense colour", 4, 2},
	{"cjk", "CJK and emoji", 3, 2},
	{"tui", "full-screen redraws", 4, 3},
	{"claude", "Claude Code", 4, 3},
}

func measureOutput(r *run) {
	c := r.contest()
	drain := c.drain(c.foredeck.world.Env)
	var cpuRows, wallRows []row
	for _, goal := range outputGoals {
		output := corpus.Generate(goal.corpus, outputSize)
		file, mb := c.file(goal.corpus, output), float64(len(output))/1e6
		for _, mode := range []string{"detached", "attached"} {
			label := goal.label + ", " + mode
			r.logf("%s", label)
			players := [2]player{c.player(ours, mode == "attached"), c.player(theirs, mode == "attached")}
			var cpu, wall duel
			var bare samples
			for round := range outputRounds {
				for _, side := range turns(round) {
					used, taken := players[side].time(file, fmt.Sprint("end of round ", round))
					cpu.add(side, ms(used)/mb)
					wall.add(side, ms(taken)/mb)
				}
				if goal.wall == 0 {
					bare = append(bare, r.times(1, func() { drain.play(file, "") })[0]/mb)
				}
			}
			cpuRows = append(cpuRows, cpu.row("CPU: "+label, "ms/MB", 50, timesBetter(goal.cpu)))
			if goal.wall > 0 {
				wallRows = append(wallRows, wall.row("Wall: "+label, "ms/MB", 50, timesBetter(goal.wall)))
			} else {
				wallRows = append(wallRows, wall.row("Wall: "+label, "ms/MB", 50, nil),
					row{"Wall: " + label, "ms/MB", wall[ours].median(), "bare PTY", bare.median(), timesBetter(0.8)})
			}
			for _, p := range players {
				p.detach()
			}
		}
	}
	r.report(slices.Concat(cpuRows, wallRows)...)
}

// player is a pane, with the processes that work for it.
type player struct {
	pane
	terminal *terminal // nil when detached
	pids     []int
}

func (c contest) player(side int, attached bool) player {
	const mark = "ready"
	in := c.sides[side]
	p := player{pane: c.open(in), pids: in.daemons()}
	p.play("/dev/null", mark)
	if attached {
		p.terminal, _ = c.attach(in.attach(p.id), mark)
		p.pids = append(p.pids, p.terminal.pid)
	}
	return p
}

func (p player) time(file, mark string) (cpu, wall time.Duration) {
	used, start := cpuTime(p.pids...), time.Now()
	p.play(file, mark)
	if p.terminal != nil {
		p.terminal.shows(mark)
	}
	wall = time.Since(start)
	p.sleep(30 * time.Millisecond) // work that was put off still counts
	return cpuTime(p.pids...) - used, wall
}

func (p player) detach() {
	if p.terminal != nil {
		check(p.terminal.close())
	}
}
