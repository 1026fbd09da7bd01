package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"foredeck/app/api"
	"foredeck/app/testkit"
)

// A tmux is the user's terminal: one pane of a private tmux server, running one foredeck command.
type tmux struct {
	t        *testing.T
	w        *testkit.Session
	dir      string
	settings string // of its tty, before the command
}

// The script notes the command's process and exit status, then echoes its input visibly.
const tmuxScript = `echo 'before the command'; stty -g > settings
sh -c 'echo $$ > pid; exec "$@"' - "$@"
echo "exit status $?"; exec cat -v
`

func inTmux(t *testing.T, w *testkit.Session, cols, rows int, args ...string) *tmux {
	t.Helper()
	dir, err := os.MkdirTemp(w.Root, "tmux")
	w.Check(err)
	x := &tmux{t: t, w: w, dir: dir}
	w.Check(testkit.WriteFile(filepath.Join(dir, "run"), tmuxScript))
	x.do(append([]string{"new-session", "-d", "-c", dir, "-x", strconv.Itoa(cols), "-y", strconv.Itoa(rows), "/bin/sh", "run", filepath.Join(w.Bin, "foredeck")}, args...)...)
	t.Cleanup(func() {
		if t.Failed() {
			t.Log("tmux shows:\n" + x.screen())
		}
		x.do("kill-server")
	})
	w.Eventually("the command starts", func() bool { return x.read("pid") != "" })
	x.settings = x.read("settings")
	return x
}

func (x *tmux) do(args ...string) string {
	x.t.Helper()
	cmd := exec.Command("tmux", append([]string{"-u", "-S", filepath.Join(x.dir, "socket"), "-f", "/dev/null"}, args...)...)
	cmd.Env = x.w.Env
	out, err := cmd.CombinedOutput()
	if err != nil {
		x.t.Fatalf("tmux %q: %v: %s", args, err, out)
	}
	return string(out)
}

func (x *tmux) read(name string) string {
	data, _ := os.ReadFile(filepath.Join(x.dir, name)) // empty until it is written
	return strings.TrimSpace(string(data))
}

func (x *tmux) screen() string { return x.do("capture-pane", "-p", "-J") }

func (x *tmux) format(format string) string {
	return strings.TrimSpace(x.do("display-message", "-p", format))
}

func (x *tmux) shows(texts ...string) {
	x.t.Helper()
	x.w.Eventually(fmt.Sprintf("tmux shows %q", texts), func() bool {
		screen := x.screen()
		return !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(screen, text) })
	})
}

func (x *tmux) hides(text string) {
	x.t.Helper()
	x.w.Eventually("tmux no longer shows "+text, func() bool { return !strings.Contains(x.screen(), text) })
}

// press sends keys by their tmux names.
func (x *tmux) press(keys ...string) { x.do(append([]string{"send-keys"}, keys...)...) }

// send sends bytes as they are.
func (x *tmux) send(bytes string) {
	x.press(append([]string{"-H"}, strings.Fields(fmt.Sprintf("% x", bytes))...)...)
}

func (x *tmux) paste(text string) {
	file := filepath.Join(x.dir, "paste")
	x.w.Check(testkit.WriteFile(file, text))
	x.do("load-buffer", file, ";", "paste-buffer", "-p", "-r")
}

func (x *tmux) resize(cols, rows int) {
	x.do("resize-window", "-x", strconv.Itoa(cols), "-y", strconv.Itoa(rows))
}

func (x *tmux) signal(signal syscall.Signal) {
	pid, err := strconv.Atoi(x.read("pid"))
	x.w.Check(err)
	x.w.Check(syscall.Kill(pid, signal))
}

func (x *tmux) stty(args ...string) string {
	tty, err := os.OpenFile(x.format("#{pane_tty}"), os.O_RDONLY|syscall.O_NOCTTY, 0)
	x.w.Check(err)
	defer tty.Close()
	stty := exec.Command("stty", args...)
	stty.Stdin = tty
	out, err := stty.Output()
	x.w.Check(err)
	return strings.TrimSpace(string(out))
}

// restored waits until the terminal is as it was before the command: screen, modes and line settings.
func (x *tmux) restored() {
	x.t.Helper()
	x.w.Eventually("the terminal's modes are restored", func() bool {
		return x.format("#{alternate_on}#{mouse_any_flag}#{mouse_sgr_flag}#{keypad_cursor_flag}#{keypad_flag} #{cursor_flag}#{wrap_flag} #{pane_current_command}") == "00000 11 cat"
	})
	x.w.Eventually("the line settings are restored", func() bool { return x.stty("-g") == x.settings })
	x.paste("pasted afterwards\n")
	x.shows("before the command", "pasted afterwards\npasted afterwards")
	if screen := x.screen(); strings.Contains(screen, "^[") {
		x.t.Errorf("the terminal still sends escape sequences:\n%s", screen)
	}
}

// startProgram starts a task whose program turns on these modes, and then shows each byte that it reads.
func startProgram(w *testkit.Session, title, modes string) api.Task {
	task := w.New("--shell", "--title", title, "--", "sh", "-c", `stty raw -echo; printf "$0"'program is ready\r\n'; exec cat -v`, modes)
	w.Sees(task, "program is ready")
	return task
}

// everyMode is what a full-screen program may turn on.
const everyMode = `\033[?1049h\033[?1h\033=\033[?1003h\033[?1006h\033[?2004h\033[?25l`

// startSizeReporter starts a task of 120x40 that prints its rows and columns whenever they change.
func startSizeReporter(w *testkit.Session) api.Task {
	task := w.New("--shell", "--title", "sizes", "--", "sh", "-c", `say() { printf '\033[2J\033[Hsize %s.\n' "$(stty size)"; }; trap say WINCH; say; while :; do read -r line; done`)
	w.Sees(task, "size 40 120.")
	return task
}
