package cli

import (
	"context"
	"errors"
	"strconv"

	"github.com/spf13/cobra"

	"foredeck/app/api"
	"foredeck/app/launch"
)

func (a *app) serveCommand(serve func(context.Context) error) *cobra.Command {
	return &cobra.Command{
		Use: "serve", Short: "Run the backend in the foreground", Args: cobra.NoArgs,
		Long: "Run the backend in the foreground. Other commands start one in the background when they need it.",
		RunE: a.run(func(ctx context.Context, _ []string) error { return serve(ctx) }),
	}
}

func (a *app) statusCommand() *cobra.Command {
	return &cobra.Command{
		Use: "status", Short: "Describe the running backend, without starting one", Args: cobra.NoArgs,
		RunE: a.run(func(ctx context.Context, _ []string) error {
			client, _, err := launch.Dial(surface)
			if err != nil {
				return err
			}
			status, err := client.Status(ctx)
			if err != nil {
				return err
			}
			return a.say(status, "%s", table([][]string{
				{"Version", status.Version}, {"Backend", strconv.Itoa(status.PID)}, {"Pane host", strconv.Itoa(status.HostPID)}, {"URL", status.URL},
			}))
		}),
	}
}

func (a *app) shutdownCommand() *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use: "shutdown", Short: "Stop the backend; agents keep running", Args: cobra.NoArgs,
		RunE: a.run(func(ctx context.Context, _ []string) error {
			client, dir, err := launch.Dial(surface)
			if err != nil {
				return err
			}
			err = launch.Stop(ctx, client, dir, all)
			result := map[string]bool{"stopped": err == nil}
			switch {
			case errors.Is(err, api.ErrNoBackend):
				return a.say(result, "The backend was not running.")
			case err != nil:
				return err
			case all:
				return a.say(result, "Stopped the backend, the pane host and every terminal.")
			}
			return a.say(result, "Stopped the backend. Agents keep running.")
		}),
	}
	cmd.Flags().BoolVar(&all, "all", false, "also end every terminal and the pane host")
	return cmd
}

func (a *app) hostCommand() *cobra.Command {
	return parent("host", "Manage the pane host", &cobra.Command{
		Use: "upgrade", Short: "Replace the pane host with the installed binary, keeping every terminal", Args: cobra.NoArgs,
		RunE: a.connected(func(ctx context.Context, client *api.Client, _ []string) error {
			status, err := client.UpgradeHost(ctx)
			if err != nil {
				return err
			}
			return a.say(status, "The pane host (process %d) now runs the installed binary.", status.HostPID)
		}),
	})
}
