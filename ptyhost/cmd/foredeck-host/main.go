// Command foredeck-host is the pane host. Foredeck starts it when it is needed.
package main

import (
	"fmt"
	"os"

	"foredeck/ptyhost/daemon"
)

func main() {
	if err := daemon.Main(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "foredeck-host:", err)
		os.Exit(1)
	}
}
