package testkit

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"foredeck/app/api"
)

// patience is generous, so that a loaded machine is slow and not wrong.
const patience = 60 * time.Second

// Session is a world in the hands of one test. Its methods fail the test on any error.
type Session struct {
	*World
	t testing.TB
}

// NewWorld makes a world that lasts as long as the test.
func NewWorld(t testing.TB) *Session {
	t.Helper()
	world, err := Create()
	if err != nil {
		t.Fatal(err)
	}
	s := &Session{world, t}
	t.Cleanup(func() {
		if t.Failed() {
			s.describe()
		}
		if err := world.Close(); err != nil {
			t.Error(err)
		}
	})
	return s
}

func (s *Session) describe() {
	var tasks []api.Task
	_ = s.JSON(&tasks, "ls") // whatever can still be told
	for _, task := range tasks {
		for _, command := range []string{"show", "log", "screen"} {
			out, _ := s.Run(command, task.ID)
			s.t.Log(out)
		}
	}
	for _, name := range []string{"backend.log", "host.log"} {
		log, _ := os.ReadFile(filepath.Join(s.Data, "logs", name))
		s.t.Logf("%s:\n%s", name, log)
	}
}

// Check fails the test on an error.
func (s *Session) Check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// Must runs the CLI and returns its output.
func (s *Session) Must(args ...string) string {
	s.t.Helper()
	out, err := s.Run(args...)
	s.Check(err)
	return out
}

// Refused runs the CLI, and expects this exit status with this text on standard error.
func (s *Session) Refused(status int, text string, args ...string) {
	s.t.Helper()
	_, err := s.Run(args...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != status || !strings.Contains(string(exit.Stderr), text) {
		s.t.Fatalf("foredeck %q: want status %d and %q, got: %v", args, status, text, err)
	}
}

func decoded[T any](s *Session, args ...string) (value T) {
	s.t.Helper()
	s.Check(s.JSON(&value, args...))
	return value
}

// New runs `foredeck new`.
func (s *Session) New(args ...string) api.Task {
	s.t.Helper()
	return decoded[api.Task](s, append([]string{"new"}, args...)...)
}

// Wait waits for one of the states, which are joined by commas.
func (s *Session) Wait(task api.Task, states api.State) api.Task {
	s.t.Helper()
	return decoded[api.Task](s, "wait", task.ID, "--state", string(states), "--timeout", patience.String())
}

func (s *Session) Show(task api.Task) api.Task {
	s.t.Helper()
	return decoded[api.Task](s, "show", task.ID)
}

func (s *Session) Tasks() []api.Task {
	s.t.Helper()
	return decoded[[]api.Task](s, "ls")
}

func (s *Session) Log(task api.Task) []api.Event {
	s.t.Helper()
	return decoded[[]api.Event](s, "log", task.ID)
}

func (s *Session) Status() api.Status {
	s.t.Helper()
	return decoded[api.Status](s, "status")
}

// Asks waits until exactly so many asks are pending.
func (s *Session) Asks(count int) (asks []api.Ask) {
	s.t.Helper()
	s.Eventually("that many asks are pending", func() bool {
		asks = decoded[[]api.Ask](s, "asks")
		return len(asks) == count
	})
	return asks
}

// Sees waits until the task's screen or history shows the text, and returns all of it.
func (s *Session) Sees(task api.Task, text string) (screen string) {
	s.t.Helper()
	s.Eventually("the screen shows "+text, func() bool {
		screen = s.Must("screen", task.ID, "--history")
		return strings.Contains(screen, text)
	})
	return screen
}

// Hears waits until the model has been sent the text.
func (s *Session) Hears(text string) {
	s.t.Helper()
	s.Eventually("the model hears "+text, func() bool { return s.Model.HasHeard(text) })
}

// Exists reports whether the project has this file.
func (s *Session) Exists(name string) bool {
	_, err := os.Stat(filepath.Join(s.Project, name))
	return err == nil
}

// Kill ends one of the world's processes without warning, and waits until it has stopped running.
func (s *Session) Kill(pid int) {
	s.t.Helper()
	if pid <= 1 {
		s.t.Fatalf("%d is not a process of this world", pid)
	}
	s.Check(syscall.Kill(pid, syscall.SIGKILL))
	s.Eventually("the process is gone", func() bool { return !Alive(pid) })
}

// Alive reports whether a process runs. A zombie does not.
func Alive(pid int) bool {
	state, err := exec.Command("ps", "-o", "stat=", "-p", strconv.Itoa(pid)).Output()
	return err == nil && !strings.HasPrefix(strings.TrimSpace(string(state)), "Z")
}

// Eventually waits for a condition.
func (s *Session) Eventually(what string, holds func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("gave up waiting until %s", what)
		}
	}
}
