package daemon

import (
	"os/exec"
	"syscall"
	"testing"
	"time"

	"foredeck/ptyhost/proc"
)

func TestAnEndingThatWasHeldUpStillSendsItsSignals(t *testing.T) {
	for hungUp, want := range map[bool]syscall.Signal{false: syscall.SIGHUP, true: syscall.SIGKILL} {
		child := exec.CommandContext(t.Context(), "sleep", "1000")
		if err := child.Start(); err != nil {
			t.Fatal(err)
		}
		member, err := proc.Find(child.Process.Pid)
		if err != nil {
			t.Fatal(err)
		}
		h, p := inertHost(t)
		h.stopping = false // or giving up would exit the test
		p.HungUp, p.KillAt = hungUp, time.Now().Add(-time.Hour)
		if p.press([]proc.Process{member}) {
			t.Fatalf("it gave up without sending %v", want)
		}
		if !hungUp {
			if !p.KillAt.After(time.Now().Add(-time.Minute)) {
				t.Error("the hang-up has no grace period")
			}
			continue // the test may have inherited an ignored SIGHUP
		}
		_ = child.Wait()
		if got := child.ProcessState.Sys().(syscall.WaitStatus).Signal(); got != want {
			t.Errorf("it died of %v, want %v", got, want)
		}
	}
}
