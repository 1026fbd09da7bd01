package main

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"time"

	"foredeck/ptyhost/corpus"
	"foredeck/ptyhost/screen"
)

const (
	fullMark = "full"
	upgrades = 5
	// countingPanes is how many panes print during an upgrade.
	countingPanes = 10
	idleTime      = 10 * time.Second
)

func measurePanes(r *run) {
	for _, goal := range outputGoals[:2] {
		r.logf("filling %d panes each: %s", manyPanes, goal.label)
		c := r.contest()
		panes := c.fill(goal.corpus)
		c.compareMemory("Host memory: " + goal.label)
		c.compareViews(goal.label, panes)
		c.compareMemory("Host memory after viewing each: " + goal.label)
		if goal.corpus == "sgr" {
			r.report(row{measure: "Backend memory, beside the host's", unit: "MB", ours: residentMB(c.foredeck.daemons()[1])})
			c.timeIdling()
			c.foredeck.timeUpgrades(panes[ours])
		}
	}
}

// fill opens panes on both sides, and prints exactly enough to fill their history.
func (c contest) fill(name string) (panes [2][]pane) {
	lines := bytes.SplitAfter(corpus.Generate(name, 4e6), []byte("\n"))
	file := c.file(name, slices.Concat(lines[:screen.HistoryLines+corpus.Rows-1]...))
	for range manyPanes {
		for side, in := range c.sides {
			p := c.open(in)
			p.play(file, fullMark)
			panes[side] = append(panes[side], p)
		}
	}
	return panes
}

func (c contest) compareMemory(measure string) {
	c.sleep(2 * time.Second)
	var memory duel
	for side, in := range c.sides {
		memory.add(side, residentMB(in.daemons()[0]))
	}
	c.report(memory.row(measure, "MB", 50, timesBetter(4)))
}

// compareViews attaches to every pane and captures it, and opens each of ours as a window does.
func (c contest) compareViews(label string, panes [2][]pane) {
	c.logf("viewing them")
	var attach, capture duel
	var window samples
	var captured bytes.Buffer
	for i := range manyPanes {
		for _, side := range turns(i) {
			in, id := c.sides[side], panes[side][i].id
			t, taken := c.attach(in.attach(id), fullMark)
			check(t.close())
			attach.add(side, ms(taken))
			captured.Reset()
			cmd := in.capture(id)
			cmd.Stdout = &captured
			capture.add(side, c.times(1, func() { check(cmd.Run()) })...)
			// tmux drops a tenth of its history when that is full.
			if lines := bytes.Count(captured.Bytes(), []byte("\n")); lines < screen.HistoryLines*9/10 {
				check(fmt.Errorf("pane %s holds only %d lines", id, lines))
			}
		}
		window = append(window, c.times(1, func() { c.foredeck.view(panes[ours][i].id) })...)
	}
	c.report(
		attach.row("Attach command to screen: "+label, "ms", 50, under(5)),
		capture.row("Coloured capture: "+label, "ms", 50, timesBetter(2)),
		row{measure: "A window's snapshot with history: " + label, unit: "ms", ours: window.median()},
	)
}

func (f foredeck) view(id string) {
	view := must(f.client.Terminal(f.ctx, id))
	defer view.Close()
	for output := []byte(nil); !bytes.Contains(output, []byte(fullMark)); {
		next, _, err := view.Next(f.ctx)
		check(err)
		output = slices.Concat(output[max(0, len(output)-len(fullMark)):], next)
	}
}

func (c contest) timeIdling() {
	c.logf("idling for %v", idleTime)
	pids := c.foredeck.daemons()
	watch := must(c.foredeck.client.Watch(c.ctx))
	defer watch.Close()
	must(watch.Next(c.ctx))
	before := cpuTime(pids...)
	c.sleep(idleTime)
	share := 100 * (cpuTime(pids...) - before).Seconds() / idleTime.Seconds()
	c.report(row{measure: "Idle host and backend, of one core", unit: "%", ours: share, target: under(0.5)})
}

// timeUpgrades fails unless the panes that print and those that rest all keep every byte.
func (f foredeck) timeUpgrades(panes []pane) {
	f.logf("upgrading the host")
	counting, resting := panes[:countingPanes], panes[countingPanes:]
	text := func(p pane, ansi bool) string { return must(f.client.Screen(f.ctx, p.id, true, ansi)).Text }
	var before []string
	for _, p := range resting {
		before = append(before, text(p, true))
	}
	var taken samples
	for round := range upgrades {
		label := fmt.Sprint("upgrade ", round)
		var stops []func() int
		for _, p := range counting {
			stops = append(stops, p.repeat("Count", label))
		}
		taken = append(taken, f.times(1, func() { must(f.world.Run("host", "upgrade")) })...)
		for i, stop := range stops {
			var want strings.Builder
			for n := range stop() {
				want.WriteString(numbered(label, n))
			}
			if _, got, _ := strings.Cut(text(counting[i], false), label); label+got != want.String() {
				check(fmt.Errorf("pane %s lost or repeated output in %s", counting[i].id, label))
			}
		}
	}
	for i, p := range resting {
		if text(p, true) != before[i] {
			check(fmt.Errorf("the upgrades changed pane %s", p.id))
		}
	}
	f.report(row{measure: "`foredeck host upgrade`, every byte kept", unit: "ms", ours: taken.median(), target: under(1000)})
}
