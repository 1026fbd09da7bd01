package main

import (
	"time"

	"golang.org/x/sys/unix"
)

// processTime reads the clock that clock_getcpuclockid(3) names, since ps counts whole seconds.
func processTime(pid int) time.Duration {
	const scheduled = 2
	var used unix.Timespec
	check(unix.ClockGettime(int32(^pid<<3|scheduled), &used))
	return time.Duration(used.Nano())
}
