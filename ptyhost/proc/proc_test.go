package proc

import (
	"net"
	"os"
	"slices"
	"testing"

	"golang.org/x/sys/unix"
)

func TestFamily(t *testing.T) {
	all := []Process{
		{PID: 11, Parent: 1, Session: 10, Started: 5},  // an orphan in the session
		{PID: 12, Parent: 11, Session: 12, Started: 6}, // its child, in a session of its own
		{PID: 13, Parent: 1, Session: 13, Started: 7},  // a daemon
	}
	for name, c := range map[string]struct {
		known []Process
		ours  bool
		want  []int
	}{
		"the session and its descendants":       {ours: true, want: []int{11, 12}},
		"a known member vouches for a session":  {known: all[:1], want: []int{11, 12}},
		"a known process stays after detaching": {known: all[2:], want: []int{13}},
		"reused numbers belong to strangers":    {known: []Process{{PID: 11, Session: 10, Started: 1}}},
	} {
		var got []int
		for _, p := range Family(all, c.known, 10, c.ours) {
			got = append(got, p.PID)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestPeerPID(t *testing.T) {
	fds, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer unix.Close(fds[1])
	file := os.NewFile(uintptr(fds[0]), "socket")
	defer file.Close()
	conn, err := net.FileConn(file)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	if pid, err := PeerPID(conn.(*net.UnixConn)); pid != os.Getpid() {
		t.Fatalf("got %d, %v", pid, err)
	}
}
