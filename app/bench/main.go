// Bench measures the built binaries in scratch worlds and prints Markdown tables.
// docs/performance.md gives the methods.
//
//	go run ./app/bench [SUITE...]
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"
)

// suite is a group of measurements that share a table.
type suite struct {
	name    string
	title   string
	measure func(*run)
}

var suites = []suite{
	{"output", "Output through a pane", measureOutput},
	{"echo", "Key echo through an attached terminal", measureEcho},
	{"panes", "Fifty panes with full history", measurePanes},
	{"hooks", "Hooks and asks, with fifty agents", measureHooks},
	{"deck", "A Stream Deck XL, with fifty agents", measureDeck},
	{"cli", "The command line", measureCLI},
	{"checkouts", "Checkouts, with 20,000 files and 30 worktrees", measureCheckouts},
}

func main() {
	if len(os.Args) == 3 && os.Args[1] == actorArgument {
		check(act(os.Args[2]))
		return
	}
	chosen, err := choose(os.Args[1:])
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	ok := runAll(ctx, chosen)
	stop()
	if !ok {
		os.Exit(1)
	}
}

func choose(names []string) (chosen []suite, err error) {
	if len(names) == 0 {
		return suites, nil
	}
	var known []string
	for _, s := range suites {
		known = append(known, s.name)
	}
	for _, name := range names {
		i := slices.Index(known, name)
		if i < 0 {
			return nil, fmt.Errorf("there is no suite %q; choose from %v", name, known)
		}
		chosen = append(chosen, suites[i])
	}
	return chosen, nil
}

// runAll reports whether every suite could be measured. A missed target is a result, not a failure.
func runAll(ctx context.Context, chosen []suite) bool {
	fmt.Println(machine())
	ok := true
	for _, s := range chosen {
		bounded, cancel := context.WithTimeout(ctx, suitePatience)
		r := &run{ctx: bounded, name: s.name}
		err := r.do(s.measure)
		cancel()
		switch {
		case ctx.Err() != nil:
			r.logf("interrupted")
			return false
		case err != nil:
			r.logf("failed: %v", err)
			ok = false
		default:
			fmt.Printf("\n### %s\n\n%s", s.title, markdown(r.rows))
		}
	}
	return ok
}
