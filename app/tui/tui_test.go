package tui

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/creack/pty"

	"foredeck/app/api"
	"foredeck/ptyhost/tty"
)

// A desk drives the model with a clock of its own, and records the answers that it sends.
type desk struct {
	*model
	t       *testing.T
	time    time.Time
	answers []string
}

func newDesk(t *testing.T, asks ...api.Ask) *desk {
	d := &desk{t: t, time: time.Now()}
	dir, err := os.MkdirTemp("/tmp", "tui") // short enough for a socket
	check(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	listener, err := net.Listen("unix", filepath.Join(dir, "socket"))
	check(t, err)
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: http.HandlerFunc(d.record)}}
	server.Start()
	t.Cleanup(server.Close)
	d.model = newModel(t.Context(), api.NewClient(listener.Addr().String(), http.Header{}))
	d.now = func() time.Time { return d.time }
	d.watch, d.lookingAt, d.board = new(api.Watch), "task", board{asks: map[string]api.Ask{}}
	d.selected = api.Task{ID: "task", ProjectID: "project", Title: "A 日本語 title", State: api.Waiting}
	d.width, d.height = 80, 24
	d.pending(asks...)
	return d
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (d *desk) record(w http.ResponseWriter, r *http.Request) {
	var answer api.Answer
	if json.NewDecoder(r.Body).Decode(&answer) == nil {
		d.answers = append(d.answers, fmt.Sprint(filepath.Base(filepath.Dir(r.URL.Path)), " ", answer.Decision, answer.Message))
	}
	w.WriteHeader(http.StatusNoContent)
}

func (d *desk) pending(asks ...api.Ask) {
	update := api.Update{Projects: []api.Project{{ID: "project", Name: "shop\x1b[2J"}}, Tasks: []api.Task{d.selected}, Asks: asks}
	for _, ask := range asks {
		update.Queue = append(update.Queue, ask.ID)
	}
	d.Update(updated{d.watch, update})
}

func (d *desk) settle() { d.time = d.time.Add(settleTime) }

// press types keys, and carries out the calls that they cause.
func (d *desk) press(keys string) {
	for _, in := range d.decoder.decode([]byte(keys)) {
		if in.isPrefix() || d.mode == nil {
			d.handle(in)
		} else if call := d.mode.handle(d.model, in); call != nil {
			d.Update(call())
		}
		d.reconcile()
	}
}

func (d *desk) expect(answers ...string) {
	d.t.Helper()
	if !slices.Equal(d.answers, answers) {
		d.t.Fatalf("answered %q, want %q, with this on screen:\n%s", d.answers, answers, d.screen())
	}
}

func (d *desk) screen() string { return ansi.Strip(d.View().Content) }

func permission(id, command string) api.Ask {
	return api.Ask{ID: id, Task: "task", Kind: api.Permission, Headline: "Wants to run", Detail: command, Risk: api.Normal, Answerable: true}
}

func TestPressIsIgnoredJustAfterTheAskChanges(t *testing.T) {
	d := newDesk(t, permission("a", "ls"))
	d.settle()
	d.press("\x1d")
	d.pending(permission("b", "make"))
	d.time = d.time.Add(settleTime - time.Millisecond)
	d.press("y\x1dn")
	d.expect()
	d.settle()
	d.press("\x1dy")
	d.expect("b allow")
}

func TestOnlyWhatIsShownWholeIsApproved(t *testing.T) {
	for _, command := range []string{"ls\nmake", strings.Repeat("x", 70), "ls" + strings.Repeat(" ", 900) + "x", strings.Repeat("👩‍👩‍👧", 20)} {
		d := newDesk(t, permission("a", command))
		d.settle()
		d.press("\x1dy")
		d.expect()
		d.settle()
		d.press("y")
		d.expect("a allow")
	}

	d := newDesk(t, permission("a", strings.Repeat("echo\n", 50)+"the end"))
	d.press("\x1dy")
	for !strings.Contains(d.screen(), "the end") {
		d.settle()
		d.press("y ")
	}
	d.press("y")
	d.expect()
	d.settle()
	d.press("y")
	d.expect("a allow")
}

func TestCarefulTakesAnotherKey(t *testing.T) {
	ask := permission("a", "rm -r build")
	ask.Risk, ask.AlwaysRule = api.Careful, "Bash(rm *)"
	d := newDesk(t, ask)
	for _, keys := range []string{"\x1dy", "\r", "A\r", "A"} {
		d.settle()
		d.press(keys)
	}
	d.expect()
	d.press("\r")
	d.expect("a always")
}

func TestSheetNeverAnswersAnotherAsk(t *testing.T) {
	d := newDesk(t, permission("a", "ls"))
	d.press("\x1damuse the")
	d.pending(permission("b", "make"))
	d.settle()
	d.press(" other\ry")
	d.expect()
	if !strings.Contains(d.screen(), "settled elsewhere") {
		t.Error(d.screen())
	}
}

func TestClosingASheetKeepsItsNote(t *testing.T) {
	d := newDesk(t, permission("a", "ls"))
	d.press("\x1damuse junk\x17\x1b[200~two\rlines\x1b[201~\x1b[27u\x1b[27u\x1dam")
	d.settle()
	d.press("\r")
	d.expect("a denyuse two\nlines")
}

func TestEveryModeFitsEverySize(t *testing.T) {
	question := permission("a", "Which?")
	question.Kind, question.Questions = api.Questions, []api.Question{{Text: "Which 日本語?", Options: []string{"One"}, Hints: []string{"The first"}, Multi: true}}
	for _, ask := range []api.Ask{permission("a", strings.Repeat("日本語\t", 40)), question} {
		for _, keys := range []string{"", "\x1d", "\x1da", "\x1damnote", "\x1dw", "\x1dc日本語", "\x1dx", "\x1d?"} {
			d := newDesk(t, ask)
			d.press(keys)
			for _, width := range []int{1, 5, 6, 7, 20, 59, 60, 200} {
				for _, height := range []int{3, 4, 5, 6, 50} {
					d.Update(tea.WindowSizeMsg{Width: width, Height: height})
					rows := strings.Split(d.View().Content, "\n")
					if len(rows) != height || slices.ContainsFunc(rows, func(row string) bool { return !fits(row, width) || strings.Contains(row, "\x1b[2J") }) {
						t.Fatalf("after %q at %dx%d:\n%s", keys, width, height, d.screen())
					}
				}
			}
		}
	}
}

func TestPanicRestoresTheTerminal(t *testing.T) {
	user, terminal, err := pty.Open()
	check(t, err)
	defer user.Close()
	before, err := tty.Settings(int(terminal.Fd()))
	check(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	m := newModel(ctx, api.NewClient(filepath.Join(t.TempDir(), "none"), http.Header{}))
	m.mode = panicking{}
	output := make(chan string)
	go func() {
		var seen strings.Builder
		for !strings.Contains(seen.String(), ansi.SetModeAltScreenSaveCursor) {
			if _, err := io.CopyN(&seen, user, 1); err != nil {
				break
			}
		}
		_, _ = user.WriteString("k")
		rest, _ := io.ReadAll(user) // it ends with an error when the terminal closes
		output <- string(rest)
	}()
	if err := m.run(terminal, terminal); !errors.Is(err, tea.ErrProgramPanic) {
		t.Errorf("it ended with %v", err)
	}
	now, err := tty.Settings(int(terminal.Fd()))
	check(t, errors.Join(err, terminal.Close()))
	if rest := <-output; now != before || !strings.Contains(rest, ansi.ResetModeAltScreenSaveCursor) || !strings.Contains(rest, ansi.ResetModeMouseExtSgr) {
		t.Errorf("the terminal was left with %+v after %q", now, rest)
	}
}

type panicking struct{}

func (panicking) view(*model) overlay          { return overlay{} }
func (panicking) handle(*model, input) tea.Cmd { panic("on purpose") }
