package daemon

import (
	"bytes"
	"errors"
	"io"
	"os"
	"slices"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"foredeck/ptyhost/screen"
	"foredeck/ptyhost/wire"
	"foredeck/ptyhost/wire/frame"
)

// inertHost has one pane and no processes. Whatever it is sent, it starts,
// signals and executes nothing: it is stopping, in mid-upgrade, and its pane is
// already being ended.
func inertHost(t testing.TB) (*host, *pane) {
	h := &host{stopping: true, journal: newJournal(os.DevNull, defaultLimits, journalState{})}
	h.upgrading.Lock()
	p := h.newPane(paneState{ID: "a", Credential: "secret", Own: wire.Size{Cols: 20, Rows: 5}, KillAt: time.Now()})
	master, _ := connect(t, h)
	p.master, p.screen = master.port, screen.New(20, 5, p)
	h.panes = map[string]*pane{p.ID: p}
	return h, p
}

// converse delivers input in pieces, hangs up, and returns what the host said.
func converse(t testing.TB, h *host, input []byte, piece int) io.Reader {
	l, far := connect(t, h)
	var said bytes.Buffer
	buffer := make([]byte, 1<<16)
	for b := range slices.Chunk(input, piece) {
		if _, err := unix.Write(far, b); err != nil {
			break
		}
		l.port.drain(bounded())
		if n, _, err := unix.Recvfrom(far, buffer, unix.MSG_DONTWAIT); err == nil {
			said.Write(buffer[:n])
		}
	}
	_ = unix.Shutdown(far, unix.SHUT_RDWR)
	l.port.drain(bounded())
	if !l.port.isClosed() {
		t.Fatal("the link outlives its peer")
	}
	return &said
}

func request(r wire.Request) []byte {
	r.Protocol = wire.Protocol
	return wire.Encode(frame.Request, r)
}

func FuzzWire(f *testing.F) {
	size := wire.Size{Cols: 30, Rows: 9}
	for _, op := range []wire.Op{
		wire.OpInfo, wire.OpSpawn, wire.OpPanes, wire.OpInput, wire.OpCapture, wire.OpEnd,
		wire.OpFromAgent, wire.OpReply, wire.OpAttach, wire.OpUpgrade, wire.OpShutdown,
	} {
		f.Add(request(wire.Request{Op: op, Pane: "a", Data: []byte("x"), Seq: 1, PID: 1}), byte(200))
	}
	f.Add(slices.Concat(request(wire.Request{Op: wire.OpJournal}), request(wire.Request{Op: wire.OpAck, Seq: 1<<64 - 1})), byte(7))
	f.Add(slices.Concat(
		request(wire.Request{Op: wire.OpView, Pane: "a"}), request(wire.Request{Op: wire.OpOffer, Size: size}),
		frame.New(frame.Keys, []byte("\x1b[<35;1;1Mx")), request(wire.Request{Op: wire.OpResize, Size: size}),
		request(wire.Request{Op: wire.OpColors, FG: 1<<32 - 1}),
	), byte(255))
	for _, t := range []frame.Type{frame.Hook, frame.HeldHook, frame.RefusedHook} {
		f.Add(frame.New(t, []byte("secret\n{}")), byte(0))
	}
	f.Add([]byte("GET / HTTP/1.1\r\n\r\n"), byte(3))

	f.Fuzz(func(t *testing.T, input []byte, piece byte) {
		h, p := inertHost(t)
		before := p.screen
		converse(t, h, input, int(piece)+1)
		p.do(func() {
			if p.screen != before || len(p.viewers) > 0 || p.size() != p.Own {
				t.Error("the pane's screen broke, or a viewer left its mark")
			}
		})
		if h.journal.reader != nil || len(h.journal.Holds) > 0 {
			t.Error("the journal still counts on the link")
		}
		p.do(func() {
			saved, _ := p.screen.MarshalBinary()
			if _, err := screen.Unmarshal(saved, nil); err != nil {
				t.Errorf("the screen would not survive an upgrade: %v", err)
			}
		})
	})
}

func TestAnotherProtocolGetsOnlyWhatAnUpgradeNeeds(t *testing.T) {
	h, _ := inertHost(t)
	for op, want := range map[wire.Op]error{wire.OpInfo: nil, wire.OpPanes: wire.ErrProtocol} {
		_, body, _ := frame.Read(converse(t, h, wire.Encode(frame.Request, wire.Request{Protocol: wire.Protocol + 1, Op: op}), 64))
		response, err := wire.Decode[wire.Response](body)
		if response.Failure != nil {
			err = response.Failure
		}
		if !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", op, err, want)
		}
	}
}

func TestAHookThatBreaksOffIsReported(t *testing.T) {
	h, _ := inertHost(t)
	whole := frame.New(frame.Hook, []byte("secret\n{}"))
	converse(t, h, whole[:len(whole)-1], 64)
	if records := h.journal.Records; len(records) != 1 || records[0].Entry.Kind != wire.HookRefused {
		t.Fatalf("got %+v", records)
	}
}
