package daemon

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"foredeck/ptyhost/wire"
)

const (
	previousBinary = "foredeck-host.previous"
	dryRunTimeout  = 15 * time.Second
	// dryRunPassed tells a host that loaded the state from a program that merely exits 0.
	dryRunPassed = "the state loads"
)

// upgrade replaces the program with binary. If that works, binary answers l.
func (h *host) upgrade(l *link, binary string) {
	h.upgrading.Lock()
	defer h.upgrading.Unlock()
	err := h.rehearse(binary)
	if err == nil {
		err = h.keepBinary()
	}
	if err == nil {
		err = h.become(binary, l)
	}
	_ = os.Remove(h.home.path(previousBinary))
	slog.Error("upgrade failed", "binary", binary, "error", err)
	h.enter(func() {
		l.answer(wire.Response{}, fmt.Errorf("cannot upgrade to %s, so the old binary still serves: %w", binary, err))
	})
}

// rehearse has binary load a copy of the state. The panes run meanwhile, so a
// binary that hangs harms none.
func (h *host) rehearse(binary string) error {
	h.gate.Lock()
	state, _, err := h.save(nil)
	h.gate.Unlock()
	if err != nil {
		return err
	}
	defer state.Close()
	ctx, cancel := context.WithTimeout(context.Background(), dryRunTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, binary, "check", string(h.home))
	var out excerpt
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = state, &out, &out, time.Second
	err = cmd.Run()
	said := strings.TrimSpace(string(out))
	switch {
	case ctx.Err() != nil:
		return fmt.Errorf("its dry run took more than %v", dryRunTimeout)
	case err != nil && said != "":
		return fmt.Errorf("its dry run failed: %s (%w)", said, err)
	case err != nil:
		return fmt.Errorf("its dry run failed: %w", err)
	case said != dryRunPassed:
		return errors.New("it is not a pane host")
	}
	return nil
}

// An excerpt keeps the start of what is written to it, so that a binary that
// prints without end cannot use up the host's memory.
type excerpt []byte

func (e *excerpt) Write(b []byte) (int, error) {
	const limit = 500
	*e = append(*e, b[:min(len(b), limit-len(*e))]...)
	return len(b), nil
}

// check is the dry run.
func check(home folder) error {
	if err := trial(home); err != nil {
		return err
	}
	if _, _, err := load(home); err != nil {
		return err
	}
	fmt.Println(dryRunPassed)
	return nil
}

// keepBinary copies the running binary to where the next one can fall back on it.
func (h *host) keepBinary() error {
	path := h.home.path(previousBinary)
	_ = os.Remove(path)
	// A child forked now would hold the copy open for writing, which forbids running it.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	kept, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o700)
	if err != nil {
		return err
	}
	_, err = io.Copy(kept, io.NewSectionReader(h.binary, 0, math.MaxInt64))
	return errors.Join(err, kept.Close())
}

// become returns only if binary could not be run.
func (h *host) become(binary string, upgrader *link) error {
	h.gate.Lock()
	defer h.gate.Unlock()
	state, fds, err := h.save(upgrader)
	if err != nil {
		return err
	}
	defer state.Close()
	defer releaseState()
	defer closeAllOnExec()
	if err := unix.Dup2(int(state.Fd()), unix.Stdin); err != nil {
		return err
	}
	for _, fd := range fds {
		if _, err := unix.FcntlInt(uintptr(fd), unix.F_SETFD, 0); err != nil {
			return err
		}
	}
	slog.Info("upgrading", "binary", binary)
	return syscall.Exec(binary, []string{binary, "serve", string(h.home)}, os.Environ())
}

// fallBack hands the state, untouched, back to the binary that wrote it.
func fallBack(home folder, reason error) error {
	previous := home.path(previousBinary)
	return errors.Join(reason, syscall.Exec(previous, []string{previous, "serve", string(home), reason.Error()}, os.Environ()))
}

// releaseState frees the disk space of the state file on standard input.
func releaseState() {
	if null, err := os.Open(os.DevNull); err == nil {
		_ = unix.Dup2(int(null.Fd()), unix.Stdin)
		null.Close()
	}
}
