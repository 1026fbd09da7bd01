package daemon

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"foredeck/ptyhost/hook"
	"foredeck/ptyhost/screen"
	"foredeck/ptyhost/tty"
	"foredeck/ptyhost/wire"
)

const maxID = 200

func (h *host) spawn(spec wire.Spec) (wire.Pane, error) {
	if err := checkSpec(spec); err != nil {
		return wire.Pane{}, err
	}
	// The lock is held until the pane is listed, so that its program can neither
	// call a hook nor pass for the user before then.
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.stopping {
		return wire.Pane{}, errors.New("the pane host is shutting down")
	}
	if h.panes[spec.ID] != nil {
		return wire.Pane{}, fmt.Errorf("%w: %q", wire.ErrExists, spec.ID)
	}
	p := h.newPane(paneState{ID: spec.ID, Agent: spec.Agent, Credential: rand.Text(), Own: wire.Size{Cols: spec.Cols, Rows: spec.Rows}})
	master, slave, err := openPTY(p.Own)
	if err != nil {
		return wire.Pane{}, fmt.Errorf("open a terminal: %w", err)
	}
	defer slave.Close()
	p.Device, _ = tty.Device(int(slave.Fd()))
	cmd := &exec.Cmd{
		Path: spec.Path, Args: append([]string{spec.Path}, spec.Args...), Dir: spec.Dir,
		Env: slices.Concat(spec.Env, []string{
			hook.EnvPane + "=" + p.ID, hook.EnvSocket + "=" + h.socket, hook.EnvCredential + "=" + p.Credential,
		}),
		Stdin: slave, Stdout: slave, Stderr: slave,
		SysProcAttr: &syscall.SysProcAttr{Setsid: true, Setctty: true},
	}
	if err := cmd.Start(); err != nil {
		unix.Close(master)
		return wire.Pane{}, explainStart(spec, err)
	}
	p.PID = cmd.Process.Pid
	_ = cmd.Process.Release() // reap waits by PID, which also works after an upgrade
	p.screen = screen.New(spec.Cols, spec.Rows, p)
	p.master = newPort(h, master, p.readOutput)
	p.master.start()
	h.panes[p.ID] = p
	return p.describe(), nil
}

func checkSpec(spec wire.Spec) error {
	if spec.ID == "" || len(spec.ID) > maxID {
		return fmt.Errorf("a pane needs an ID of 1 to %d bytes", maxID)
	}
	if spec.Path == "" {
		return errors.New("a pane needs a program to run")
	}
	if !filepath.IsAbs(spec.Dir) {
		return fmt.Errorf("a pane's folder must be an absolute path, not %q", spec.Dir)
	}
	switch info, err := os.Stat(spec.Dir); {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("the folder %s does not exist", spec.Dir)
	case err != nil:
		return err
	case !info.IsDir():
		return fmt.Errorf("%s is not a folder", spec.Dir)
	}
	if err := unix.Access(spec.Dir, unix.X_OK); err != nil {
		return fmt.Errorf("enter the folder %s: %w", spec.Dir, err)
	}
	return wire.Size{Cols: spec.Cols, Rows: spec.Rows}.Check()
}

func explainStart(spec wire.Spec, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(spec.Path); err == nil {
			return fmt.Errorf("the interpreter that %s needs does not exist", spec.Path)
		}
		return fmt.Errorf("the program %s does not exist", spec.Path)
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("run %s: %w", spec.Path, err)
}

// openPTY returns the master as a bare descriptor, for a port to own.
func openPTY(size wire.Size) (int, *os.File, error) {
	master, slave, err := pty.Open()
	if err != nil {
		return -1, nil, err
	}
	defer master.Close()
	fd := -1
	if err = prepareSlave(int(slave.Fd()), size); err == nil {
		fd, err = unix.FcntlInt(master.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	}
	if err != nil {
		slave.Close()
		return -1, nil, err
	}
	return fd, slave, nil
}

func prepareSlave(fd int, size wire.Size) error {
	settings, err := tty.Settings(fd)
	if err != nil {
		return err
	}
	settings.Iflag |= unix.IUTF8 // so that Backspace erases a whole character
	return errors.Join(tty.Apply(fd, settings), tty.Resize(fd, size.Cols, size.Rows))
}
