package hook

import (
	"io"
	"os"
	"syscall"
	"time"

	"foredeck/ptyhost/wire/frame"
)

const (
	// stdinPatience bounds the wait for a caller that never closes its input.
	stdinPatience = 5 * time.Second
	// hostPatience is how long a plain hook may keep its agent waiting.
	hostPatience = 200 * time.Millisecond
)

// Run relays standard input to the host and, if hold is set, prints the reply.
// It reports no failure, since an agent would show that as its own, and it
// exits the process when its patience runs out.
func Run(hold bool) {
	giveUp := time.AfterFunc(stdinPatience, func() { os.Exit(0) })
	kind, payload := read(os.Stdin, hold)
	if kind == frame.HeldHook {
		giveUp.Stop()
	} else {
		giveUp.Reset(hostPatience)
	}
	host, err := dial(os.Getenv(EnvSocket))
	if err != nil {
		return
	}
	if _, err := host.Write(frame.New(kind, []byte(os.Getenv(EnvCredential)+"\n"), payload)); err != nil {
		return
	}
	if t, reply, err := frame.Read(host); err == nil && t == frame.HookReply {
		// Not os.Stdout, which dies by SIGPIPE if the agent has stopped listening.
		if stdout, err := syscall.Dup(syscall.Stdout); err == nil {
			_, _ = os.NewFile(uintptr(stdout), "stdout").Write(reply)
		}
	}
}

// read consumes all of r, so that the agent's write never fails.
func read(r io.Reader, hold bool) (frame.Type, []byte) {
	if hold {
		whole := head{limit: MaxHeld}
		_, _ = io.Copy(&whole, r)
		if whole.overflowed {
			return frame.RefusedHook, []byte("the payload is too large: a held hook may have 8 MB")
		}
		return frame.HeldHook, whole.data
	}
	whole, cut := head{limit: MaxPlain}, cutter{out: head{limit: MaxPlain}}
	_, _ = io.Copy(io.MultiWriter(&whole, &cut), r)
	payload := cut.out
	if !cut.balanced() {
		payload = whole
	}
	if payload.overflowed {
		return frame.RefusedHook, []byte("the payload is too large: a hook may have 1 MB once long strings are cut")
	}
	return frame.Hook, payload.data
}

func dial(path string) (*os.File, error) {
	fd, err := syscall.Socket(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return nil, err
	}
	// With room for the payload, it reaches even a host that is too busy to read in time.
	_ = syscall.SetsockoptInt(fd, syscall.SOL_SOCKET, syscall.SO_SNDBUF, MaxPlain)
	return os.NewFile(uintptr(fd), path), syscall.Connect(fd, &syscall.SockaddrUnix{Name: path})
}

// A head keeps what is written to it until that passes a limit.
type head struct {
	limit      int
	data       []byte
	overflowed bool
}

func (h *head) Write(p []byte) (int, error) {
	if h.overflowed = h.overflowed || len(h.data)+len(p) > h.limit; !h.overflowed {
		h.data = append(h.data, p...)
	}
	return len(p), nil
}
