package desktop

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/wailsapp/wails/v2/pkg/runtime"

	"foredeck/app/api"
	"foredeck/app/home"
	"foredeck/app/launch"
	"foredeck/deck/hid/usb"
	"foredeck/native"
	"foredeck/native/chord"
)

// SelfTest opens the app on a scratch data folder, makes every native call, and prints how each went.
// What the desktop does not offer or permit is skipped, and is no failure.
func SelfTest(icon []byte) error {
	scratch, err := os.MkdirTemp("", "foredeck-self-test-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if err := os.Setenv(home.Variable, scratch); err != nil {
		return err
	}
	client, dir, err := launch.Dial("window")
	if err != nil {
		return err
	}
	err = run(icon, func(ctx context.Context, s *shell) error { return s.test(ctx, os.Stdout) })
	if stopErr := launch.Stop(context.Background(), client, dir, true); !errors.Is(stopErr, api.ErrNoBackend) {
		err = errors.Join(err, stopErr)
	}
	return err
}

func (s *shell) test(ctx context.Context, out io.Writer) error {
	failures := 0
	check := func(name string, run func(context.Context) error) {
		ctx, cancel := context.WithTimeout(ctx, time.Minute)
		defer cancel()
		switch err := run(ctx); {
		case err == nil:
			fmt.Fprintf(out, "ok       %s\n", name)
		case errors.Is(err, native.ErrUnavailable):
			fmt.Fprintf(out, "skipped  %s: %v\n", name, err)
		default:
			fmt.Fprintf(out, "FAILED   %s: %v\n", name, err)
			failures++
		}
	}
	check("the page reaches the backend", s.testPage)
	check("menu bar and badge", s.testMenu)
	check("notifications", func(context.Context) error {
		defer s.desktop.Withdraw("test")
		return s.desktop.Notify(native.Notice{ID: "test", Title: "Foredeck", Body: "This is its self-test.", Buttons: []native.Button{"OK"}})
	})
	check("global shortcuts", func(context.Context) error {
		unusual, _ := chord.Parse("ctrl+alt+shift+cmd+9")
		defer s.desktop.Bind(nil)
		return errors.Join(s.desktop.Bind([]chord.Chord{unusual})...)
	})
	check("staying awake", func(context.Context) error { return errors.Join(s.desktop.StayAwake(true), s.desktop.StayAwake(false)) })
	check("start at login", func(context.Context) error { return errors.Join(startAtLogin(s.dir, true), startAtLogin(s.dir, false)) })
	check("looking for decks", func(context.Context) error {
		_, err := usb.System().List()
		return err
	})
	s.Hide()
	s.Raise()
	fmt.Fprintf(out, "The window is active: %t. The screen is locked: %t. A menu bar shows the icon: %t.\n", s.desktop.Active(), s.desktop.Locked(), s.desktop.HasMenuBar())
	if failures > 0 {
		return fmt.Errorf("%d of the checks failed", failures)
	}
	return native.Lacking()
}

// probe runs in the page. Once the UI has drawn, it does as the UI does: a fetch and a watch stream.
const probe = `if (window.runtime && document.querySelector("#root > *")) window.selfTest ??= (async () => {
	const { url, token } = await window.go.desktop.Bridge.Access();
	const status = await fetch(url + "/api/status", { headers: { Authorization: "Bearer " + token } });
	if (!status.ok) throw new Error("the backend answered " + status.status);
	const watch = new WebSocket(url.replace("http", "ws") + "/api/watch", ["` + api.Subprotocol + `", "` + api.TokenProtocol + `" + token]);
	await new Promise((resolve, reject) => {
		watch.onmessage = resolve;
		watch.onclose = () => reject(new Error("the WebSocket closed without an update"));
	});
})().then(() => "", String).then((problem) => window.runtime.EventsEmit("self-test", problem))`

// until repeats an attempt until a result comes.
func until[T any](ctx context.Context, results <-chan T, attempt func() error) (result T, err error) {
	for err = attempt(); err == nil; err = attempt() {
		select {
		case result = <-results:
			return result, nil
		case <-ctx.Done():
			return result, fmt.Errorf("no answer came: %w", ctx.Err())
		case <-time.After(native.Settling):
		}
	}
	return result, err
}

func (s *shell) testPage(ctx context.Context) error {
	problems := make(chan string, 1)
	runtime.EventsOnce(ctx, "self-test", func(data ...any) { problems <- fmt.Sprint(data...) })
	problem, err := until(ctx, problems, func() error {
		runtime.WindowExecJS(ctx, probe)
		return nil
	})
	if problem != "" {
		return errors.New(problem)
	}
	return err
}

func (s *shell) testMenu(ctx context.Context) error {
	shortcut, _ := chord.Parse("ctrl+alt+cmd+t")
	s.desktop.SetStatus(native.Status{Count: 1, Tooltip: "Foredeck's self-test", Menu: []native.Item{
		{Label: "An action", Mark: native.Diamond, Shortcut: shortcut, Action: "chosen"},
		{},
		{Label: "A submenu", Items: []native.Item{{Label: "A caption", Literal: true}}},
	}})
	event, err := until(ctx, s.desktop.Events(), s.desktop.ChooseFirst)
	if err == nil && event != (native.Chosen{Action: "chosen"}) {
		return fmt.Errorf("a click came back as %v", event)
	}
	return err
}
