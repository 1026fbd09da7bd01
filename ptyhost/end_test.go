package ptyhost_test

import (
	"fmt"
	"os"
	"runtime"
	"sync"
	"syscall"
	"testing"

	"foredeck/ptyhost"
	"foredeck/ptyhost/proc"
)

func TestEndTakesTheWholeFamilyAndNothingElse(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	other := r.sh("other", "exec cat")
	r.write("detach", []byte(`use POSIX; setsid; $SIG{HUP} = "IGNORE"; open F, ">", shift; print F "$$\n"; close F; sleep 1000`))
	spec := r.spec("a", `set -m
		sleep 1000 & echo $! >group
		sh -c 'trap "" HUP; echo $$ >deaf; exec sleep 1000' &
		(sleep 1000 & echo $! >orphan)
		sh -c 'echo $$ >stopped; kill -STOP $$' &
		set +m
		perl detach child &
		(perl detach daemon &)
		echo ready; exec cat`)
	spec.Agent = true
	family := []int{r.spawn(spec).PID}
	for _, name := range []string{"group", "deaf", "orphan", "stopped", "child"} {
		family = append(family, r.pidIn(name))
	}
	daemon := r.pidIn("daemon")
	defer func() { _ = syscall.Kill(daemon, syscall.SIGKILL) }()
	r.shows("a", "ready")
	equal(t, "a child in its own session is the agent's", must(r.FromAgent(r.ctx, r.pidIn("child"))), true)

	r.ok(r.End(r.ctx, "a"))
	for i, pid := range family {
		equal(t, fmt.Sprint("member ", i, " lives"), alive(pid), false)
	}
	equal(t, "the daemon lives", alive(daemon), true)
	equal(t, "the other pane lives", alive(other.PID), true)
	r.fails(r.End(r.ctx, "a"), ptyhost.ErrNoPane)
}

func TestEndLeavesTimeForLastWords(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.sh("a", `trap 'seq 50000; printf bye | "$HOOK"; exit 7' HUP; echo ready; while :; do sleep 1000 & wait; done`)
	r.shows("a", "ready")
	r.ok(r.End(r.ctx, "a"))
	j := r.reader()
	j.expect(ptyhost.Hook, "bye")
	equal(t, "code", j.expect(ptyhost.Exit, "").Code, 7)
}

func TestAnExitedPaneKeepsItsScreenAndItsLeftovers(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.sh("a", `trap "" HUP; sleep 1000 & echo $! >left; seq 20000; kill -9 $$`)
	equal(t, "code", r.reader().expect(ptyhost.Exit, "").Code, -9)
	text := r.text("a")
	equal(t, "last words", text[len(text)-6:], "20000\n")
	equal(t, "exited", r.pane("a").Exited, true)
	r.fails(r.Input(r.ctx, "a", []byte("x")), ptyhost.ErrExited)
	w := r.window("a")
	w.shows("20000")

	equal(t, "the leftover lives", alive(r.pidIn("left")), true)
	r.ok(r.End(r.ctx, "a"))
	equal(t, "the leftover lives", alive(r.pidIn("left")), false)
	_, err := w.Next()
	r.fails(err, ptyhost.ErrNoPane)
}

func TestSixHundredPanesLeaveNothingBehind(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("counts descriptors in /proc")
	}
	t.Parallel()
	r := newRig(t)
	descriptors := func() int { return len(must(os.ReadDir(fmt.Sprintf("/proc/%d/fd", r.pid)))) }
	before := descriptors()
	viewers := make(map[string]*ptyhost.Viewer)
	for i := range 600 {
		spec := r.spec(fmt.Sprint(i), "exec cat")
		r.spawn(spec)
		viewers[spec.ID] = must(r.View(r.ctx, spec.ID))
		if i%6 == 0 {
			spec.ID, spec.Path = "failed", "/no/such/program"
			_, err := r.Spawn(r.ctx, spec)
			r.failsSaying(err, "does not exist")
		}
	}
	r.ok(r.Upgrade(r.ctx, hostBinary))
	var endings sync.WaitGroup
	for id, viewer := range viewers {
		endings.Go(func() {
			defer viewer.Close()
			if err := r.End(r.ctx, id); err != nil {
				t.Error(err)
			}
		})
	}
	endings.Wait()
	r.eventually("the descriptors are back", func() bool { return descriptors() <= before })
	for _, p := range must(proc.All()) {
		equal(t, "a child is left", p.Parent == r.pid, false)
	}
}
