// Command foredeck-demo opens the real app on a scratch world, with real Claude Code on a scripted model.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"

	"foredeck/app/testkit"
)

func main() {
	window := flag.Bool("window", false, "open the window, in place of printing a link")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	fmt.Println("Starting Claude Code tasks on a scripted model…")
	world, err := testkit.Create()
	if err == nil {
		err = errors.Join(show(ctx, world, *window), world.Close())
	}
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func show(ctx context.Context, world *testkit.World, window bool) error {
	if err := world.StageDemo(); err != nil {
		return err
	}
	fmt.Printf("For the command line: FOREDECK_HOME=%q %s asks\n", world.Data, filepath.Join(world.Bin, "foredeck"))
	if !window {
		link, err := world.Run("open", "--print")
		if err != nil {
			return err
		}
		fmt.Printf("Open %sCtrl-C ends the demo and deletes its files.\n", link)
		<-ctx.Done()
		return nil
	}
	fmt.Println("Quitting the app ends the demo and deletes its files.")
	app := exec.CommandContext(ctx, filepath.Join(world.Bin, "foredeck-desktop"))
	app.Env, app.Stderr = world.Env, os.Stderr
	for _, name := range []string{"DISPLAY", "XAUTHORITY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS"} {
		if value, set := os.LookupEnv(name); set {
			app.Env = append(app.Env, name+"="+value)
		}
	}
	if home, err := os.UserHomeDir(); err == nil && os.Getenv("XAUTHORITY") == "" {
		app.Env = append(app.Env, "XAUTHORITY="+filepath.Join(home, ".Xauthority"))
	}
	if err := app.Run(); ctx.Err() == nil {
		return err
	}
	return nil
}
