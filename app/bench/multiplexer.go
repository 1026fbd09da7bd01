package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"foredeck/app/api"
	"foredeck/app/testkit"
	"foredeck/ptyhost/corpus"
	"foredeck/ptyhost/screen"
)

// multiplexer is Foredeck or tmux, so that one piece of code measures both.
type multiplexer interface {
	open(command []string) (id string)
	attach(id string) *exec.Cmd
	// capture prints a pane's history and screen in colour.
	capture(id string) *exec.Cmd
	// daemons lists its background processes, first the one that holds the panes.
	daemons() []int
}

// The two sides of a comparison, as indexes.
const (
	ours = iota
	theirs
)

// contest is a world with both multiplexers.
type contest struct {
	*stage
	foredeck foredeck
	sides    [2]multiplexer
}

func (r *run) contest() contest {
	world, client := r.world()
	f := foredeck{r, world, client}
	return contest{r.stage(world), f, [2]multiplexer{f, startTmux(r, world)}}
}

// turns gives the order of the sides in a round. They take turns at going first.
func turns(round int) [2]int { return [2]int{round % 2, 1 - round%2} }

// duel holds both sides' samples of one measure.
type duel [2]samples

func (d *duel) add(side int, values ...float64) { d[side] = append(d[side], values...) }

func (d *duel) row(measure, unit string, percentile float64, goal target) row {
	return row{measure, unit, d[ours].percentile(percentile), "tmux", d[theirs].percentile(percentile), goal}
}

type foredeck struct {
	*run
	world  *testkit.World
	client *api.Client
}

func (f foredeck) open(command []string) string {
	task := api.NewTask{Dir: f.world.Project, Agent: api.Shell, Command: command, Cols: corpus.Cols, Rows: corpus.Rows}
	return must(f.client.NewTask(f.ctx, task)).ID
}

func (f foredeck) attach(id string) *exec.Cmd { return f.world.Command("attach", id) }

func (f foredeck) capture(id string) *exec.Cmd {
	return f.world.Command("screen", id, "--history", "--ansi")
}

func (f foredeck) daemons() []int {
	status := must(f.client.Status(f.ctx))
	return []int{status.HostPID, status.PID}
}

// tmux is a private server, with a session for each pane.
type tmux struct {
	world *testkit.World
	pid   int
}

func startTmux(r *run, world *testkit.World) *tmux {
	config := filepath.Join(world.Root, "tmux.conf")
	check(testkit.WriteFile(config, fmt.Sprintf(`
set -g status off
set -g automatic-rename off
set -g history-limit %d
set -s escape-time 0
set -s exit-empty off
`, screen.HistoryLines)))
	t := &tmux{world: world}
	t.pid = must(strconv.Atoi(t.ask("-f", config, "start-server", ";", "display-message", "-p", "#{pid}")))
	r.cleanup(t.command("kill-server").Run)
	return t
}

func (t *tmux) command(args ...string) *exec.Cmd {
	cmd := exec.Command("tmux", append([]string{"-u", "-S", filepath.Join(t.world.Root, "tmux.sock")}, args...)...)
	cmd.Dir, cmd.Env = t.world.Project, t.world.Env
	return cmd
}

func (t *tmux) ask(args ...string) string {
	out, err := t.command(args...).CombinedOutput()
	if err != nil {
		check(fmt.Errorf("tmux %s: %w: %s", strings.Join(args, " "), err, out))
	}
	return strings.TrimSpace(string(out))
}

func (t *tmux) open(command []string) string {
	return t.ask(append([]string{
		"new-session", "-d", "-x", strconv.Itoa(corpus.Cols), "-y", strconv.Itoa(corpus.Rows), "-P", "-F", "#{session_id}", "--",
	}, command...)...)
}

// attach tells tmux that the terminal has true colour, which spares it converting.
func (t *tmux) attach(id string) *exec.Cmd { return t.command("-T", "RGB", "attach-session", "-t", id) }

func (t *tmux) capture(id string) *exec.Cmd {
	return t.command("capture-pane", "-p", "-e", "-S", "-", "-t", id)
}

func (t *tmux) daemons() []int { return []int{t.pid} }
