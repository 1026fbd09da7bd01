package main

import (
	"strings"
	"time"
)

// processTime reads minutes, seconds and hundredths, as in 1:02.34.
func processTime(pid int) time.Duration {
	return must(time.ParseDuration(strings.Replace(ps("time", pid), ":", "m", 1) + "s"))
}
