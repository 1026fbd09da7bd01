package ptyhost_test

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"foredeck/ptyhost"
	"foredeck/ptyhost/proc"
	"foredeck/ptyhost/screen"
)

func TestManyStartsMakeOneDetachedHost(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	if _, err := ptyhost.Connect(t.Context(), home); err != ptyhost.ErrNotRunning { //nolint:errorlint // callers may compare
		t.Fatalf("before the start: %v", err)
	}
	infos := make([]ptyhost.Info, 8)
	var starts sync.WaitGroup
	for i := range infos {
		starts.Go(func() { infos[i] = must(must(ptyhost.Start(t.Context(), home, hostBinary)).Info(t.Context())) })
	}
	starts.Wait()
	r := newRigIn(t, home)
	for _, info := range infos {
		equal(t, "host", info, infos[0])
	}
	equal(t, "build", infos[0].Build, must(ptyhost.BuildOf(hostBinary)))
	host := must(proc.Find(r.pid))
	equal(t, "session", host.Session, r.pid)
	equal(t, "our child", host.Parent == os.Getpid(), false)
}

func TestAFreshHostHasANewEpoch(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	first, p := must(r.Info(r.ctx)), r.sh("a", "exec cat")
	r.ok(r.Shutdown(r.ctx))
	equal(t, "the pane lives", alive(p.PID), false)
	second := must(must(ptyhost.Start(r.ctx, r.home, hostBinary)).Info(r.ctx))

	j := r.reader()
	r.ok(syscall.Kill(second.PID, syscall.SIGKILL))
	_, err := j.Next()
	r.fails(err, ptyhost.ErrHostGone)
	third := must(must(ptyhost.Start(r.ctx, r.home, hostBinary)).Info(r.ctx))
	if first.Epoch == second.Epoch || second.Epoch == third.Epoch {
		t.Fatalf("epochs repeat: %v %v %v", first, second, third)
	}
}

func TestALongDataFolderWithSpacesWorks(t *testing.T) {
	t.Parallel()
	r := newRigIn(t, filepath.Join(t.TempDir(), strings.Repeat("long name ", 12)))
	dir := must(ptyhost.RuntimeDir(r.home))
	alias := filepath.Join(r.dir, "alias")
	r.ok(os.Symlink(r.home, alias))
	equal(t, "through a link", must(ptyhost.RuntimeDir(alias)), dir)
	equal(t, "mode", must(os.Stat(dir)).Mode().Perm(), 0o700)
	r.sh("a", `echo hello | "$HOOK"; exec cat`)
	r.reader().expect(ptyhost.Hook, "hello\n")
}

func TestARuntimeDirThatIsALinkIsRefused(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	dir := must(ptyhost.RuntimeDir(home))
	defer os.Remove(dir)
	if os.Remove(dir) != nil || os.Symlink(t.TempDir(), dir) != nil {
		t.Fatal("cannot plant the link")
	}
	if _, err := ptyhost.RuntimeDir(home); err == nil {
		t.Fatal("the link was accepted")
	}
}

func TestAHostWhoseSocketWasRemovedIsFoundAgain(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.ok(os.RemoveAll(must(ptyhost.RuntimeDir(r.home))))
	equal(t, "host", must(must(ptyhost.Start(r.ctx, r.home, hostBinary)).Info(r.ctx)).PID, r.pid)
}

func TestSpawnPassesArgumentsAndEnvironmentWhole(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	prompt := strings.Repeat("it's ", 1000) + "\xff"
	spec := r.spec("a", `echo "$1" >prompt; echo "$FOREDECK_PANE $HOME. $(stty size)" >facts; exec cat`)
	spec.Args = append(spec.Args, "sh", prompt)
	spec.Env = append(spec.Env, ptyhost.EnvPane+"=outer")
	p := r.spawn(spec)
	equal(t, "prompt", r.line("prompt"), prompt)
	equal(t, "facts", r.line("facts"), "a . 24 80")

	_, err := r.Spawn(r.ctx, spec)
	r.fails(err, ptyhost.ErrExists)
	equal(t, "pane", r.pane("a"), p)
}

func TestSpawnNamesWhatIsWrong(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	script := r.write("script", []byte("#!/no/such/shell\n"))
	for want, spoil := range map[string]func(*ptyhost.Spec){
		"the folder /no/such/folder does not exist":   func(s *ptyhost.Spec) { s.Dir = "/no/such/folder" },
		"the program /no/such/program does not exist": func(s *ptyhost.Spec) { s.Path = "/no/such/program" },
		"the interpreter that " + script:              func(s *ptyhost.Spec) { s.Path = script },
		script + " is not a folder":                   func(s *ptyhost.Spec) { s.Dir = script },
		"run /: permission denied":                    func(s *ptyhost.Spec) { s.Path = "/" },
		"0x24":                                        func(s *ptyhost.Spec) { s.Cols = 0 },
		"needs an ID":                                 func(s *ptyhost.Spec) { s.ID = "" },
	} {
		spec := r.spec("a", "true")
		spoil(&spec)
		_, err := r.Spawn(r.ctx, spec)
		r.failsSaying(err, want)
	}
	equal(t, "panes", len(must(r.Panes(r.ctx))), 0)
}

func TestAPasteOf5MBArrivesWhole(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	paste := make([]byte, 5<<20)
	rand.Read(paste)
	r.sh("a", fmt.Sprintf(`stty raw -echo; echo ready; head -c %d >pasted; echo received; exec cat`, len(paste)))
	r.shows("a", "ready")
	r.ok(r.Input(r.ctx, "a", paste))
	r.shows("a", "received")
	equal(t, "same bytes", bytes.Equal(must(os.ReadFile(filepath.Join(r.dir, "pasted"))), paste), true)
}

func TestInputThatCannotArriveWholeIsRefused(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.fails(r.Input(r.ctx, "nobody", []byte("x")), ptyhost.ErrNoPane)
	r.fails(r.Input(r.ctx, "nobody", make([]byte, ptyhost.MaxInput+1)), ptyhost.ErrInput)

	r.sh("lines", "exec cat")
	r.fails(r.Input(r.ctx, "lines", bytes.Repeat([]byte("x"), 5000)), ptyhost.ErrInput)
	r.press("lines", "short\r")
	r.shows("lines", "short\nshort")

	r.ok(syscall.Mkfifo(filepath.Join(r.dir, "go"), 0o600))
	r.sh("deaf", "stty raw -echo; echo ready; cat go; exec sleep 1000")
	r.shows("deaf", "ready")
	most := make([]byte, ptyhost.MaxInput)
	r.ok(r.Input(r.ctx, "deaf", most))
	r.ok(r.Input(r.ctx, "deaf", most))
	r.fails(r.Input(r.ctx, "deaf", most), ptyhost.ErrInput)
	r.write("go", []byte("still talking"))
	r.shows("deaf", "still talking")
}

func TestAgentsMayUseOnlyTheHookRoute(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	for id, agent := range map[string]bool{"agent": true, "shell": false} {
		spec := r.spec(id, `(sleep 1000 & echo $! >$FOREDECK_PANE.orphan); "$0"; exec cat`)
		spec.Args = append(spec.Args, must(os.Executable()))
		spec.Env = append(spec.Env, "LIST_PANES_OF="+r.home)
		spec.Agent = agent
		p := r.spawn(spec)
		r.shows(id, fmt.Sprint("forbidden: ", agent))
		equal(t, id, must(r.FromAgent(r.ctx, p.PID)), agent)
		equal(t, id+"'s orphan", must(r.FromAgent(r.ctx, r.pidIn(id+".orphan"))), agent)
	}
	equal(t, "the test", must(r.FromAgent(r.ctx, os.Getpid())), false)
	_, err := r.FromAgent(r.ctx, 1<<30)
	r.failsSaying(err, "no such process")
}

func TestAnEndlessSequenceIsCutOffAndThePaneLives(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.sh("a", fmt.Sprintf(`printf '\033]7501;'; head -c %d /dev/zero | tr '\0' x; printf '\007\033]7501;next\007alive'; exec cat`, 20*screen.MaxString))
	r.reader().expect(ptyhost.Status, "next")
	r.shows("a", "alive")
}

func TestTheClientAndTheRelayStayLight(t *testing.T) {
	t.Parallel()
	for pkg, heavy := range map[string][]string{
		".":                   {"foredeck/ptyhost/screen", "foredeck/ptyhost/daemon"},
		"./cmd/foredeck-hook": {"net", "fmt", "reflect"},
	} {
		for dep := range strings.FieldsSeq(string(must(exec.Command("go", "list", "-deps", pkg).Output()))) {
			if slices.Contains(heavy, dep) {
				t.Errorf("%s links %s", pkg, dep)
			}
		}
	}
}
