// Command foredeck-desktop is Foredeck's window.
package main

import (
	_ "embed"
	"flag"
	"fmt"
	"os"

	"foredeck/app/desktop"
)

//go:embed build/appicon.png
var icon []byte

func main() {
	selfTest := flag.Bool("self-test", false, "try every native call and the page's connection on a scratch data folder, then exit")
	flag.Parse()
	run := desktop.Run
	if *selfTest {
		run = desktop.SelfTest
	}
	if err := run(icon); err != nil {
		fmt.Fprintln(os.Stderr, "foredeck-desktop:", err)
		os.Exit(1)
	}
}
