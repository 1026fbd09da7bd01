package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

type samples []float64

// percentile picks by nearest rank.
func (s samples) percentile(p float64) float64 {
	rank := int(math.Ceil(p * float64(len(s)) / 100))
	return slices.Sorted(slices.Values(s))[max(rank, 1)-1]
}

func (s samples) median() float64 { return s.percentile(50) }

func ms(d time.Duration) float64 { return d.Seconds() * 1000 }

// row is one line of a table. Every figure is a cost, so less is better.
type row struct {
	measure  string
	unit     string
	ours     float64
	peerName string // empty if there is no peer
	peer     float64
	target   target // may be nil
}

// target words a goal and says whether a row meets it.
type target func(row) (text string, met bool)

// under wants our figure below a limit in the row's unit.
func under(limit float64) target {
	return func(r row) (string, bool) { return fmt.Sprintf("under %g %s", limit, r.unit), r.ours < limit }
}

// timesBetter wants the peer's figure to be at least so many times ours.
func timesBetter(factor float64) target {
	return func(r row) (string, bool) { return fmt.Sprintf("%gx", factor), r.peer >= factor*r.ours }
}

func markdown(rows []row) string {
	hasPeers := slices.ContainsFunc(rows, func(r row) bool { return r.peerName != "" })
	var out strings.Builder
	line := func(cells ...string) {
		if !hasPeers {
			cells = slices.Delete(cells, 2, 4)
		}
		fmt.Fprintf(&out, "| %s |\n", strings.Join(cells, " | "))
	}
	line("Measure", "Foredeck", "Peer", "Ratio", "Target", "Result")
	line("---", "--:", "--:", "--:", "---", "---")
	for _, r := range rows {
		var peer, ratio, goal, result string
		if r.peerName != "" {
			peer = fmt.Sprintf("%s %s %s", r.peerName, figure(r.peer), r.unit)
			ratio = figure(r.peer/r.ours) + "x"
		}
		if r.target != nil {
			var met bool
			if goal, met = r.target(r); met {
				result = "met"
			} else {
				result = "**missed**"
			}
		}
		line(r.measure, figure(r.ours)+" "+r.unit, peer, ratio, goal, result)
	}
	return out.String()
}

func figure(value float64) string {
	switch {
	case value >= 100:
		return fmt.Sprintf("%.0f", value)
	case value >= 10:
		return fmt.Sprintf("%.1f", value)
	case value >= 0.1:
		return fmt.Sprintf("%.2f", value)
	}
	return fmt.Sprintf("%.3f", value)
}
