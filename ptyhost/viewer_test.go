package ptyhost_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"foredeck/ptyhost"
)

func TestALateViewerEqualsOneThatNeverLeft(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	var redraws bytes.Buffer
	for i := 0; redraws.Len() < 1<<20; i++ {
		fmt.Fprintf(&redraws, "\x1b[%d;%dH\x1b[3%dm世界 %d\x1b[K\n", i%24+1, i%60+1, i%8, i)
	}
	r.write("redraws", append(redraws.Bytes(), "\x1b[?2004h\x1b[?1002h\x1b[5;20r\x1b[20;1Hdrawn\x1b[4"...))
	r.sh("a", `stty -echo; echo ready; read _; cat redraws; read _; printf '2m'; seq 7; echo scrolled; exec cat`)
	early := r.window("a")
	early.shows("ready")
	r.press("a", "\r")
	early.shows("drawn")
	early.catchesUp()

	late := r.window("a")
	late.step()
	r.press("a", "\r")
	for _, w := range []*window{early, late} {
		w.shows("scrolled")
		w.catchesUp()
	}
	equal(t, "modes", late.screen.Modes(), early.screen.Modes())
	equal(t, "cursor", late.screen.Cursor(), early.screen.Cursor())
}

func TestAQueryIsAnsweredOnceHoweverManyWatch(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.sh("a", `stty -icanon -echo; echo ready; for n in 0 1 2; do
		head -c 1 >/dev/null; printf '\033[H\033]11;?\007\033[6n\nasked %s' $n
		head -n 1 | tr -d '\033\007\\' >answers$n
	done; exec cat`)
	r.shows("a", "ready")
	themed := r.window("a")
	r.ok(themed.SetColors(0, 0x102030))
	r.ok(themed.Resize(80, 25))
	r.reaches("80x25")
	themed.Close()
	var windows []*window
	for n := range 3 {
		r.press("a", "x")
		r.shows("a", fmt.Sprint("asked ", n))
		r.press("a", "\n")
		equal(t, "answers", r.line(fmt.Sprint("answers", n)), "]11;rgb:1010/2020/3030[1;1R")
		windows = append(windows, r.window("a"))
	}
	for _, w := range windows {
		w.shows("asked 2")
		equal(t, "queries that reached a viewer", w.replies, 0)
	}
}

func TestAStalledViewerStallsNothingAndGetsAFreshScreen(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	var lines bytes.Buffer
	for i := 0; lines.Len() < 1<<20; i++ {
		fmt.Fprintln(&lines, i, strings.Repeat("x", 70))
	}
	r.write("lines", lines.Bytes())
	r.sh("a", `read _; for n in $(seq 50); do cat lines; done; echo finished; exec cat`)
	w := r.window("a")
	r.press("a", "\r")
	r.shows("a", "finished")
	w.catchesUp()
	if w.received > 3<<20 {
		t.Fatalf("the host kept %d bytes for the viewer", w.received)
	}
	equal(t, "lines of history", bytes.Count(w.screen.Capture(true, false), []byte("\n")), 10_000+23)

	before := w.received
	r.ok(w.Input([]byte("calm")))
	w.shows("calm")
	equal(t, "bytes relayed once calm", w.received-before, len("calm"))
}

func TestOnlyTypingBorrowsTheSizeAndLeavingGivesItBack(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.sh("a", `while read _; do echo "size $(stty size)"; done`)
	desktop, phone := r.window("a"), r.window("a")
	r.ok(desktop.Resize(160, 40))
	r.reaches("160x40")

	r.ok(phone.Offer(40, 20))
	r.ok(phone.Input([]byte("\x1b[I\x1b[<35;1;1M")))
	r.shows("a", "35;1;1M")
	equal(t, "after looking", r.size(), "160x40")

	r.ok(phone.Input([]byte("\r")))
	desktop.shows("size 20 40")
	cols, _ := desktop.screen.Size()
	equal(t, "the desktop's columns", cols, 40)
	r.ok(phone.Offer(50, 20))
	r.reaches("50x20")

	r.ok(desktop.Input([]byte("\r")))
	desktop.shows("size 40 160")
	r.ok(phone.Input([]byte("x")))
	r.reaches("50x20")
	phone.Close()
	r.reaches("160x40")
	r.failsSaying(desktop.Resize(0, 0), "0x0")
}

func TestAViewerHearsOfRefusedInputAndGoesOn(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.sh("a", "exec cat")
	w := r.window("a")
	w.step()
	r.ok(w.Input(bytes.Repeat([]byte("x"), 5000)))
	_, err := w.Next()
	r.fails(err, ptyhost.ErrInput)
	r.ok(w.Input([]byte("short")))
	w.shows("short")
}

func TestAViewerWithoutHistoryGetsItOnceItHasMissedOutput(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.sh("a", `stty -echo; seq 100; read _; echo calm; read _; seq -f '%070g' 50000; echo finished; exec cat`)
	r.shows("a", "100")
	w := r.windowOn(must(r.ViewScreen(r.ctx, "a")), "a")
	w.step()
	equal(t, "the first picture", string(w.screen.Capture(true, true)), string(must(r.Capture(r.ctx, "a", false, true))))

	r.ok(r.Upgrade(r.ctx, hostBinary))
	r.ok(w.Resize(90, 24))
	w.step() // a repaint
	w.step() // and the snapshot
	r.press("a", "\r")
	w.shows("calm")
	equal(t, "history after a resize", bytes.HasPrefix(w.screen.Capture(true, false), []byte("1\n2\n")), false)

	r.press("a", "\r")
	r.shows("a", "finished")
	w.catchesUp()
}
