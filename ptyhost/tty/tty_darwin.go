package tty

import (
	"errors"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// MaxLine is the longest line that a terminal collects for a program.
const MaxLine = 1023

const getSettings, setSettings = unix.TIOCGETA, unix.TIOCSETA

// reopen finds the device by its number, as ttyname does: /dev/fd only
// duplicates here, and kqueue cannot watch /dev/tty.
func reopen(fd, flags int) (int, error) {
	var want, got unix.Stat_t
	if err := unix.Fstat(fd, &want); err != nil {
		return -1, err
	}
	paths, err := filepath.Glob("/dev/tty?*")
	if err != nil {
		return -1, err
	}
	for _, path := range paths {
		if unix.Stat(path, &got) == nil && got.Rdev == want.Rdev {
			return unix.Open(path, flags, 0)
		}
	}
	return -1, errors.New("the terminal has no device of its own under /dev")
}

// DiscardOutput drops what was written to a terminal and is not yet displayed.
func DiscardOutput(fd int) error { return unix.IoctlSetPointerInt(fd, unix.TIOCFLUSH, unix.TCOFLUSH) }
