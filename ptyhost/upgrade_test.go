package ptyhost_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"foredeck/ptyhost"
)

func TestAnUpgradeLosesAndRepeatsNothing(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	before, j := must(r.Info(r.ctx)), r.reader()
	r.sh("exited", "echo last words")
	j.expect(ptyhost.Exit, "")
	env := r.credentials("agent")
	permission := r.hook(env, "may I?", "--hold")
	held := j.expect(ptyhost.HeldHook, "may I?")
	large := `["` + strings.Repeat(strings.Repeat("x", 9999)+`","`, 90) + `"]`
	for range 4 { // enough to spill
		r.hook(env, large).prints("")
		j.expect(ptyhost.Hook, large)
	}
	// The pane prints ten numbered lines for each that it is sent.
	p := r.sh("numbers", `stty -echo; echo ready; while read n; do seq ${n}0 ${n}9; done`)
	w, c := r.window("numbers"), r.console(80, 24)
	w.shows("ready")
	a := c.attach("numbers")

	var upgrades sync.WaitGroup
	upgraded := make(chan struct{})
	for _, binary := range []string{hostBinary, newerHost(), hostBinary} {
		upgrades.Go(func() {
			if err := r.Upgrade(r.ctx, binary); err != nil {
				t.Error(err)
			}
		})
	}
	go func() {
		upgrades.Wait()
		close(upgraded)
	}()
	want, sent := "ready\n", 0
	send := func() {
		sent++
		r.press("numbers", fmt.Sprintln(sent))
		for digit := range 10 {
			want += fmt.Sprintf("%d%d\n", sent, digit)
		}
	}
	for running := true; running && sent < 900; {
		select {
		case <-upgraded:
			running = false
		default:
			send()
		}
	}
	<-upgraded
	r.ok(r.Upgrade(r.ctx, newerHost()))
	send()

	last := fmt.Sprintf("%d9", sent)
	w.shows(last)
	equal(t, "the pane's text", r.text("numbers"), want)
	w.catchesUp()
	c.shows(last)
	c.press("\x1d")
	r.fails(a.Wait(), ptyhost.ErrDetached)
	before.Build = must(ptyhost.BuildOf(newerHost()))
	equal(t, "host", must(r.Info(r.ctx)), before)
	equal(t, "pane", r.pane("numbers"), p)
	equal(t, "the exited pane", r.text("exited"), "last words\n")

	r.ok(r.Reply(r.ctx, held.Seq, []byte("yes")))
	permission.prints("yes")
	equal(t, "the open reader's next entry", j.expect(ptyhost.HookReplied, "").Ref, held.Seq)
	r.press("numbers", "\x04")
	equal(t, "a child of the old binary", j.expect(ptyhost.Exit, "").Pane, "numbers")
	j = r.reader()
	j.expect(ptyhost.Exit, "")
	j.expect(ptyhost.HeldHook, "may I?")
	for range 4 {
		j.expect(ptyhost.Hook, large)
	}
}

func TestAnUpgradeInMidFloodKeepsEveryLine(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	// Status reports outlast the history, so the journal can vouch for all of the output.
	r.sh("a", `awk 'BEGIN { while ((getline stop <"stop") < 0) printf "\033[1m%05000d\033[m\n\033]7501;%d\007", 0, n++ }'`)
	j := r.reader()
	j.expect(ptyhost.Status, "0")
	upgraded := make(chan error, 1)
	binary := newerHost()
	go func() {
		err := r.Upgrade(r.ctx, binary)
		_ = os.WriteFile(filepath.Join(r.dir, "stop"), nil, 0o600)
		upgraded <- err
	}()
	for n := 1; ; n++ {
		entry := j.next()
		if entry.Kind == ptyhost.Exit {
			break
		}
		equal(t, "report", string(entry.Data), fmt.Sprint(n))
		if n%1000 == 0 {
			r.ok(j.Ack(entry.Seq))
		}
	}
	r.ok(<-upgraded)
}

func TestABadBinaryCostsNoPane(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	before, j := must(r.Info(r.ctx)), r.reader()
	permission := r.hook(r.credentials("a"), "may I?", "--hold")
	held := j.expect(ptyhost.HeldHook, "may I?")
	script := func(name, body string) string {
		// Written by a pane, since a file that we wrote could still be open in one of our forks.
		spec := r.spec(name, `printf '#!/bin/sh\n%s\n' "$1" >$0 && chmod +x $0 && echo written; exec cat`)
		spec.Args = append(spec.Args, name, body)
		r.spawn(spec)
		r.shows(name, "written")
		return filepath.Join(r.dir, name)
	}
	passDryRun := `[ $1 = check ] && exec ` + hostBinary + ` "$@"; `
	for _, bad := range []struct{ binary, why string }{
		{"/no/such/binary", "no such file"},
		{script("crashes", "kill -9 $$"), "dry run failed"},
		{script("other", "exit 0"), "not a pane host"},
		{script("babbles", "yes | head -c 10000000"), "not a pane host"},
		{script("truncated", "head -c 100000 "+hostBinary+` >$0.cut; chmod +x $0.cut; exec $0.cut "$@"`), "dry run failed"},
		{alienHost(), "not in the format"},
		{r.hostThatCrashesResuming(), "a trial host broke down: a bug"},
		{script("vanishes", `/bin/rm $0; `+passDryRun), "no such file"},
		{script("fails-late", passDryRun+`exec `+alienHost()+` "$@"`), "could not take over"},
	} {
		r.failsSaying(r.Upgrade(r.ctx, bad.binary), bad.why)
		equal(t, "host", must(r.Info(r.ctx)), before)
	}
	r.ok(r.Upgrade(r.ctx, newerHost()))
	r.press("a", "still here")
	r.shows("a", "still here")
	r.ok(r.Reply(r.ctx, held.Seq, []byte("yes")))
	permission.prints("yes")
}

// hostThatCrashesResuming builds a host that starts afresh and loads any state, but cannot take over a pane.
func (r *rig) hostThatCrashesResuming() string {
	const source, step = "daemon/state.go", "p.master.restore(s.Master)"
	broken := r.write("broken.go", bytes.Replace(must(os.ReadFile(source)), []byte(step), []byte(`panic("a bug")`), 1))
	overlay := r.write("overlay.json", fmt.Appendf(nil, `{"Replace": {%q: %q}}`, source, broken))
	return build("crashing", "foredeck-host", "-overlay", overlay)
}

func TestAnEndingCarriesOnThroughAnUpgrade(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	binary := newerHost()
	p := r.sh("a", `trap 'echo >hung-up' HUP; echo ready; while :; do sleep 1000 & wait; done`)
	r.shows("a", "ready")
	ended := make(chan error, 1)
	go func() { ended <- r.End(r.ctx, "a") }()
	r.line("hung-up")
	r.ok(r.Upgrade(r.ctx, binary))
	r.ok(<-ended)
	equal(t, "it lives", alive(p.PID), false)
}
