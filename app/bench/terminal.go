package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/creack/pty"

	"foredeck/ptyhost/corpus"
	"foredeck/ptyhost/screen"
)

// terminal plays the user's terminal for an attaching client.
type terminal struct {
	*run
	pid     int
	started time.Time
	master  *os.File
	close   func() error

	mu      sync.Mutex
	screen  *screen.Screen
	readAt  time.Time
	awaited string
	shown   chan time.Time
}

// onPTY starts a program on a new PTY, which lasts until stop or the end of the suite.
func (r *run) onPTY(cmd *exec.Cmd) (master *os.File, stop func() error) {
	cmd.Env = append(slices.Clip(cmd.Env), "TERM=xterm-256color")
	master = must(pty.StartWithSize(cmd, &pty.Winsize{Cols: corpus.Cols, Rows: corpus.Rows}))
	stop = sync.OnceValue(func() error {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait() // reports the signal
		return master.Close()
	})
	r.cleanup(stop)
	return master, stop
}

// attach returns once the terminal shows the mark that the pane has before its cursor.
func (r *run) attach(cmd *exec.Cmd, mark string) (t *terminal, taken time.Duration) {
	t = &terminal{run: r, started: time.Now(), shown: make(chan time.Time, 1)}
	t.screen = screen.New(corpus.Cols, corpus.Rows, t)
	t.master, t.close = r.onPTY(cmd)
	t.pid = cmd.Process.Pid
	go t.read()
	return t, t.shows(mark).Sub(t.started)
}

func (t *terminal) read() {
	for buffer := make([]byte, pieceSize); ; {
		n, err := t.master.Read(buffer)
		if err != nil {
			return
		}
		t.mu.Lock()
		t.readAt = time.Now()
		t.screen.Write(buffer[:n])
		t.look()
		t.mu.Unlock()
	}
}

func (t *terminal) look() {
	if t.awaited != "" && strings.Contains(t.screen.Row(t.screen.Cursor().Y), t.awaited) {
		t.awaited = ""
		t.shown <- t.readAt
	}
}

// shows waits until the cursor's row holds the text, and returns when its bytes arrived.
func (t *terminal) shows(text string) time.Time {
	t.mu.Lock()
	t.awaited = text
	t.look()
	t.mu.Unlock()
	return await(t.run, fmt.Sprintf("the terminal shows %q", text), t.shown)
}

func (t *terminal) Reply(answer []byte) { _, _ = t.master.Write(answer) }
func (*terminal) Title(string)          {}
func (*terminal) Status(string)         {}

// drain opens a bare PTY whose output is read and thrown away: the limit for any multiplexer.
func (s *stage) drain(env []string) pane {
	cmd := exec.Command(s.command[0], s.command[1:]...)
	cmd.Env = env
	master, _ := s.onPTY(cmd)
	go func() {
		// The query may come in two reads, so each follows the end of the last.
		const kept = len(statusQuery)
		for buffer := make([]byte, kept+pieceSize); ; {
			n, err := master.Read(buffer[kept:])
			if err != nil {
				return
			}
			if copy(buffer, buffer[n:n+kept]); bytes.HasPrefix(buffer, []byte(statusQuery)) {
				_, _ = master.WriteString(statusAnswer)
			}
		}
	}()
	return s.admit("drain")
}
