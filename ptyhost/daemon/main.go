package daemon

import (
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"foredeck/ptyhost"
)

const (
	maxLog = 1 << 20
	// Nearly all of the heap is history, which holds no pointers, so collecting
	// often costs little and keeps the process close to its live size.
	gcPercent = 20
)

// Main runs foredeck-host. Hosts of different builds run each other with these
// arguments, so they never change:
//
//	start HOME           start a host in the background, unless one runs
//	check HOME           pass a trial, load the state on standard input and say so
//	serve HOME [REASON]  carry on from the state on standard input; with a
//	                     reason, the newer binary could not
func Main(args []string) error {
	if len(args) >= 2 {
		switch home := folder(args[1]); args[0] {
		case "start":
			return start(home)
		case "check":
			return check(home)
		case "serve":
			return serve(home, strings.Join(args[2:], " "))
		}
	}
	return errors.New("usage: foredeck-host start DATA-FOLDER (foredeck does this by itself)")
}

// A folder is a data folder, in which the host has a corner of its own.
type folder string

func (f folder) path(name string) string { return filepath.Join(string(f), "host", name) }

// scratch returns a file without a name, which vanishes with its last descriptor.
func (f folder) scratch() (*os.File, error) {
	if err := os.MkdirAll(f.path(""), 0o700); err != nil {
		return nil, err
	}
	file, err := os.CreateTemp(f.path(""), "scratch")
	if err != nil {
		return nil, err
	}
	_ = os.Remove(file.Name()) // at worst, a stray file
	return file, nil
}

// start takes the lock, binds the socket and hands both to a new host, whose
// first state is simply one without panes. Clients may connect from then on.
func start(home folder) error {
	closeAllOnExec()
	if err := os.MkdirAll(home.path(""), 0o700); err != nil {
		return err
	}
	lock, err := os.OpenFile(home.path("lock"), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	defer lock.Close()
	if err := unix.Flock(int(lock.Fd()), unix.LOCK_EX|unix.LOCK_NB); errors.Is(err, unix.EWOULDBLOCK) {
		nudge(lock.Name())
		return nil
	} else if err != nil {
		return fmt.Errorf("lock %s: %w", lock.Name(), err)
	}
	if err := lock.Truncate(0); err != nil {
		return err
	}
	listener, socket, err := listen(home)
	if err != nil {
		return err
	}
	state, err := writeState(home, savedHost{Epoch: rand.Text(), Socket: socket, Lock: 3, Listener: 4}, nil)
	if err != nil {
		return err
	}
	log, err := openLog(home)
	if err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	cmd := exec.Command(self, "serve", string(home))
	cmd.Stdin, cmd.Stdout, cmd.Stderr = state, log, log
	cmd.ExtraFiles = []*os.File{lock, os.NewFile(uintptr(listener), socket)}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return err
	}
	_, err = fmt.Fprint(lock, cmd.Process.Pid)
	return err
}

// nudge tells the host that holds the lock that a client could not reach it.
// SIGCONT is harmless at any moment, even in the middle of an upgrade.
func nudge(lock string) {
	text, _ := os.ReadFile(lock)
	if pid, err := strconv.Atoi(string(text)); err == nil && pid > 0 {
		_ = unix.Kill(pid, unix.SIGCONT)
	}
}

func openLog(home folder) (*os.File, error) {
	path := ptyhost.LogPath(string(home))
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	if info, err := os.Stat(path); err == nil && info.Size() > maxLog {
		_ = os.Rename(path, path+".old")
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
}

func listen(home folder) (fd int, path string, err error) {
	if path, err = ptyhost.SocketPath(string(home)); err != nil {
		return -1, "", err
	}
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	if fd, err = unix.Socket(unix.AF_UNIX, unix.SOCK_STREAM, 0); err != nil {
		return -1, "", err
	}
	unix.CloseOnExec(fd)
	_ = os.Remove(path) // left by a host that was killed
	if err = unix.Bind(fd, &unix.SockaddrUnix{Name: path}); err == nil {
		err = unix.Listen(fd, unix.SOMAXCONN)
	}
	if err != nil {
		unix.Close(fd)
		return -1, "", fmt.Errorf("listen on %s: %w", path, err)
	}
	return fd, path, nil
}

// serve runs the host until it is shut down or replaced.
func serve(home folder, refusal string) error {
	// Catching a signal also gives panes its default, even if we were started with it ignored.
	exits, stops, nudges := make(chan os.Signal, 1), make(chan os.Signal, 1), make(chan os.Signal, 1)
	signal.Notify(exits, unix.SIGCHLD)
	signal.Notify(stops, unix.SIGTERM, unix.SIGINT)
	signal.Notify(nudges, unix.SIGCONT, unix.SIGHUP, unix.SIGTSTP, unix.SIGTTIN, unix.SIGTTOU)

	h, saved, err := load(home)
	if err != nil && refusal == "" {
		return fallBack(home, err)
	} else if err != nil {
		return err
	}
	closeAllOnExec()
	h.resume(saved, refusal)
	slog.Info("serving", "pid", h.info.PID, "build", h.info.Build, "panes", len(saved.Panes))
	debug.SetGCPercent(gcPercent)
	h.tidySoon()
	for {
		h.enter(h.reap)
		select {
		case <-exits:
		case <-stops:
			h.enter(func() { h.shutdown(nil) })
		case <-nudges:
			h.restoreSocket()
		}
	}
}

// closeAllOnExec keeps inherited descriptors out of our children.
func closeAllOnExec() {
	dir, err := os.Open("/dev/fd")
	if err != nil {
		return
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(-1)
	for _, name := range names {
		if fd, err := strconv.Atoi(name); err == nil && fd > unix.Stderr {
			unix.CloseOnExec(fd)
		}
	}
}
