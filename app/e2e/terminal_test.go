package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"foredeck/app/api"
	"foredeck/app/testkit"
	"foredeck/ptyhost"
	"foredeck/ptyhost/screen"
)

// A tab is a terminal as the window connects it.
type tab struct {
	w       *testkit.Session
	ctx     context.Context
	conn    *websocket.Conn
	screen  *screen.Screen
	refusal string
}

func openTab(t *testing.T, w *testkit.Session, choice api.TerminalChoice) *tab {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	page := fetch(t, "GET", strings.TrimSpace(w.Must("open", "--print")))
	token := regexp.MustCompile(`name="foredeck-token" content="(\w+)"`).FindStringSubmatch(page.body)[1]
	//nolint:bodyclose // the library owns the body
	conn, _, err := websocket.Dial(ctx, w.Status().URL+"/api/terminal", &websocket.DialOptions{
		Subprotocols: []string{api.Subprotocol, api.TokenProtocol + token},
	})
	w.Check(err)
	t.Cleanup(func() { _ = conn.CloseNow() })
	conn.SetReadLimit(-1)
	w.Check(wsjson.Write(ctx, conn, choice))
	return &tab{w: w, ctx: ctx, conn: conn, screen: screen.New(2, 1, nil)}
}

func (b *tab) readUntil(holds func() bool) {
	for !holds() {
		kind, data, err := b.conn.Read(b.ctx)
		b.w.Check(err)
		if kind == websocket.MessageBinary {
			b.screen.Write(data)
			b.w.Check(wsjson.Write(b.ctx, b.conn, api.TerminalControl{Type: "ack", Bytes: len(data)}))
			continue
		}
		var control api.TerminalControl
		b.w.Check(json.Unmarshal(data, &control))
		if b.refusal = control.Reason; control.Type == "size" {
			b.screen.Resize(control.Cols, control.Rows)
		}
	}
}

func (b *tab) text() string { return string(b.screen.Capture(true, false)) }

func (b *tab) shows(want string) {
	b.readUntil(func() bool { return strings.Contains(b.text(), want) })
}

func (b *tab) isRefused(why string) {
	b.readUntil(func() bool { return strings.Contains(b.refusal, why) })
}

func (b *tab) press(keys []byte) { b.w.Check(b.conn.Write(b.ctx, websocket.MessageBinary, keys)) }

func TestATabGetsTheHistoryWhenItAsksOrHasStalled(t *testing.T) {
	t.Parallel()
	w := testkit.NewWorld(t)
	task := w.New("--shell", "--", "sh", "-c", `stty -echo; seq -f 'old %g' 100; read _; seq -f '%0100g' 50000; echo finished; exec cat`)
	w.Sees(task, "old 100")
	quick := openTab(t, w, api.TerminalChoice{Task: task.ID, ScreenOnly: true})
	quick.shows("old 100")
	expect(t, "the screen alone has the first line", strings.Contains(quick.text(), "old 1\n"), false)
	openTab(t, w, api.TerminalChoice{Task: task.ID}).shows("old 1\n")

	quick.press([]byte("\r"))
	w.Sees(task, "finished")
	whole := openTab(t, w, api.TerminalChoice{Task: task.ID})
	whole.shows("finished")
	want := whole.text()
	expect(t, "lines", strings.Count(want, "\n"), screen.HistoryLines+39)
	quick.readUntil(func() bool { return quick.text() == want })
}

func TestATabIsToldWhatIsRefusedAndGoesOn(t *testing.T) {
	t.Parallel()
	w := testkit.NewWorld(t)
	openTab(t, w, api.TerminalChoice{Task: "nonesuch"}).isRefused("nonesuch")

	task := w.New("--shell", "--", "sh", "-c", `stty raw -echo; echo ready; head -c 5000000 | tr -d y | wc -c | sed 's/ *//; s/$/ strays/'; exec cat`)
	b := openTab(t, w, api.TerminalChoice{Task: task.ID, ScreenOnly: true})
	b.shows("ready")
	b.press(bytes.Repeat([]byte("x"), 2*ptyhost.MaxInput))
	b.isRefused("over the limit of 8 MB")
	w.Check(wsjson.Write(b.ctx, b.conn, api.TerminalControl{Type: "resize"}))
	b.isRefused("0x0")
	b.press(bytes.Repeat([]byte("y"), 5_000_000))
	b.shows(" 0 strays")
}

func TestKeysTypedJustBeforeLeavingArrive(t *testing.T) {
	t.Parallel()
	w := testkit.NewWorld(t)
	const visits, size = 40, 100_000
	task := w.New("--shell", "--", "sh", "-c", fmt.Sprintf(`stty raw; echo ready; head -c %d >/dev/null; touch arrived; exec cat`, visits*size))
	w.Sees(task, "ready")
	client, err := w.Client()
	w.Check(err)
	for range visits {
		terminal, err := client.Terminal(t.Context(), task.ID)
		w.Check(err)
		w.Check(terminal.Type(t.Context(), bytes.Repeat([]byte("x"), size)))
		w.Check(terminal.Close())
	}
	w.Eventually("every key has arrived", func() bool { return w.Exists("arrived") })
}
