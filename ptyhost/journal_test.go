package ptyhost_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"foredeck/ptyhost"
	"foredeck/ptyhost/hook"
)

// credentials starts a pane and returns the environment that its hooks have.
func (r *rig) credentials(pane string) []string {
	r.sh(pane, `echo "$FOREDECK_HOOK_CREDENTIAL" >$FOREDECK_PANE.credential; exec cat`)
	return []string{
		ptyhost.EnvHookSocket + "=" + must(ptyhost.SocketPath(r.home)),
		ptyhost.EnvHookCredential + "=" + r.line(pane+".credential"),
	}
}

// A call is one run of foredeck-hook.
type call struct {
	*exec.Cmd
	rig *rig
	out bytes.Buffer
}

func (r *rig) hook(env []string, payload string, args ...string) *call {
	c := &call{Cmd: exec.CommandContext(r.ctx, hookBinary, args...), rig: r}
	c.Env, c.Stdin, c.Stdout, c.Stderr = env, strings.NewReader(payload), &c.out, &c.out
	r.ok(c.Start())
	return c
}

func (c *call) prints(want string) {
	c.rig.t.Helper()
	c.rig.ok(c.Wait())
	equal(c.rig.t, "the hook's output", c.out.String(), want)
}

func TestTheJournalKeepsEntriesUntilAcknowledged(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.sh("a", `printf '\033]0;one\007\033]7501;state=working\007\033]0;two\007\033]0;two\007'; exit 3`)
	r.eventually("it exits", func() bool { return r.pane("a").Exited })

	first := r.reader()
	equal(t, "epoch", first.Epoch, must(r.Info(r.ctx)).Epoch)
	status := first.expect(ptyhost.Status, "state=working")
	r.ok(first.Ack(status.Seq))

	second := r.reader()
	_, err := first.Next()
	r.fails(err, ptyhost.ErrReplaced)
	second.expect(ptyhost.Title, "two")
	exit := second.expect(ptyhost.Exit, "")
	equal(t, "exit", fmt.Sprintln(exit.Pane, exit.Code, exit.Seq, second.Pending), fmt.Sprintln("a", 3, second.Backlog, true))
	r.ok(second.Ack(exit.Seq))
	second.Close()
	equal(t, "pending", r.reader().Pending, false)
}

func TestAHeldHookIsAnsweredOnce(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	payload := `{"plan":"` + strings.Repeat("x", 2<<20) + `"}`
	c := r.hook(r.credentials("a"), payload, "--hold")
	r.reader().expect(ptyhost.HeldHook, payload)
	j := r.reader() // as after a restart of the backend
	held := j.expect(ptyhost.HeldHook, payload)

	var wins atomic.Int32
	var replies sync.WaitGroup
	for range 4 {
		replies.Go(func() {
			if r.Reply(r.ctx, held.Seq, []byte(payload)) == nil {
				wins.Add(1)
			}
		})
	}
	replies.Wait()
	equal(t, "winners", wins.Load(), 1)
	c.prints(payload)
	equal(t, "ref", j.expect(ptyhost.HookReplied, "").Ref, held.Seq)
	r.fails(r.Reply(r.ctx, held.Seq, nil), ptyhost.ErrNotHeld)
}

func TestAHeldHookGoesWithItsProcessOrItsPane(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	env, j := r.credentials("a"), r.reader()
	killed := r.hook(env, "one", "--hold")
	held := j.expect(ptyhost.HeldHook, "one")
	r.ok(killed.Process.Kill())
	_ = killed.Wait()
	equal(t, "ref", j.expect(ptyhost.HookGone, "").Ref, held.Seq)
	r.fails(r.Reply(r.ctx, held.Seq, nil), ptyhost.ErrNotHeld)

	outliving := r.hook(env, "two", "--hold")
	held = j.expect(ptyhost.HeldHook, "two")
	r.ok(r.End(r.ctx, "a"))
	equal(t, "ref", j.expect(ptyhost.HookGone, "").Ref, held.Seq)
	j.expect(ptyhost.Exit, "")
	outliving.prints("")
}

func TestOddPayloadsGiveClearEntries(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	env, j := r.credentials("a"), r.reader()
	for _, payload := range []string{"", "\xff\x00 not JSON", `{"open":"` + strings.Repeat("x", 40_000)} {
		r.hook(env, payload).prints("")
		j.expect(ptyhost.Hook, payload)
	}

	r.hook(env, `{"output":"`+strings.Repeat(`line\n`, 50<<20/6)+`","id":"last"}`).prints("")
	var event struct{ Output, ID string }
	r.ok(json.Unmarshal(j.next().Data, &event))
	equal(t, "the field after the long one", event.ID, "last")
	equal(t, "the long one", event.Output, strings.Repeat("line\n", hook.MaxString/6)+"line")

	r.hook(env, "["+strings.Repeat("1,", hook.MaxPlain)+"1]").prints("")
	r.hook(env, strings.Repeat("x", hook.MaxHeld+1), "--hold").prints("")
	for range 2 {
		entry := j.next()
		equal(t, "refused", entry.Kind == ptyhost.HookRefused && bytes.Contains(entry.Data, []byte("too large")), true)
	}
}

func TestAHookReportsOnlyForItsOwnPane(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	env, j := r.credentials("a"), r.reader()
	r.credentials("b")
	r.hook([]string{env[0], ptyhost.EnvPane + "=b"}, "no credential", "--hold").prints("")
	r.hook([]string{}, "no host", "--hold").prints("")
	r.hook(append(env, ptyhost.EnvPane+"=b"), "mine").prints("")
	equal(t, "pane", j.expect(ptyhost.Hook, "mine").Pane, "a")
}

func TestAStoppedHostDelaysNoHookAndLosesNone(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	env := r.credentials("a")
	r.ok(syscall.Kill(r.pid, syscall.SIGSTOP))
	defer func() { _ = syscall.Kill(r.pid, syscall.SIGCONT) }()
	for i := range 4 {
		r.hook(env, fmt.Sprint(i)).prints("")
	}
	r.ok(syscall.Kill(r.pid, syscall.SIGCONT))
	r.ok(r.End(r.ctx, "a"))
	j := r.reader()
	for i := range 4 {
		j.expect(ptyhost.Hook, fmt.Sprint(i))
	}
	j.expect(ptyhost.Exit, "")
}
