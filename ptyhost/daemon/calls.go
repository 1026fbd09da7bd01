package daemon

import (
	"bytes"
	"crypto/subtle"
	"errors"
	"fmt"

	"foredeck/ptyhost/hook"
	"foredeck/ptyhost/proc"
	"foredeck/ptyhost/wire"
	"foredeck/ptyhost/wire/frame"
)

// admit refuses the processes of agents, and any peer that cannot be identified.
func (l *link) admit() error {
	pid, err := proc.SocketPID(l.port.fd)
	if err != nil {
		return fmt.Errorf("identify the caller: %w", err)
	}
	agent, err := l.host.fromAgent(pid)
	if agent {
		return wire.ErrForbidden
	}
	return err
}

// call carries out a link's first request. The link answers a returned error.
func (l *link) call(request wire.Request) error {
	h := l.host
	switch request.Op {
	case wire.OpInfo:
		l.answer(wire.Response{Info: h.info}, nil)
		return nil
	case wire.OpUpgrade:
		l.Pending = &request
		go h.upgrade(l, request.Binary)
		return nil
	case wire.OpShutdown:
		l.Pending = &request
		h.shutdown(l)
		return nil
	}
	if request.Protocol != wire.Protocol {
		return fmt.Errorf("%w (host %d, client %d)", wire.ErrProtocol, wire.Protocol, request.Protocol)
	}
	switch request.Op {
	case wire.OpSpawn:
		p, err := h.spawn(request.Spec)
		l.answer(wire.Response{Panes: []wire.Pane{p}}, err)
	case wire.OpPanes:
		var panes []wire.Pane
		for _, p := range h.allPanes() {
			panes = append(panes, p.describe())
		}
		l.answer(wire.Response{Panes: panes}, nil)
	case wire.OpFromAgent:
		agent, err := h.fromAgent(request.PID)
		l.answer(wire.Response{FromAgent: agent}, err)
	case wire.OpReply:
		l.answer(wire.Response{}, h.journal.reply(request.Seq, request.Data))
	case wire.OpJournal:
		l.Reads = true
		h.journal.open(l, h.info)
	case wire.OpInput, wire.OpCapture, wire.OpEnd, wire.OpView, wire.OpAttach:
		return l.callPane(request)
	default:
		return fmt.Errorf("unknown request %q", request.Op)
	}
	return nil
}

func (l *link) callPane(request wire.Request) error {
	p, err := l.host.pane(request.Pane)
	if err != nil {
		return err
	}
	failure := p.try(func() {
		switch {
		case p.forgotten:
			err = fmt.Errorf("%w: %q", wire.ErrNoPane, p.ID)
		case request.Op == wire.OpInput:
			l.answer(wire.Response{}, p.input(request.Data))
		case request.Op == wire.OpCapture:
			p.capture(l, request)
		case request.Op == wire.OpEnd:
			l.Pending = &request
			p.end(l)
		case request.Op == wire.OpView:
			p.view(l, request.ScreenOnly)
		default:
			err = p.attach(l)
		}
	})
	return errors.Join(err, failure)
}

// capture sends the text in a frame of its own, since gob would copy it five times.
func (p *pane) capture(l *link, request wire.Request) {
	text := p.screen.Capture(request.History, request.ANSI)
	l.respond(wire.Response{})
	l.port.give(frame.AppendHeader(nil, frame.Text, len(text)))
	l.port.give(text)
	l.port.finish()
	if request.History {
		p.host.tidySoon()
	}
}

// hook journals a hook's payload under the pane whose credential it shows.
func (l *link) hook(t frame.Type, body []byte) error {
	credential, payload, _ := bytes.Cut(body, []byte{'\n'})
	for _, p := range l.host.allPanes() {
		if subtle.ConstantTimeCompare(credential, []byte(p.Credential)) == 1 {
			p.do(func() { p.hook(l, t, bytes.Clone(payload)) })
			return nil
		}
	}
	return errors.New("the hook's credential belongs to no pane")
}

// reportTornHook tells the journal of a hook that gave up in mid-payload.
func (l *link) reportTornHook() {
	if !l.opened.Load() && startsHook(l.Unread) {
		credential, _, _ := bytes.Cut(l.Unread[frame.HeaderSize:], []byte{'\n'})
		_ = l.hook(frame.RefusedHook, fmt.Appendf(nil, "%s\nthe hook gave up before its payload had arrived", credential))
	}
}

func (p *pane) hook(l *link, t frame.Type, payload []byte) {
	j := p.host.journal
	switch {
	case p.Exited: // Exit is a pane's last entry
	case t == frame.Hook && len(payload) <= hook.MaxPlain:
		j.record(p.ID, wire.Hook, payload)
	case t == frame.HeldHook && len(payload) <= hook.MaxHeld:
		if l.Held = j.hold(l, p.ID, payload); l.Held != 0 {
			return
		}
		j.record(p.ID, wire.HookRefused, []byte("too much is waiting for an answer already"))
	case t == frame.RefusedHook:
		j.record(p.ID, wire.HookRefused, bytes.Clone(payload[:min(len(payload), 200)]))
	default:
		j.record(p.ID, wire.HookRefused, []byte("the payload is too large"))
	}
	l.port.finish()
}
