package main

import (
	"cmp"
	"fmt"
	"os/exec"
	"runtime"
	"strings"

	"foredeck/app/api"
)

// machine describes where the figures were taken.
func machine() string {
	processor := cmp.Or(
		firstLine("sed", "-n", `s/^model name[^:]*: //p`, "/proc/cpuinfo"),
		firstLine("sysctl", "-n", "machdep.cpu.brand_string"),
		runtime.GOARCH,
	)
	_, load, _ := strings.Cut(firstLine("uptime"), "load ")
	return fmt.Sprintf("Foredeck %s, %s, %s, %s; %d cores of %s; load %s.",
		api.Version, cmp.Or(firstLine("tmux", "-V"), "no tmux"), runtime.Version(), firstLine("uname", "-sr"),
		runtime.NumCPU(), processor, strings.Replace(load, ":", " at the start", 1))
}

// firstLine is empty for a command that this machine lacks.
func firstLine(name string, args ...string) string {
	out, _ := exec.Command(name, args...).Output()
	line, _, _ := strings.Cut(string(out), "\n")
	return line
}
