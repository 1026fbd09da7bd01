// Package tty reads and changes the settings of terminal devices.
package tty

import (
	"bytes"
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// Settings returns a terminal's line settings.
func Settings(fd int) (unix.Termios, error) {
	settings, err := unix.IoctlGetTermios(fd, getSettings)
	if err != nil {
		return unix.Termios{}, err
	}
	return *settings, nil
}

// Apply sets a terminal's line settings at once.
func Apply(fd int, settings unix.Termios) error {
	return unix.IoctlSetTermios(fd, setSettings, &settings)
}

// Size returns a terminal's size in cells.
func Size(fd int) (cols, rows int, err error) {
	size, err := unix.IoctlGetWinsize(fd, unix.TIOCGWINSZ)
	if err != nil {
		return 0, 0, err
	}
	return int(size.Col), int(size.Row), nil
}

// Resize sets a terminal's size, which tells its program with SIGWINCH.
func Resize(fd, cols, rows int) error {
	return unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{Col: uint16(cols), Row: uint16(rows)})
}

// Device returns the number that tells a terminal from all others.
func Device(fd int) (uint64, error) {
	var stat unix.Stat_t
	err := unix.Fstat(fd, &stat)
	return uint64(stat.Rdev), err //nolint:unconvert // it is narrower on macOS
}

// Reopen returns a new, non-blocking descriptor for f's terminal. A duplicate
// would not do: it shares its blocking mode with the user's shell.
func Reopen(f *os.File) (int, error) {
	raw, err := f.SyscallConn()
	if err != nil {
		return -1, err
	}
	reopened := -1
	if closed := raw.Control(func(fd uintptr) {
		if _, err = Settings(int(fd)); err != nil {
			err = fmt.Errorf("%s is not a terminal", f.Name())
			return
		}
		reopened, err = reopen(int(fd), unix.O_RDWR|unix.O_NOCTTY|unix.O_NONBLOCK|unix.O_CLOEXEC)
	}); closed != nil {
		return -1, closed
	}
	return reopened, err
}

// WouldTruncate reports whether the terminal is collecting lines and p has one
// longer than MaxLine, whose end the kernel would silently drop.
func WouldTruncate(fd int, p []byte) bool {
	if len(p) <= MaxLine {
		return false
	}
	if settings, err := Settings(fd); err != nil || settings.Lflag&unix.ICANON == 0 {
		return false
	}
	for line := range bytes.FieldsFuncSeq(p, func(r rune) bool { return r == '\r' || r == '\n' }) {
		if len(line) > MaxLine {
			return true
		}
	}
	return false
}
