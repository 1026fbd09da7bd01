package main

import (
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// cpuTime sums the user and system time of the processes.
func cpuTime(pids ...int) (total time.Duration) {
	for _, pid := range pids {
		total += processTime(pid)
	}
	return total
}

func residentMB(pid int) float64 { return must(strconv.ParseFloat(ps("rss", pid), 64)) * 1024 / 1e6 }

func ps(column string, pid int) string {
	return strings.TrimSpace(string(must(exec.Command("ps", "-o", column+"=", "-p", strconv.Itoa(pid)).Output())))
}
