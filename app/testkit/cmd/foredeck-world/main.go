// Command foredeck-world lends a scratch world to tests in other languages. It prints
// the world as one line of JSON, and deletes it when standard input closes.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"io"
	"log"
	"os"

	"foredeck/app/testkit"
)

func main() {
	demo := flag.Bool("demo", false, "fill the world with the demo's tasks")
	flag.Parse()
	world, err := testkit.Create()
	if err != nil {
		log.Fatal(err)
	}
	if *demo {
		err = world.StageDemo()
	}
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(world)
	}
	if err == nil {
		_, err = io.Copy(io.Discard, os.Stdin)
	}
	if err = errors.Join(err, world.Close()); err != nil {
		log.Fatal(err)
	}
}
