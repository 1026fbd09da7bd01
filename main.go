// Command foredeck-desktop is Foredeck's window.
package main

import (
	_ "embed"
	"fmt"
	"os"

	"foredeck/app/desktop"
)

//go:embed build/appicon.png
var icon []byte

func main() {
	if err := desktop.Run(icon); err != nil {
		fmt.Fprintln(os.Stderr, "foredeck-desktop:", err)
		os.Exit(1)
	}
}
