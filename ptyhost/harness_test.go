package ptyhost_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"foredeck/ptyhost"
	"foredeck/ptyhost/proc"
	"foredeck/ptyhost/screen"
)

const patience = time.Minute

var (
	binaries               string
	hostBinary, hookBinary string
	// newerHost is the same source as another build.
	newerHost = sync.OnceValue(func() string { return build("newer", "foredeck-host", "-ldflags=-buildid=newer") })
	// alienHost cannot read the state that the others write.
	alienHost = sync.OnceValue(func() string {
		return build("alien", "foredeck-host", "-ldflags=-X foredeck/ptyhost/daemon.stateFormat=alien")
	})
)

func TestMain(m *testing.M) {
	if home := os.Getenv("LIST_PANES_OF"); home != "" {
		_, err := ptyhost.Connect(context.Background(), home)
		fmt.Println("forbidden:", errors.Is(err, ptyhost.ErrForbidden))
		return
	}
	var err error
	if binaries, err = os.MkdirTemp("", "ptyhost"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(binaries)
	hostBinary, hookBinary = build("host", "foredeck-host", hostFlags...), build("hook", "foredeck-hook")
	m.Run()
}

// readSources makes go test's cache depend on what the binaries are built from.
var readSources = sync.OnceFunc(func() {
	_ = filepath.WalkDir(".", func(_ string, _ fs.DirEntry, err error) error { return err })
})

func build(name, command string, flags ...string) string {
	path := filepath.Join(binaries, name)
	out, err := exec.Command("go", slices.Concat([]string{"build", "-buildvcs=false", "-o", path}, flags, []string{"./cmd/" + command})...).CombinedOutput()
	if err != nil {
		panic(string(out))
	}
	return path
}

// A rig is a real host in a data folder of its own.
type rig struct {
	*ptyhost.Client
	t    testing.TB
	ctx  context.Context
	home string
	dir  string // where panes start
	pid  int
}

func newRig(t testing.TB) *rig { return newRigIn(t, t.TempDir()) }

func newRigIn(t testing.TB, home string) *rig {
	readSources()
	ctx, cancel := context.WithTimeout(context.Background(), 2*patience)
	t.Cleanup(cancel)
	r := &rig{t: t, ctx: ctx, home: home, dir: t.TempDir()}
	r.Client = must(ptyhost.Start(ctx, home, hostBinary))
	r.pid = must(r.Info(ctx)).PID
	t.Cleanup(func() {
		if err := r.Shutdown(ctx); err != nil && !errors.Is(err, ptyhost.ErrNotRunning) {
			t.Errorf("shutdown: %v", err)
			_ = syscall.Kill(r.pid, syscall.SIGKILL)
		}
		log, _ := os.ReadFile(ptyhost.LogPath(home))
		if t.Failed() || bytes.Contains(log, []byte("DATA RACE")) || bytes.Contains(log, []byte("panic")) {
			t.Errorf("the host's log:\n%s", log)
		}
		os.RemoveAll(must(ptyhost.RuntimeDir(home)))
	})
	return r
}

// must is for steps that only a broken test machine fails.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (r *rig) ok(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) fails(err, want error) {
	r.t.Helper()
	if !errors.Is(err, want) {
		r.t.Fatalf("got %v, want %v", err, want)
	}
}

func (r *rig) failsSaying(err error, want string) {
	r.t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		r.t.Fatalf("got %v, want an error with %q", err, want)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %.2000s, want %.2000s", what, fmt.Sprintf("%#v", got), fmt.Sprintf("%#v", want))
	}
}

func (r *rig) spec(id, script string) ptyhost.Spec {
	return ptyhost.Spec{
		ID: id, Path: "/bin/sh", Args: []string{"-c", script}, Dir: r.dir, Cols: 80, Rows: 24,
		Env: []string{"PATH=/usr/bin:/bin", "HOOK=" + hookBinary},
	}
}

func (r *rig) spawn(spec ptyhost.Spec) ptyhost.Pane {
	r.t.Helper()
	p, err := r.Spawn(r.ctx, spec)
	r.ok(err)
	return p
}

// sh runs a script in a new pane.
func (r *rig) sh(id, script string) ptyhost.Pane {
	r.t.Helper()
	return r.spawn(r.spec(id, script))
}

func (r *rig) eventually(what string, holds func() bool) {
	r.t.Helper()
	deadline := time.After(patience)
	for tick := time.Tick(10 * time.Millisecond); !holds(); {
		select {
		case <-tick:
		case <-deadline:
			r.t.Fatalf("still waiting until %s", what)
		}
	}
}

func (r *rig) text(pane string) string { return string(must(r.Capture(r.ctx, pane, true, false))) }

func (r *rig) shows(pane, want string) {
	r.t.Helper()
	r.eventually(fmt.Sprintf("pane %s shows %q", pane, want), func() bool {
		return bytes.Contains(must(r.Capture(r.ctx, pane, false, false)), []byte(want))
	})
}

func (r *rig) press(pane, keys string) {
	r.t.Helper()
	r.ok(r.Input(r.ctx, pane, []byte(keys)))
}

func (r *rig) pane(id string) ptyhost.Pane {
	panes := must(r.Panes(r.ctx))
	return panes[slices.IndexFunc(panes, func(p ptyhost.Pane) bool { return p.ID == id })]
}

// size returns the size of a rig's only pane.
func (r *rig) size() string {
	p := must(r.Panes(r.ctx))[0]
	return fmt.Sprintf("%dx%d", p.Cols, p.Rows)
}

func (r *rig) reaches(size string) {
	r.t.Helper()
	r.eventually("the pane is "+size, func() bool { return r.size() == size })
}

func (r *rig) write(name string, data []byte) string {
	path := filepath.Join(r.dir, name)
	r.ok(os.WriteFile(path, data, 0o700))
	return path
}

// line waits for a script to write a line to a file.
func (r *rig) line(name string) string {
	r.t.Helper()
	var data []byte
	r.eventually(name+" is written", func() bool {
		data, _ = os.ReadFile(filepath.Join(r.dir, name))
		return bytes.HasSuffix(data, []byte("\n"))
	})
	return strings.TrimSpace(string(data))
}

func (r *rig) pidIn(name string) int { return must(strconv.Atoi(r.line(name))) }

func alive(pid int) bool {
	_, err := proc.Find(pid)
	return err == nil
}

// A reader hands out the journal's entries one by one.
type reader struct {
	*ptyhost.Journal
	rig     *rig
	waiting []ptyhost.Entry
}

func (r *rig) reader() *reader {
	j := must(r.Journal(r.ctx))
	context.AfterFunc(r.ctx, func() { j.Close() })
	return &reader{Journal: j, rig: r}
}

func (j *reader) next() ptyhost.Entry {
	j.rig.t.Helper()
	if len(j.waiting) == 0 {
		var err error
		j.waiting, err = j.Next()
		j.rig.ok(err)
	}
	entry := j.waiting[0]
	j.waiting = j.waiting[1:]
	return entry
}

func (j *reader) expect(kind ptyhost.Kind, data string) ptyhost.Entry {
	j.rig.t.Helper()
	entry := j.next()
	equal(j.rig.t, "entry", fmt.Sprintf("%s %s", entry.Kind, entry.Data), fmt.Sprintf("%s %s", kind, data))
	return entry
}

// A window is a viewer with a terminal of its own.
type window struct {
	*ptyhost.Viewer
	rig      *rig
	pane     string
	screen   *screen.Screen
	received int
	replies  int // that its terminal would have sent to the program
}

func (r *rig) window(pane string) *window { return r.windowOn(must(r.View(r.ctx, pane)), pane) }

func (r *rig) windowOn(viewer *ptyhost.Viewer, pane string) *window {
	w := &window{Viewer: viewer, rig: r, pane: pane}
	w.screen = screen.New(10, 10, w)
	context.AfterFunc(r.ctx, func() { w.Close() })
	return w
}

func (w *window) Reply([]byte)  { w.replies++ }
func (w *window) Title(string)  {}
func (w *window) Status(string) {}

func (w *window) step() {
	w.rig.t.Helper()
	f, err := w.Next()
	w.rig.ok(err)
	if f.Cols > 0 {
		w.screen.Resize(f.Cols, f.Rows)
	}
	w.screen.Write(f.Data)
	w.received += len(f.Data)
}

func (w *window) shows(want string) {
	w.rig.t.Helper()
	for !bytes.Contains(w.screen.Capture(false, false), []byte(want)) {
		w.step()
	}
}

// catchesUp reads until the window equals the pane, history included.
func (w *window) catchesUp() {
	w.rig.t.Helper()
	want := must(w.rig.Capture(w.rig.ctx, w.pane, true, true))
	for !bytes.Equal(w.screen.Capture(true, true), want) {
		w.step()
	}
}
