package desktop

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"foredeck/app/api"
	"foredeck/app/testkit"
)

// asking starts an agent that wants to take the step.
func (d *desk) asking(title string, step testkit.Step) (api.Task, api.Ask) {
	d.Model.On(title, step)
	return d.Wait(d.New("--title", title, title), api.Waiting), d.Asks(1)[0]
}

func (d *desk) decidedBy(surface string, task api.Task) func() bool {
	return func() bool {
		return slices.ContainsFunc(d.Log(task), func(event api.Event) bool { return event.Kind == "decision" && event.Source == surface })
	}
}

func (d *desk) windowShows() bool { return d.findsWindow() }

func (d *desk) x() *xgb.Conn {
	at := slices.IndexFunc(d.env, func(variable string) bool { return strings.HasPrefix(variable, "DISPLAY=") })
	conn, err := xgb.NewConnDisplay(strings.TrimPrefix(d.env[at], "DISPLAY="))
	d.Check(err)
	d.t.Cleanup(conn.Close)
	return conn
}

// closeWindow does as a window manager's close button, to the window that has the keyboard.
func (d *desk) closeWindow() {
	d.focusWindow()
	x := d.x()
	atom := func(name string) xproto.Atom {
		reply, err := xproto.InternAtom(x, false, uint16(len(name)), name).Reply()
		d.Check(err)
		return reply.Atom
	}
	focus, err := xproto.GetInputFocus(x).Reply()
	d.Check(err)
	message := xproto.ClientMessageEvent{Format: 32, Window: focus.Focus, Type: atom("WM_PROTOCOLS"),
		Data: xproto.ClientMessageDataUnionData32New([]uint32{uint32(atom("WM_DELETE_WINDOW")), 0, 0, 0, 0})}
	d.Check(xproto.SendEventChecked(x, false, focus.Focus, 0, string(message.Bytes())).Check())
}

// inTray starts the app and closes its window. The tray comes late, as it may at login.
func inTray(t *testing.T) *services {
	s := withServices(newDesk(t))
	s.openWindow()
	s.startTray()
	s.Eventually("the menu follows the backend", func() bool { return s.menuItem("Nothing needs you") != 0 })
	s.closeWindow()
	s.Eventually("the window hides", func() bool { return !s.windowShows() })
	return s
}

func TestTheTrayMenuSettlesAsks(t *testing.T) {
	s := inTray(t)
	task, _ := s.asking("make", testkit.Bash("touch my_file"))
	s.chooseUntil(s.decidedBy("menu", task), "make: touch my__file", "Allow")
	s.Wait(task, api.Done)
	if !s.Exists("my_file") {
		t.Error("the command did not run")
	}

	task, _ = s.asking("choose", testkit.AskUser(testkit.Question("Which?", false, "SQLite", "Postgres")))
	s.chooseUntil(s.decidedBy("menu", task), "choose: Which?", "Postgres")
	s.Wait(task, api.Done)
	if log := s.Must("log", task.ID); !strings.Contains(log, "Postgres") {
		t.Errorf("the answer is not on the timeline:\n%s", log)
	}
	s.chooseUntil(s.windowShows, "choose")

	s.Model.On("think", testkit.Step{Text: "Hm.", Gate: "thought"})
	task = s.New("think")
	s.Eventually("the machine is kept awake", func() bool { return read(s, &s.inhibited) })
	s.Must("config", "set", api.StayAwake, "false")
	s.Eventually("it may sleep again", func() bool { return !read(s, &s.inhibited) })

	s.chooseUntil(func() bool {
		var owner string
		return s.bus.BusObject().Call("org.freedesktop.DBus.GetNameOwner", 0, read(s, &s.item)).Store(&owner) != nil
	}, "Quit (agents keep running)")
	s.Model.Open("thought")
	s.Wait(task, api.Done)
}

func TestANotificationSettlesAnAsk(t *testing.T) {
	s := inTray(t)
	task, _ := s.asking("write", testkit.Bash("echo '<b>' > made"))
	request := s.note("echo '&lt;b&gt;' &gt; made")
	s.Check(s.bus.Emit(notifierPath, notifier+".NotificationClosed", request.number, uint32(2)))

	s.set(&s.locked, true)
	s.Eventually("a locked screen refuses", func() bool {
		s.press(request, "Allow")
		_, refused := s.lookForNote("the screen is locked")
		return refused
	})
	s.Asks(1)
	s.set(&s.locked, false)
	s.Eventually("Allow is taken", func() bool {
		s.press(request, "Allow")
		return s.decidedBy("notification", task)()
	})
	s.Eventually("the command runs", func() bool { return s.Exists("made") })
	s.Eventually("it is withdrawn", func() bool { return s.note(request.body).closed })
}

func TestNotificationsWaitUntilTheWindowIsAway(t *testing.T) {
	s := inTray(t)
	s.Wait(s.New("--title", "first", "hello"), api.Done)
	s.press(s.note("first · Finished"), "default")
	s.focusWindow()

	s.asking("second", testkit.Bash("touch made"))
	s.Eventually("the menu has the ask", func() bool { return s.menuItem("second: touch made") != 0 })
	s.xdotool("key", "ctrl+alt+super+f")
	s.Eventually("the shortcut hides the window", func() bool { return !s.windowShows() })
	if _, notified := s.lookForNote("second"); notified {
		t.Error("an active window must need no notification")
	}
}

func TestAShortcutShowsAnAskAndThenSettlesIt(t *testing.T) {
	s := inTray(t)
	s.Refused(1, "ctrl or cmd", "config", "set", api.ShortcutAllow, "y")
	task, ask := s.asking("make", testkit.Bash("touch made"))
	s.Eventually("the menu has the ask", func() bool { return s.menuItem("make: touch made") != 0 })

	client, err := s.Client()
	s.Check(err)
	screen, err := client.Watch(t.Context())
	s.Check(err)
	defer screen.Close()
	s.Must("config", "set", api.ShortcutAllow, "ctrl+alt+u")
	s.pressUntil("ctrl+alt+u", "the window comes forward", s.windowShows)
	for {
		update, err := screen.Next(t.Context())
		if s.Check(err); update.Show != nil && update.Show.Ask == ask.ID {
			break
		}
	}

	s.Check(screen.Look(t.Context(), api.Presence{Ask: ask.ID}))
	s.pressUntil("ctrl+alt+u", "the ask is allowed", s.decidedBy("shortcut", task))
	s.Eventually("the command runs", func() bool { return s.Exists("made") })
}

func TestWithoutATrayClosingQuitsAndTheDoctorKnowsWhatIsMissing(t *testing.T) {
	d := newDesk(t)
	x := d.x()
	const keyY = 29
	d.Check(xproto.GrabKeyChecked(x, false, xproto.Setup(x).DefaultScreen(x).Root,
		xproto.ModMaskControl|xproto.ModMask1|xproto.ModMask4, keyY, xproto.GrabModeAsync, xproto.GrabModeAsync).Check())
	d.Must("config", "set", api.ShortcutDeny, "ctrl+alt+cmd+t")
	d.Must("config", "set", api.StartAtLogin, "true")
	d.openWindow()
	client, err := d.Client()
	d.Check(err)
	doctorSays := func(want ...string) {
		t.Helper()
		d.Eventually("the doctor says "+strings.Join(want, "; "), func() bool {
			checks, err := client.Doctor(t.Context())
			d.Check(err)
			checks = slices.DeleteFunc(checks, func(check api.Check) bool { return check.Name != "Desktop" })
			return slices.EqualFunc(checks, want, func(check api.Check, text string) bool { return strings.HasPrefix(check.Detail, text) })
		})
	}
	doctorSays("notify: a notification service is unavailable", "shortcut.allow: another program", "shortcut.deny: shortcut.new_task has")

	entries, _ := filepath.Glob(filepath.Join(d.Home, ".config", "autostart", "*.desktop"))
	if len(entries) != 1 {
		t.Fatalf("autostart entries: %q", entries)
	}
	d.Must("config", "set", api.StartAtLogin, "false")
	d.Must("config", "set", api.ShortcutAllow, "none")
	d.Must("config", "set", api.ShortcutDeny, "")
	doctorSays("notify")
	if _, err := os.Stat(entries[0]); err == nil {
		t.Error("the autostart entry is still there")
	}

	d.closeWindow()
	doctorSays()
}

func TestTheSelfTestPasses(t *testing.T) {
	s := withServices(newDesk(t))
	app := s.app()
	app.Args = append(app.Args, "--self-test")
	out, err := app.Output()
	if t.Log(string(out)); err != nil || strings.Count(string(out), "ok  ") != 7 {
		t.Errorf("every check must pass: %v", err)
	}

	s.Check(os.Rename(filepath.Join(s.Bin, "foredeck"), filepath.Join(s.Root, "foredeck")))
	defer func() { s.Check(os.Rename(filepath.Join(s.Root, "foredeck"), filepath.Join(s.Bin, "foredeck"))) }()
	app = s.app()
	app.Args = append(app.Args, "--self-test")
	if out, err := app.Output(); err == nil || !strings.Contains(string(out), "FAILED   the page") {
		t.Errorf("without a backend: %v: %s", err, out)
	}
}
