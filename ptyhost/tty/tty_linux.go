package tty

import (
	"errors"
	"strconv"

	"golang.org/x/sys/unix"
)

// MaxLine is the longest line that a terminal collects for a program.
const MaxLine = 4095

const getSettings, setSettings = unix.TCGETS, unix.TCSETS

func reopen(fd, flags int) (int, error) {
	reopened, err := unix.Open("/proc/self/fd/"+strconv.Itoa(fd), flags, 0)
	if errors.Is(err, unix.EACCES) {
		// After su, the device still belongs to the user who logged in.
		return unix.Open("/dev/tty", flags, 0)
	}
	return reopened, err
}

// DiscardOutput drops what was written to a terminal and is not yet displayed.
func DiscardOutput(fd int) error { return unix.IoctlSetInt(fd, unix.TCFLSH, unix.TCOFLUSH) }
