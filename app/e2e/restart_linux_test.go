package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"

	"golang.org/x/sys/unix"

	"foredeck/app/api"
	"foredeck/app/testkit"
)

func TestFullDiskShowsNoStaleStateAndLosesNothing(t *testing.T) {
	w := testkit.NewWorld(t)
	task, ask := asking(w, testkit.Bash("touch first"), testkit.Bash("touch second"))
	filler, backend := w.New("--shell", "--", "sleep", "600"), w.Status().PID
	limitFiles := func(size uint64) {
		w.Check(unix.Prlimit(backend, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil))
	}
	limitFiles(1)
	w.Must("allow", ask.ID) // the agent has the answer, so it is no failure
	w.Wait(task, api.Unknown)
	w.Asks(0)
	for _, command := range [][]string{{"allow", ask.ID}, {"new", "--shell"}, {"doctor"}, {"end", filler.ID}} {
		w.Refused(1, "the data folder cannot be written", command...)
	}
	expect(t, "an ended task runs", testkit.Alive(filler.PID), false)

	limitFiles(unix.RLIM_INFINITY)
	w.Wait(task, api.Waiting)
	w.Must("allow", w.Asks(1)[0].ID)
	w.Wait(task, api.Done)
	expect(t, "files", [2]bool{w.Exists("first"), w.Exists("second")}, [2]bool{true, true})
	expect(t, "decisions", logged(w, task, "decision", ""), 2)
}

// The newer client is this one with a later stamp, an edit that macOS would refuse to run.
func TestNewerClientsReplaceTheBackend(t *testing.T) {
	w := testkit.NewWorld(t)
	task, ask := asking(w, testkit.Bash("touch made.txt"))
	before, path := w.Status(), filepath.Join(w.Bin, "foredeck")
	stamp := func(built int64) []byte { return strconv.AppendInt(nil, built, 10) }
	binary, err := os.ReadFile(path)
	w.Check(err)
	w.Check(os.Remove(path))
	w.Check(os.WriteFile(path, bytes.ReplaceAll(binary, stamp(before.Built), stamp(before.Built+1)), 0o700))

	var clients sync.WaitGroup
	for range 6 {
		clients.Go(func() {
			if _, err := w.Run("ls"); err != nil {
				t.Error(err)
			}
		})
	}
	clients.Wait()
	expect(t, "the backend's stamp", w.Status().Built, before.Built+1)
	expect(t, "agent process", w.Show(task).PID, task.PID)
	w.Must("allow", ask.ID)
	w.Wait(task, api.Done)
}
