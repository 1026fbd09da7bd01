package main

import (
	"math/rand/v2"
	"time"

	"foredeck/ptyhost/corpus"
)

const (
	echoRounds = 20
	// Each round types this line five times.
	echoLine  = "the-quick-brown-fox-jumps-over-the-lazy-dog"
	echoLines = 5
	// level allows for the noise between two equal figures.
	level = 0.9
)

func measureEcho(r *run) {
	c := r.contest()
	file := c.file("sgr", corpus.Generate("sgr", 4e6))
	var typists [2]player
	var flooders [2]pane
	for side, in := range c.sides {
		typists[side], flooders[side] = c.player(side, true), c.open(in)
		typists[side].begin("Echo", None{}, nil)()
	}
	r.logf("%d keys each, idle and beside a flood", echoRounds*echoLines*len(echoLine))
	var idle, flooded, floodCost duel
	for round := range echoRounds {
		for _, side := range turns(round) {
			idle.add(side, typists[side].terminal.typeLines()...)
		}
		for _, side := range turns(round) {
			start, stop := time.Now(), flooders[side].repeat("Flood", file)
			r.sleep(50 * time.Millisecond) // until it is in full flow
			flooded.add(side, typists[side].terminal.typeLines()...)
			mb := float64(stop()) / 1e6
			floodCost.add(side, ms(time.Since(start))/mb)
		}
	}
	r.report(
		idle.row("Idle, p50", "ms", 50, timesBetter(level)),
		idle.row("Idle, p99", "ms", 99, timesBetter(level)),
		flooded.row("Beside a flood, p50", "ms", 50, timesBetter(2)),
		flooded.row("Beside a flood, p99", "ms", 99, timesBetter(2)),
		floodCost.row("Wall time of that flood", "ms/MB", 50, nil),
	)
}

// typeLines returns how long each key took to show.
func (t *terminal) typeLines() (taken samples) {
	for range echoLines {
		must(t.master.WriteString("\n>"))
		t.shows("> ") // which the last line does not hold
		for i := range len(echoLine) {
			// Uneven pauses keep the keys out of step with any timer.
			t.sleep(time.Millisecond + rand.N(2*time.Millisecond))
			pressed := time.Now()
			must(t.master.WriteString(echoLine[i : i+1]))
			taken = append(taken, ms(t.shows(">"+echoLine[:i+1]).Sub(pressed)))
		}
	}
	return taken
}
