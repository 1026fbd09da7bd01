package daemon

import (
	"errors"
	"fmt"
	"sync/atomic"
	"syscall"

	"golang.org/x/sys/unix"

	"foredeck/ptyhost/wire"
	"foredeck/ptyhost/wire/frame"
)

// A link is one connection to the host's socket. Its first frame decides what
// it is: a call, a hook, a viewer or the journal's reader.
type link struct {
	linkState
	host   *host
	port   *port
	opened atomic.Bool // the first frame has been dealt with
	viewer *viewer
}

// linkState is guarded by the port's reading lock and survives an upgrade.
type linkState struct {
	Unread  []byte        // the start of a frame
	Passed  int           // a descriptor that came with it, or 0
	Pending *wire.Request // a slow call, which the next binary takes up again
	Held    uint64        // the entry of a hook that waits for its reply
	Reads   bool          // the journal
}

func (h *host) newLink(fd int) *link {
	l := &link{host: h}
	l.port = newPort(h, fd, l.receive)
	l.port.onClose = func() {
		h.enter(l.dropPassed)
		h.links.Delete(l)
	}
	h.links.Store(l, nil)
	return l
}

// isHook peeks at the first frame, if that has begun to arrive.
func (l *link) isHook() bool {
	var header [frame.HeaderSize]byte
	n, _, err := unix.Recvfrom(l.port.fd, header[:], unix.MSG_PEEK)
	return err == nil && startsHook(header[:n])
}

func startsHook(b []byte) bool {
	if len(b) < frame.HeaderSize {
		return false
	}
	t, _, err := frame.Header(b, frame.MaxToHost)
	return err == nil && isHookType(t)
}

func isHookType(t frame.Type) bool {
	return t == frame.Hook || t == frame.HeldHook || t == frame.RefusedHook
}

// finishOpening deals with the first frame now, if all of it has arrived.
func (l *link) finishOpening() {
	l.port.drain(func() bool { return !l.opened.Load() })
}

func (l *link) receive(fd int) progress {
	buffer := buffers.Get().(*[32 << 10]byte)
	defer buffers.Put(buffer)
	n, err := l.read(fd, buffer[:])
	if nothingYet(err) {
		return idle
	}
	if err != nil || n == 0 {
		l.reportTornHook()
		l.leave(wire.ErrDetached)
		l.port.close()
		return idle
	}
	if err := l.split(buffer[:n]); err != nil {
		l.leave(err)
		l.answer(wire.Response{}, err)
	}
	return busy
}

// read also takes the descriptor that may accompany a first frame.
func (l *link) read(fd int, b []byte) (int, error) {
	if l.opened.Load() {
		return read(fd, b)
	}
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	control := make([]byte, unix.CmsgSpace(4))
	n, controlSize, _, _, err := unix.Recvmsg(fd, b, control, 0)
	if err != nil {
		return 0, err
	}
	messages, _ := unix.ParseSocketControlMessage(control[:controlSize])
	for i := range messages {
		fds, _ := unix.ParseUnixRights(&messages[i])
		for _, passed := range fds {
			unix.CloseOnExec(passed)
			if l.Passed != 0 {
				unix.Close(l.Passed)
			}
			l.Passed = passed
		}
	}
	return n, nil
}

func (l *link) dropPassed() {
	l.port.reading.Lock()
	defer l.port.reading.Unlock()
	if l.Passed != 0 {
		unix.Close(l.Passed)
		l.Passed = 0
	}
}

// split handles each frame that the new bytes complete.
func (l *link) split(b []byte) error {
	if l.port.ending.Load() {
		return nil
	}
	rest := append(l.Unread, b...) //nolint:gocritic // what is left goes back into Unread
	l.Unread = nil
	for len(rest) >= frame.HeaderSize && !l.port.ending.Load() {
		t, size, err := frame.Header(rest, frame.MaxToHost)
		if err != nil {
			return err
		}
		end := frame.HeaderSize + size
		if len(rest) < end {
			break
		}
		err = l.handle(t, rest[frame.HeaderSize:end])
		l.opened.Store(true)
		if err != nil {
			return err
		}
		rest = rest[end:]
	}
	if len(rest) > 0 {
		l.Unread = rest
	}
	return nil
}

func (l *link) handle(t frame.Type, body []byte) error {
	opening := !l.opened.Load()
	switch {
	case opening && isHookType(t):
		return l.hook(t, body)
	case opening && t == frame.Request:
		if err := l.admit(); err != nil {
			return err
		}
		return withRequest(body, l.call)
	case t == frame.Request && l.Reads:
		return withRequest(body, l.acknowledge)
	case t == frame.Request && l.viewer != nil:
		return withRequest(body, l.viewer.adjust)
	case t == frame.Keys && l.viewer != nil:
		l.viewer.keys(body)
		return nil
	}
	return fmt.Errorf("unexpected frame of type %d", t)
}

func withRequest(body []byte, use func(wire.Request) error) error {
	request, err := wire.Decode[wire.Request](body)
	if err != nil {
		return err
	}
	return use(request)
}

func (l *link) acknowledge(request wire.Request) error {
	if request.Op != wire.OpAck {
		return errors.New("the journal's reader may only acknowledge")
	}
	l.host.journal.acknowledge(request.Seq)
	return nil
}

// leave gives up whatever part the link played. It may be called twice.
func (l *link) leave(reason error) {
	switch {
	case l.viewer != nil:
		l.viewer.leave(reason)
	case l.Held != 0:
		l.host.journal.abandon(l.Held)
	case l.Reads:
		l.host.journal.dropReader(l)
	}
}

func (l *link) respond(response wire.Response) {
	l.port.send(wire.Encode(frame.Response, response))
}

// answer sends the link's last message.
func (l *link) answer(response wire.Response, err error) {
	response.Failure = wire.Fail(err)
	l.respond(response)
	l.port.finish()
}
