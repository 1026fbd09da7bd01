package desktop

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"github.com/gofrs/flock"

	"foredeck/app/home"
)

var errSeatTaken = errors.New("this data folder already has a window")

// seat is the right to be a data folder's one window. A later launch knocks through a named pipe.
// Wails' own lock is not used, because on Linux it does nothing without a session bus.
type seat struct {
	lock *flock.Flock
	door *os.File
}

// takeSeat takes the seat, or else knocks and returns errSeatTaken.
func takeSeat(dir home.Dir) (*seat, error) {
	pipe := dir.Path("window.pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, &fs.PathError{Op: "mkfifo", Path: pipe, Err: err}
	}
	door, err := os.OpenFile(pipe, os.O_RDWR, 0) // both ways, so that opening waits for nobody
	if err != nil {
		return nil, err
	}
	lock := flock.New(dir.Path("window.lock"))
	free, err := lock.TryLock()
	if free {
		return &seat{lock, door}, nil
	}
	defer door.Close()
	if err == nil {
		_, err = door.Write([]byte{0})
	}
	if err != nil {
		return nil, err
	}
	return nil, errSeatTaken
}

// onKnock calls answer for each later launch, until the seat is left.
func (s *seat) onKnock(answer func()) {
	for {
		if _, err := s.door.Read(make([]byte, 1)); err != nil {
			return
		}
		answer()
	}
}

func (s *seat) leave() {
	s.door.Close()
	s.lock.Close()
}
