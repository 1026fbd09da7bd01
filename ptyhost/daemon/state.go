package daemon

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math"
	"os"

	"foredeck/ptyhost"
	"foredeck/ptyhost/screen"
	"foredeck/ptyhost/wire"
)

// stateFormat opens a state file. The saved types may gain and lose fields
// freely; change this only when a field's meaning changes, and then go on
// reading the older format too.
var stateFormat = "foredeck-host state 1"

// savedHost is all that one binary hands to the next, beside the screens,
// which follow it in the file. Descriptors keep their numbers.
type savedHost struct {
	Epoch, Socket         string
	Lock, Listener, Spill int
	Stopping              bool
	Journal               journalState
	Panes                 []savedPane
	Links                 []savedLink
}

type savedPane struct {
	State  paneState
	Master *savedPort
}

type savedLink struct {
	State    linkState
	Port     *savedPort
	Opened   bool
	Upgrader bool // it asked for this upgrade
	Reader   bool
	Viewer   *savedViewer
}

type savedViewer struct {
	State    viewerState
	Pane     string
	Terminal terminalState
	Port     *savedPort // of the terminal; nil for a window
}

// save writes the host's state, which needs the gate closed. It also returns
// the descriptors that the state refers to.
func (h *host) save(upgrader *link) (*os.File, []int, error) {
	saved := savedHost{
		Epoch: h.info.Epoch, Socket: h.socket, Lock: h.lock, Listener: h.listener.fd,
		Stopping: h.stopping, Journal: h.journal.journalState,
	}
	fds := []int{saved.Lock, saved.Listener}
	keep := func(p *port) *savedPort {
		saved := p.save()
		if saved != nil {
			fds = append(fds, saved.FD)
		}
		return saved
	}
	if h.journal.spill != nil {
		saved.Spill = int(h.journal.spill.Fd())
		fds = append(fds, saved.Spill)
	}
	panes := h.allPanes()
	for _, p := range panes {
		saved.Panes = append(saved.Panes, savedPane{State: p.paneState, Master: keep(p.master)})
	}
	for l := range h.allLinks {
		s := savedLink{State: l.linkState, Port: keep(l.port), Opened: l.opened.Load(), Upgrader: l == upgrader, Reader: l == h.journal.reader}
		if s.Port == nil {
			continue
		}
		if l.Passed != 0 {
			fds = append(fds, l.Passed)
		}
		if v := l.viewer; v != nil && !v.gone {
			s.Viewer = &savedViewer{State: v.viewerState, Pane: v.pane.ID}
			if v.terminal != nil {
				s.Viewer.Terminal, s.Viewer.Port = v.terminal.terminalState, keep(v.terminal.port)
			}
		}
		saved.Links = append(saved.Links, s)
	}
	file, err := writeState(h.home, saved, panes)
	return file, fds, err
}

func writeState(home folder, saved savedHost, panes []*pane) (*os.File, error) {
	file, err := home.scratch()
	if err != nil {
		return nil, fmt.Errorf("save the host's state: %w", err)
	}
	w := bufio.NewWriter(file) // keeps the first error for Flush
	fmt.Fprintln(w, stateFormat)
	err = gob.NewEncoder(w).Encode(saved)
	for _, p := range panes {
		broken := p.try(func() {
			data, failure := p.screen.MarshalBinary()
			err = errors.Join(err, failure)
			_, _ = w.Write(binary.AppendUvarint(nil, uint64(len(data))))
			_, _ = w.Write(data)
		})
		err = errors.Join(err, broken)
	}
	if err = errors.Join(err, w.Flush()); err != nil {
		file.Close()
		return nil, fmt.Errorf("save the host's state: %w", err)
	}
	return file, nil
}

// load builds a host from the state on standard input. It does everything that
// can fail and touches no descriptor, so it also serves as the dry run.
func load(home folder) (h *host, saved savedHost, err error) {
	defer func() {
		if bug := recover(); bug != nil {
			err = fmt.Errorf("loading the state: %v", bug)
		}
	}()
	r := bufio.NewReader(io.NewSectionReader(os.Stdin, 0, math.MaxInt64))
	if format, _ := r.ReadSlice('\n'); string(format) != stateFormat+"\n" {
		return nil, saved, fmt.Errorf("the state is not in the format %q", stateFormat)
	}
	if err := gob.NewDecoder(r).Decode(&saved); err != nil {
		return nil, saved, err
	}
	h = &host{
		home: home, socket: saved.Socket, lock: saved.Lock, panes: map[string]*pane{},
		info:    wire.Info{PID: os.Getpid(), Epoch: saved.Epoch, Protocol: wire.Protocol},
		journal: newJournal(home, defaultLimits, saved.Journal),
	}
	var buffer bytes.Buffer
	for _, s := range saved.Panes {
		p := h.newPane(s.State)
		if p.screen, err = readScreen(r, &buffer, p); err != nil {
			return nil, saved, fmt.Errorf("the screen of pane %q: %w", p.ID, err)
		}
		h.panes[p.ID] = p
	}
	self, err := os.Executable()
	if err != nil {
		return nil, saved, err
	}
	if h.binary, err = os.Open(self); err != nil {
		return nil, saved, err
	}
	h.info.Build, err = ptyhost.BuildOf(self)
	return h, saved, err
}

func readScreen(r *bufio.Reader, buffer *bytes.Buffer, p *pane) (*screen.Screen, error) {
	size, err := binary.ReadUvarint(r)
	if err != nil {
		return nil, err
	}
	buffer.Reset()
	if _, err := io.CopyN(buffer, r, int64(size)); err != nil {
		return nil, err
	}
	return screen.Unmarshal(buffer.Bytes(), p)
}

// resume takes over the descriptors and goes on where the last binary stopped.
// refusal, if set, is why we are that same binary again.
func (h *host) resume(saved savedHost, refusal string) {
	h.gate.Lock()
	defer h.gate.Unlock()
	releaseState()
	_ = os.Remove(h.home.path(previousBinary))
	if saved.Spill != 0 {
		h.journal.spill = os.NewFile(uintptr(saved.Spill), "spill")
	}
	h.listenOn(saved.Listener)
	for _, s := range saved.Panes {
		p := h.panes[s.State.ID]
		if s.Master != nil {
			p.master = newPort(h, s.Master.FD, p.readOutput)
			p.master.restore(s.Master)
			p.master.start()
		}
		if !p.KillAt.IsZero() {
			go p.seeOut()
		}
	}
	var waiting []*link
	for _, s := range saved.Links {
		switch l := h.resumeLink(s); {
		case s.Upgrader && refusal != "":
			slog.Error("upgrade failed", "error", refusal)
			l.answer(wire.Response{}, fmt.Errorf("the new binary could not take over, so the old one still serves: %s", refusal))
		case s.Upgrader:
			l.answer(wire.Response{}, nil)
		case l.Pending != nil && !s.Port.Ending:
			waiting = append(waiting, l)
		}
	}
	for _, l := range waiting {
		l.Pending.Protocol = wire.Protocol // it was accepted once
		if err := l.call(*l.Pending); err != nil {
			l.answer(wire.Response{}, err)
		}
	}
	if saved.Stopping {
		h.shutdown(nil)
	}
}

func (h *host) resumeLink(s savedLink) *link {
	l := h.newLink(s.Port.FD)
	l.linkState = s.State
	l.opened.Store(s.Opened)
	l.port.restore(s.Port)
	l.port.start()
	if _, pending := h.journal.Holds[l.Held]; pending {
		h.journal.held[l.Held] = l
	}
	if s.Reader {
		h.journal.setReader(l)
	}
	if s.Viewer != nil {
		v := &viewer{viewerState: s.Viewer.State, link: l, dirty: true}
		if saved := s.Viewer.Port; saved != nil {
			v.terminal = &terminal{terminalState: s.Viewer.Terminal, port: newPort(h, saved.FD, v.readKeys)}
			v.terminal.port.restore(saved)
			v.terminal.port.start()
		}
		p := h.panes[s.Viewer.Pane]
		p.do(func() { p.addViewer(v).refreshSoon() })
	}
	return l
}
