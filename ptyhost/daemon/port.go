package daemon

import (
	"bytes"
	"errors"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// progress is what one step of reading tells the port to do next.
type progress int

const (
	idle      progress = iota // wait until there is more to read
	busy                      // read again at once
	throttled                 // read again after giving others a turn
)

const throttlePause = time.Millisecond

// buffers are shared so that an idle port holds none.
var buffers = sync.Pool{New: func() any { return new([32 << 10]byte) }}

// A port is a descriptor that never blocks its user: what cannot be written
// now waits in a queue, and input is consumed step by step as it comes.
type port struct {
	host *host
	fd   int
	file *os.File
	raw  syscall.RawConn

	reading sync.Mutex
	consume func(fd int) progress
	onClose func()      // optional; runs outside the gate
	ending  atomic.Bool // closed, or closing once the queue is empty

	mu       sync.Mutex
	onDrain  func() // optional; runs in the gate when a backed-up queue has emptied
	queue    [][]byte
	queued   int
	flushing bool
	closed   bool
}

func newPort(h *host, fd int, consume func(fd int) progress) *port {
	// Neither fails on an open descriptor.
	_ = unix.SetNonblock(fd, true)
	file := os.NewFile(uintptr(fd), "port")
	raw, _ := file.SyscallConn()
	return &port{host: h, fd: fd, file: file, raw: raw, consume: consume}
}

// start consumes input until the port is closed.
func (p *port) start() {
	go func() {
		var next progress
		ready := func(uintptr) bool {
			p.host.enter(func() { next = p.step() })
			return next != idle
		}
		for p.raw.Read(ready) == nil {
			if next == throttled {
				time.Sleep(throttlePause)
			}
		}
	}()
}

func (p *port) step() progress {
	p.reading.Lock()
	defer p.reading.Unlock()
	if p.isClosed() {
		return idle
	}
	return p.consume(p.fd)
}

// drain consumes what has arrived, for a caller whose next act must come after
// it. It stops early when more returns false.
func (p *port) drain(more func() bool) {
	_ = p.raw.Control(func(uintptr) {
		for more() && p.step() != idle {
		}
	})
}

// bounded limits a drain whose source may never pause, to far more steps than
// it takes to empty a PTY or a socket's backlog.
func bounded() func() bool {
	steps := 4096
	return func() bool {
		steps--
		return steps >= 0
	}
}

// send writes b, or queues a copy of it. It reports whether anyone can still read it.
func (p *port) send(b []byte) bool { return p.sendKeeping(b, bytes.Clone) }

// give is send for a caller that has no more use for b, which may be megabytes.
func (p *port) give(b []byte) { p.sendKeeping(b, func(b []byte) []byte { return b }) }

func (p *port) sendKeeping(b []byte, keep func([]byte) []byte) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.ending.Load() {
		return false
	}
	if p.queued == 0 {
		n, ok := p.write(b)
		if b = b[n:]; !ok || len(b) == 0 {
			return ok
		}
	}
	// Joining small pieces keeps the queue's real size close to queued.
	if last := len(p.queue) - 1; last >= 0 && len(p.queue[last])+len(b) <= 4096 {
		p.queue[last] = append(p.queue[last], b...)
	} else {
		p.queue = append(p.queue, keep(b))
	}
	p.queued += len(b)
	if !p.flushing {
		p.flushing = true
		go func() { _ = p.raw.Write(p.flush) }()
	}
	return true
}

// write writes as much as fits.
func (p *port) write(b []byte) (written int, ok bool) {
	for written < len(b) {
		n, err := sysWrite(p.fd, b[written:])
		if errors.Is(err, unix.EINTR) {
			continue
		} else if err != nil || n == 0 {
			return written, err == nil || errors.Is(err, unix.EAGAIN)
		}
		written += n
	}
	return written, true
}

func (p *port) flush(uintptr) (done bool) {
	p.host.enter(func() {
		var onDrain func()
		if done, onDrain = p.writeQueue(); onDrain != nil {
			onDrain()
		}
	})
	return done
}

func (p *port) writeQueue() (done bool, onDrain func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.queue) > 0 {
		n, ok := p.write(p.queue[0])
		if !ok {
			// Nobody reads any more. The reading side finds out and cleans up.
			p.queue, p.queued, p.flushing = nil, 0, false
			return true, nil
		}
		p.queued -= n
		if p.queue[0] = p.queue[0][n:]; len(p.queue[0]) > 0 {
			return false, nil
		}
		p.queue[0], p.queue = nil, p.queue[1:]
	}
	p.queue, p.flushing = nil, false
	if p.ending.Load() {
		p.closeLocked()
		return true, nil
	}
	return true, p.onDrain
}

func (p *port) whenDrained(onDrain func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.onDrain = onDrain
}

// backlog returns the number of bytes that wait to be written.
func (p *port) backlog() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.queued
}

func (p *port) isClosed() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.closed
}

// finish closes the port once its queue has been written.
func (p *port) finish() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.ending.Store(true)
	if p.queued == 0 {
		p.closeLocked()
	}
}

// close closes the port now, dropping its queue.
func (p *port) close() { p.closeAfter(func() {}) }

// closeAfter is close, but first gives lastUse the descriptor to itself.
func (p *port) closeAfter(lastUse func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.closed {
		lastUse()
	}
	p.closeLocked()
}

func (p *port) closeLocked() {
	if p.closed {
		return
	}
	p.ending.Store(true)
	p.closed, p.queue, p.queued = true, nil, 0
	// Closing a file waits for its reader and writer, and the caller may be one.
	go func() {
		p.file.Close()
		if p.onClose != nil {
			p.onClose()
		}
	}()
}

// savedPort is a port across an upgrade.
type savedPort struct {
	FD     int
	Queue  [][]byte
	Ending bool
}

// save returns nil for a port that is closed or was never opened.
func (p *port) save() *savedPort {
	if p == nil || p.closed {
		return nil
	}
	return &savedPort{FD: p.fd, Queue: p.queue, Ending: p.ending.Load()}
}

func (p *port) restore(saved *savedPort) {
	for _, b := range saved.Queue {
		p.send(b)
	}
	if saved.Ending {
		p.finish()
	}
}

// nothingYet reports whether a read failed only because no input waits.
func nothingYet(err error) bool { return errors.Is(err, unix.EAGAIN) }

// read is read(2), repeated if a signal interrupts it.
func read(fd int, b []byte) (int, error) {
	for {
		if n, err := sysRead(fd, b); !errors.Is(err, unix.EINTR) {
			return n, err
		}
	}
}
