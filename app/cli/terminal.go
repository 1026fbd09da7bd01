package cli

import (
	"context"

	"github.com/spf13/cobra"

	"foredeck/app/api"
)

func (a *app) screenCommand() *cobra.Command {
	var history, ansi bool
	cmd := &cobra.Command{Use: "screen TASK", Short: "Print a task's screen, without marking its result as read"}
	cmd.Flags().BoolVar(&history, "history", false, "include the lines that have scrolled off")
	cmd.Flags().BoolVar(&ansi, "ansi", false, "keep colours and styles")
	return a.onTask(cmd, 0, func(ctx context.Context, client *api.Client, task api.Task, _ []string) error {
		if !a.json {
			return client.WriteScreen(ctx, a.out, task.ID, history, ansi)
		}
		screen, err := client.Screen(ctx, task.ID, history, ansi)
		if err != nil {
			return err
		}
		return a.print(screen, nil)
	})
}

func (a *app) keysCommand() *cobra.Command {
	var stdin bool
	cmd := &cobra.Command{
		Use: "keys TASK TEXT", Short: "Write bytes to a task's terminal, as if typed",
		Long:    "Write bytes to a task's terminal, as if typed. Nothing is added or translated, and a dialog takes them like any keys.",
		Example: "  foredeck keys shell $'make test\\r'\n  foredeck keys shell --stdin < paste.txt",
	}
	cmd.Flags().BoolVar(&stdin, "stdin", false, "take the bytes from standard input, in place of TEXT")
	a.onTask(cmd, 1, func(ctx context.Context, client *api.Client, task api.Task, args []string) (err error) {
		var keys []byte
		if !stdin {
			keys = []byte(args[0])
		} else if keys, err = readStdin(); err != nil {
			return err
		}
		if err := client.Keys(ctx, task.ID, keys); err != nil {
			return err
		}
		return a.print(task, func() string { return "" })
	})
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if stdin {
			return cobra.ExactArgs(1)(cmd, args)
		}
		return cobra.ExactArgs(2)(cmd, args)
	}
	return cmd
}
