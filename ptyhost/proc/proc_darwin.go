package proc

import "golang.org/x/sys/unix"

const zombie = 5 // SZOMB in sys/proc.h

// Find describes a live process, or returns ErrGone.
func Find(pid int) (Process, error) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return Process{}, ErrGone
	}
	return describe(info)
}

// All lists the live processes.
func All() ([]Process, error) {
	infos, err := unix.SysctlKinfoProcSlice("kern.proc.all")
	if err != nil {
		return nil, err
	}
	var all []Process
	for i := range infos {
		if p, err := describe(&infos[i]); err == nil {
			all = append(all, p)
		}
	}
	return all, nil
}

func describe(info *unix.KinfoProc) (Process, error) {
	pid := int(info.Proc.P_pid)
	// The kernel's record leaves the session out. To getsid, 0 means the caller.
	session, err := unix.Getsid(pid)
	if err != nil || pid == 0 || info.Proc.P_stat == zombie {
		return Process{}, ErrGone
	}
	return Process{
		PID:     pid,
		Parent:  int(info.Eproc.Ppid),
		Session: session,
		Started: uint64(info.Proc.P_starttime.Nano()),
	}, nil
}

// SocketPID returns the process at the far end of a Unix socket.
func SocketPID(fd int) (int, error) {
	return unix.GetsockoptInt(fd, unix.SOL_LOCAL, unix.LOCAL_PEERPID)
}

// SocketUID returns the user who opened the far end of a Unix socket.
func SocketUID(fd int) (int, error) {
	peer, err := unix.GetsockoptXucred(fd, unix.SOL_LOCAL, unix.LOCAL_PEERCRED)
	if err != nil {
		return 0, err
	}
	return int(peer.Uid), nil
}
