package ptyhost_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/creack/pty"

	"foredeck/ptyhost"
	"foredeck/ptyhost/screen"
	"foredeck/ptyhost/tty"
)

// A console is the user's own terminal: a PTY with a screen on the far side.
type console struct {
	rig           *rig
	keyboard, tty *os.File

	mu     sync.Mutex // holding it stalls the terminal
	screen *screen.Screen
}

func (r *rig) console(cols, rows int) *console {
	keyboard, terminal, err := pty.Open()
	r.ok(err)
	r.ok(tty.Resize(int(terminal.Fd()), cols, rows))
	c := &console{rig: r, keyboard: keyboard, tty: terminal, screen: screen.New(cols, rows, nil)}
	r.t.Cleanup(func() {
		terminal.Close()
		keyboard.Close()
	})
	go func() {
		for buffer := make([]byte, 4096); ; {
			n, err := keyboard.Read(buffer)
			if err != nil {
				return
			}
			c.mu.Lock()
			c.screen.Write(buffer[:n])
			c.mu.Unlock()
		}
	}()
	return c
}

func (c *console) attach(pane string) *ptyhost.Attachment {
	a, err := c.rig.Attach(c.rig.ctx, pane, c.tty)
	c.rig.ok(err)
	return a
}

func (c *console) press(keys string) { must(c.keyboard.WriteString(keys)) }

func (c *console) eventually(what string, holds func(*screen.Screen) bool) {
	c.rig.t.Helper()
	c.rig.eventually(what, func() bool {
		c.mu.Lock()
		defer c.mu.Unlock()
		return holds(c.screen)
	})
}

func (c *console) shows(want string) {
	c.rig.t.Helper()
	c.eventually("the console shows "+want, func(s *screen.Screen) bool { return bytes.Contains(s.Capture(false, false), []byte(want)) })
}

func TestAttachLeavesTheTerminalAsItWasHoweverItEnds(t *testing.T) {
	t.Parallel()
	for name, ending := range map[string]struct {
		do   func(*rig, *console, *ptyhost.Attachment)
		want error
	}{
		"Ctrl-]":             {func(_ *rig, c *console, _ *ptyhost.Attachment) { c.press("\x1d") }, ptyhost.ErrDetached},
		"Ctrl-] as in kitty": {func(_ *rig, c *console, _ *ptyhost.Attachment) { c.press("\x1b[93;5u") }, ptyhost.ErrDetached},
		"close":              {func(_ *rig, _ *console, a *ptyhost.Attachment) { a.Close() }, ptyhost.ErrDetached},
		"exit":               {func(_ *rig, c *console, _ *ptyhost.Attachment) { c.press("\x04") }, ptyhost.ErrExited},
		"host killed":        {func(r *rig, _ *console, _ *ptyhost.Attachment) { r.ok(syscall.Kill(r.pid, syscall.SIGKILL)) }, ptyhost.ErrHostGone},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			c := r.console(80, 24)
			must(c.tty.WriteString(strings.Repeat("my own work\n", 40) + "$ attach"))
			c.shows("$ attach")
			c.mu.Lock()
			before, modes, cursor := c.screen.Capture(true, true), c.screen.Modes(), c.screen.Cursor()
			c.mu.Unlock()
			settings := must(tty.Settings(int(c.tty.Fd())))

			r.sh("a", `echo ready; read _; printf '\033[?1049h\033[?1049l\033c\033[3J\033[?1003h\033[?1004h\033[>5u\033[31m'; seq 100; exec cat`)
			a := c.attach("a")
			c.shows("ready")
			c.press("\r")
			c.shows("100")
			c.eventually("the modes arrive", func(s *screen.Screen) bool {
				return s.Modes() == screen.Modes{Mouse: screen.MouseMoves, Focus: true, KeyFlags: 5, Alternate: true}
			})
			ending.do(r, c, a)
			r.fails(a.Wait(), ending.want)
			equal(t, "settings", must(tty.Settings(int(c.tty.Fd()))), settings)
			c.eventually("the user's screen is back", func(s *screen.Screen) bool {
				return bytes.Equal(s.Capture(true, true), before) && s.Modes() == modes && s.Cursor() == cursor
			})
			r.eventually("the host is settled", func() bool { return alive(r.pid) == (name != "host killed") })
		})
	}
}

func TestASmallTerminalIsCroppedUntilItTypes(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.sh("a", `seq 10; printf '%060d\n' 0; while read _; do printf '\033[32msize\033[m %s\n' "$(stty size)"; done`)
	c := r.console(20, 5)
	a := c.attach("a")
	c.eventually("the crop shows", func(s *screen.Screen) bool {
		return string(s.Capture(false, false)) == "8\n9\n10\n"+strings.Repeat("0", 20)+"\n"
	})
	equal(t, "after looking", r.size(), "80x24")

	for _, keys := range []string{"\r", "世界\r", "abc\x7f\r"} {
		c.press(keys)
	}
	r.shows("a", "ab\n")
	r.eventually("all are answered", func() bool { return strings.Count(r.text("a"), "size 5 20") == 3 })
	want := must(r.Capture(r.ctx, "a", false, true))
	c.eventually("it equals the pane", func(s *screen.Screen) bool { return bytes.Equal(s.Capture(false, true), want) })
	r.ok(a.Offer(30, 6))
	r.reaches("30x6")
	a.Close()
	equal(t, "after leaving", r.size(), "80x24")
}

func TestAStalledTerminalStallsNothingAndCanStillDetach(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.sh("a", `echo ready; read _; seq -f '%070g' 100000; echo finished; exec cat`)
	c := r.console(80, 24)
	a := c.attach("a")
	c.shows("ready")
	c.mu.Lock()
	c.press("\r")
	r.shows("a", "finished")
	c.press("\x1d")
	r.fails(a.Wait(), ptyhost.ErrDetached)
	c.mu.Unlock()
	c.eventually("it is back on the user's screen", func(s *screen.Screen) bool { return !s.Modes().Alternate })
}

func TestAttachSaysWhyItCannot(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.sh("a", "tty >own; exec cat")
	_, err := r.Attach(r.ctx, "nobody", r.console(80, 24).tty)
	r.fails(err, ptyhost.ErrNoPane)

	file := must(os.Open(r.write("file", nil)))
	defer file.Close()
	_, err = r.Attach(r.ctx, "a", file)
	r.failsSaying(err, "not a terminal")

	own := must(os.OpenFile(r.line("own"), os.O_RDWR|syscall.O_NOCTTY, 0))
	defer own.Close()
	_, err = r.Attach(r.ctx, "a", own)
	r.failsSaying(err, "itself")
}

func TestAnAttachedTerminalHearsOnlyNewBells(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.sh("a", `printf '\007ready\n'; read _; printf '\033]0;title\007quiet\n'; read _; printf '\007'; read _; echo after; exec cat`)
	r.shows("a", "ready")
	c := r.console(80, 24)
	defer c.attach("a").Close()
	c.shows("ready")
	c.press("\r")
	c.shows("quiet")
	c.eventually("no bell has rung", func(s *screen.Screen) bool { return s.Bells() == 0 })
	c.press("\r\r")
	c.shows("after")
	c.eventually("one bell has rung", func(s *screen.Screen) bool { return s.Bells() == 1 })
}

func TestAPasteOnAnAttachedTerminalArrivesWholeOrNotAtAll(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	const start, end = "\x1b[200~", "\x1b[201~"
	half := strings.Repeat("\x1d345678\r", 5<<20/16)
	paste := start + half + half + end
	r.sh("a", fmt.Sprintf(`stty raw -echo; echo ready; head -c %d >pasted; echo received; exec cat`, len(paste)))
	c := r.console(80, 24)
	defer c.attach("a").Close()
	c.shows("ready")
	c.press(start + strings.Repeat("x", ptyhost.MaxInput+1<<20) + end)
	c.eventually("the bell refuses it", func(s *screen.Screen) bool { return s.Bells() == 1 })

	c.press(start + half)
	r.ok(r.Upgrade(r.ctx, hostBinary))
	c.press(half + end)
	c.shows("received")
	equal(t, "same bytes", string(must(os.ReadFile(filepath.Join(r.dir, "pasted")))) == paste, true)
}

func TestATerminalThatItsShellTakesBackIsLetGo(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.sh("a", "echo ready; exec cat")
	for _, wake := range []func(*console){
		func(c *console) { c.press("for the shell\r") },
		func(*console) { r.press("a", "output\r") },
	} {
		c := r.console(80, 24)
		shells := must(tty.Settings(int(c.tty.Fd())))
		a := c.attach("a")
		c.shows("ready")
		r.ok(tty.Apply(int(c.tty.Fd()), shells))
		wake(c)
		r.fails(a.Wait(), ptyhost.ErrDetached)
	}
	r.shows("a", "output\noutput")
	equal(t, "the pane", r.text("a"), "ready\noutput\noutput\n")
}
