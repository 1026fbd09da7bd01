// Package cli is the foredeck command: a client of the API, for people and for scripts.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"foredeck/app/api"
	"foredeck/app/launch"
)

const surface = "cli"

// The exit statuses that scripts rely on.
const (
	exitFailed      = 1
	exitUsage       = 2
	exitNoBackend   = 3
	exitTimeout     = 124
	exitInterrupted = 130
)

// exitError gives a failure its own exit status.
type exitError struct {
	error
	status int
}

func usage(format string, args ...any) error {
	return exitError{fmt.Errorf(format, args...), exitUsage}
}

// app is what every command shares.
type app struct {
	*printer
	// running is set once the command line has been accepted.
	running bool
}

// Main runs the command line and returns its exit status. serve runs the backend.
func Main(serve func(context.Context) error) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	a := &app{printer: newPrinter(os.Stdout)}
	cmd, err := a.root(serve).ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	status := exitFailed
	exit, explicit := errors.AsType[exitError](err)
	switch {
	case ctx.Err() != nil:
		return exitInterrupted
	case explicit:
		status = exit.status
	case !a.running:
		status = exitUsage
	case errors.Is(err, api.ErrNoBackend):
		status = exitNoBackend
	}
	fmt.Fprintln(os.Stderr, "foredeck:", err)
	if status == exitUsage {
		fmt.Fprintf(os.Stderr, "Usage: %s\nRun `%s --help` for more.\n", synopsis(cmd), cmd.CommandPath())
	}
	return status
}

func synopsis(cmd *cobra.Command) string {
	if cmd.HasSubCommands() {
		return cmd.CommandPath() + " COMMAND"
	}
	return cmd.UseLine()
}

func (a *app) root(serve func(context.Context) error) *cobra.Command {
	root := &cobra.Command{
		Use:   "foredeck",
		Short: "Run many coding agents at once, and answer the one that needs you",
		Long: `Foredeck keeps each coding agent in a terminal that outlives the app, and shows which one needs you.

TASK is an id, a unique id prefix, a title, or project/title.
Exit status: 0 done, 1 refused or failed, 2 wrong usage, 3 no backend, 124 timed out.`,
		Version:       api.Version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print one JSON value")
	for _, group := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Tasks:", []*cobra.Command{a.newCommand(), a.lsCommand(), a.showCommand(), a.waitCommand(), a.logCommand(), a.renameCommand(), a.interruptCommand(), a.endCommand()}},
		{"Asks:", []*cobra.Command{a.asksCommand(), a.allowCommand(), a.denyCommand(), a.answerCommand(), a.releaseCommand()}},
		{"Terminals:", []*cobra.Command{a.attachCommand(), a.tuiCommand(), a.screenCommand(), a.keysCommand()}},
		{"Git:", []*cobra.Command{a.changesCommand(), a.diffCommand(), a.commitCommand(), a.filesCommand(), a.checkoutCommand()}},
		{"Set-up:", []*cobra.Command{a.openCommand(), a.projectCommand(), a.configCommand(), a.deckCommand(), a.doctorCommand()}},
		{"Backend:", []*cobra.Command{a.serveCommand(serve), a.statusCommand(), a.shutdownCommand(), a.hostCommand()}},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, cmd := range group.commands {
			cmd.GroupID = group.title
			root.AddCommand(cmd)
		}
	}
	return root
}

type runner = func(*cobra.Command, []string) error

// run marks the point after which an error is no longer one of usage.
func (a *app) run(body func(ctx context.Context, args []string) error) runner {
	return func(cmd *cobra.Command, args []string) error {
		a.running = true
		return body(cmd.Context(), args)
	}
}

// connected runs body with a backend, which it starts if need be.
func (a *app) connected(body func(ctx context.Context, client *api.Client, args []string) error) runner {
	return a.run(func(ctx context.Context, args []string) error {
		client, err := launch.Connect(ctx, surface)
		if err != nil {
			return err
		}
		return body(ctx, client, args)
	})
}

// parent is a command that only holds others.
func parent(use, short string, children ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{
		Use: use, Short: short, Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return usage("%s needs a subcommand", use) },
	}
	cmd.AddCommand(children...)
	return cmd
}
