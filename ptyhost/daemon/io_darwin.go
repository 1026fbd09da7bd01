package daemon

import (
	"golang.org/x/sys/unix"

	"foredeck/ptyhost/tty"
)

func sysRead(fd int, b []byte) (int, error)  { return unix.Read(fd, b) }
func sysWrite(fd int, b []byte) (int, error) { return unix.Write(fd, b) }

func sysSettings(fd int) (unix.Termios, error) { return tty.Settings(fd) }
