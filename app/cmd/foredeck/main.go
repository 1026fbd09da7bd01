// Command foredeck is the command line, and with `serve` the backend.
package main

import (
	"os"

	"foredeck/app/backend"
	"foredeck/app/cli"
)

func main() {
	os.Exit(cli.Main(backend.Serve))
}
