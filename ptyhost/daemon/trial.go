package daemon

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"

	"foredeck/ptyhost"
)

const (
	trialFolder = "upgrade-trial"
	// trialTimeout leaves time to clean up before the dry run is killed.
	trialTimeout = dryRunTimeout * 2 / 3
)

// trial runs this binary as a host of its own and has it take over a live pane.
// That finds a binary that can load the state and yet would crash serving it.
func trial(home folder) error {
	if filepath.Base(string(home)) == trialFolder {
		return nil // this is the dry run of the trial's own upgrade
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	dir := home.path(trialFolder)
	sockets, err := ptyhost.RuntimeDir(dir)
	if err != nil {
		return err
	}
	defer os.RemoveAll(sockets)
	defer os.RemoveAll(dir)
	ctx, cancel := context.WithTimeout(context.Background(), trialTimeout)
	defer cancel()
	if err := takeOver(ctx, dir, self); err != nil {
		log, _ := os.ReadFile(ptyhost.LogPath(dir))
		if _, crash, found := strings.Cut(string(log), "panic: "); found {
			crash, _, _ = strings.Cut(crash, "\n")
			err = errors.New(crash)
		}
		return fmt.Errorf("a trial host broke down: %w", err)
	}
	return nil
}

func takeOver(ctx context.Context, dir, binary string) error {
	host, err := ptyhost.Start(ctx, dir, binary)
	if err != nil {
		return err
	}
	info, err := host.Info(ctx)
	if err != nil {
		return err
	}
	// Killing the host also ends the wait for its journal, and hangs up on its pane.
	kill := func() { _ = unix.Kill(info.PID, unix.SIGKILL) }
	defer kill()
	defer context.AfterFunc(ctx, kill)()

	const id = "trial"
	spec := ptyhost.Spec{ID: id, Path: "/bin/sh", Args: []string{"-c", "read line"}, Dir: "/", Cols: 80, Rows: 24}
	if _, err := host.Spawn(ctx, spec); err != nil {
		return err
	}
	viewer, err := host.View(ctx, id)
	if err != nil {
		return err
	}
	defer viewer.Close()
	journal, err := host.Journal(ctx)
	if err != nil {
		return err
	}
	defer journal.Close()
	if err := host.Upgrade(ctx, binary); err != nil {
		return err
	}
	if err := viewer.Input([]byte("\n")); err != nil {
		return err
	}
	_, err = journal.Next() // the program's exit
	return err
}
