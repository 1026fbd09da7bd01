package daemon

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// A port's descriptor never blocks, so these calls skip telling Go's scheduler.
// Being told wakes its monitor thread for every key, and in a flood makes it
// pass the work from thread to thread.

func sysRead(fd int, b []byte) (int, error)  { return rawIO(unix.SYS_READ, fd, b) }
func sysWrite(fd int, b []byte) (int, error) { return rawIO(unix.SYS_WRITE, fd, b) }

func rawIO(call uintptr, fd int, b []byte) (int, error) {
	n, _, errno := unix.RawSyscall(call, uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(b))), uintptr(len(b)))
	if errno != 0 {
		return 0, errno
	}
	return int(n), nil
}

func sysSettings(fd int) (settings unix.Termios, err error) {
	if _, _, errno := unix.RawSyscall(unix.SYS_IOCTL, uintptr(fd), unix.TCGETS, uintptr(unsafe.Pointer(&settings))); errno != 0 {
		return settings, errno
	}
	return settings, nil
}
