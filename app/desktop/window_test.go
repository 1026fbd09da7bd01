//go:build linux

package desktop

import (
	"bufio"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"foredeck/app/api"
	"foredeck/app/testkit"
)

// desk is a world with an X display of its own.
type desk struct {
	*testkit.Session
	t   *testing.T
	env []string
}

func newDesk(t *testing.T) *desk {
	d := &desk{Session: testkit.NewWorld(t), t: t}
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x860x24")
	output, err := server.StdoutPipe()
	d.Check(err)
	d.start(server)
	number, err := bufio.NewReader(output).ReadString('\n')
	d.Check(err)
	d.env = slices.Concat(d.Env, []string{"DISPLAY=:" + strings.TrimSpace(number), "NO_AT_BRIDGE=1", "DBUS_SESSION_BUS_ADDRESS=unix:path=" + d.Root + "/no-bus"})
	return d
}

// start runs a program until it is stopped or the test ends.
func (d *desk) start(cmd *exec.Cmd) (stop func()) {
	d.Check(cmd.Start())
	stop = func() {
		_ = cmd.Process.Signal(syscall.SIGTERM) // it may have been stopped already
		_ = cmd.Wait()
	}
	d.t.Cleanup(stop)
	return stop
}

func (d *desk) app() *exec.Cmd {
	cmd := exec.Command(filepath.Join(d.Bin, "foredeck-desktop"))
	cmd.Env = d.env
	return cmd
}

// openWindow starts the app. Without a window manager, the keyboard follows the pointer.
func (d *desk) openWindow() (quit func()) {
	app := d.app()
	app.Stderr = d.t.Output()
	quit = d.start(app)
	d.focusWindow()
	d.xdotool("mousemove", "700", "500")
	return quit
}

// findsWindow also fails when some window vanishes during the search, so it is only for waiting on.
func (d *desk) findsWindow(then ...string) bool {
	search := exec.Command("xdotool", append([]string{"search", "--onlyvisible", "--name", "^Foredeck$"}, then...)...)
	search.Env = d.env
	return search.Run() == nil
}

func (d *desk) focusWindow() {
	d.Eventually("the window has the keyboard", func() bool { return d.findsWindow("windowfocus", "--sync", "%1") })
}

func (d *desk) xdotool(args ...string) {
	d.t.Helper()
	ctx, cancel := context.WithTimeout(d.t.Context(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "xdotool", args...)
	cmd.Env = d.env
	if out, err := cmd.CombinedOutput(); err != nil {
		d.t.Fatalf("xdotool %q: %v: %s", args, err, out)
	}
}

func (d *desk) fontSize() string {
	return strings.TrimSpace(d.Must("config", "get", "terminal.font_size"))
}

// pressUntil repeats a harmless key until it has its effect, since nothing says when the page is ready for it.
func (d *desk) pressUntil(key, what string, holds func() bool) {
	d.t.Helper()
	d.Eventually(what, func() bool {
		d.xdotool("key", key)
		return holds()
	})
}

func TestTheWindowCarriesKeysToAPaneAndItsOutputBack(t *testing.T) {
	d := newDesk(t)
	d.Must("project", "add")
	d.Must("config", "set", "terminal.font_size", "20")
	d.Must("shutdown")
	quit := d.openWindow()
	d.Eventually("the window has started a backend", func() bool {
		_, err := d.Run("status")
		return err == nil
	})
	d.pressUntil("ctrl+shift+0", "the page takes commands", func() bool { return d.fontSize() == "13" })

	d.xdotool("key", "ctrl+shift+s")
	d.Eventually("a shell starts", func() bool { return len(d.Tasks()) > 0 })
	shell := d.Tasks()[0]
	d.pressUntil("numbersign", "keys reach the shell", func() bool { return strings.Contains(d.Must("screen", shell.ID), "#") })
	d.xdotool("key", "ctrl+u", "type", "echo out-$((6*7))\n")
	d.Sees(shell, "out-42")

	// Only the window's own terminal can give the output back: select its word, copy it, paste it.
	d.Must("keys", shell.ID, "yes $(printf 'back%s_' $(seq 9))$((6*7)) | head -99; cat > pasted\r")
	d.Eventually("the output is copied out of the window", func() bool {
		d.xdotool("mousemove", "400", "300", "click", "--repeat", "2", "1", "key", "ctrl+shift+c", "ctrl+shift+v", "Return")
		pasted, _ := os.ReadFile(filepath.Join(d.Project, "pasted"))
		return strings.Contains(string(pasted), "back9_42")
	})
	if tasks := d.Tasks(); len(tasks) != 1 {
		t.Errorf("one shortcut started %d shells", len(tasks))
	}

	backend := d.Status().PID
	if out, err := d.app().CombinedOutput(); err != nil {
		t.Errorf("a second launch must give way to the first: %v: %s", err, out)
	}
	d.Kill(backend)
	d.pressUntil("at", "the window has restarted the backend and reconnected", func() bool {
		_, err := d.Run("status")
		return err == nil && strings.Contains(d.Must("screen", shell.ID), "@")
	})

	backend = d.Status().PID
	quit()
	if now := d.Show(shell); d.Status().PID != backend || now.PID != shell.PID || now.State != api.Idle {
		t.Errorf("quitting disturbed the backend or the shell: %+v", now)
	}
	d.openWindow()
	d.pressUntil("percent", "the tab is back", func() bool { return strings.Contains(d.Must("screen", shell.ID), "%%") })
}

func TestWithoutADisplayItPointsToTheBrowser(t *testing.T) {
	t.Setenv("DISPLAY", "")
	t.Setenv("WAYLAND_DISPLAY", "")
	if err := Run(nil); !errors.Is(err, errNoDisplay) {
		t.Errorf("got %v", err)
	}
}
