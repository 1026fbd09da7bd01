package home

import (
	"os"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// RealPath is the one path of a folder, without links. A Mac's disk finds a folder by any case or
// Unicode form of its name, and only the kernel's spelling matches the paths that git records.
func RealPath(dir string) (string, error) {
	folder, err := os.Open(dir)
	if err != nil {
		return "", err
	}
	defer folder.Close()
	path := new([unix.PathMax]byte)
	var pinned runtime.Pinner // the address travels as an integer
	pinned.Pin(path)
	defer pinned.Unpin()
	if _, err := unix.FcntlInt(folder.Fd(), unix.F_GETPATH, int(uintptr(unsafe.Pointer(path)))); err != nil {
		return "", &os.PathError{Op: "resolve", Path: dir, Err: err}
	}
	return unix.ByteSliceToString(path[:]), nil
}
