// Command foredeck-hook passes an agent's hook payload from standard input to
// the pane host. With --hold it waits for the reply and prints it. It always
// exits 0.
package main

import (
	"os"

	"foredeck/ptyhost/hook"
)

func main() {
	hook.Run(len(os.Args) > 1 && os.Args[1] == "--hold")
}
