package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"foredeck/app/api"
	"foredeck/app/launch"
)

func stateNames() (names []string) {
	for _, state := range api.States {
		names = append(names, string(state))
	}
	return names
}

func (a *app) waitCommand() *cobra.Command {
	var states []string
	var timeout time.Duration
	cmd := &cobra.Command{
		Use:     "wait TASK --state S[,S]",
		Short:   "Wait until a task is in one of some states",
		Long:    "Wait until a task is in one of some states, and print it. It fails if the task ends first.\n\nStates: " + strings.Join(stateNames(), ", ") + ".",
		Example: "  foredeck wait login --state waiting,done,error --timeout 10m",
		PreRunE: func(*cobra.Command, []string) error {
			for i, state := range states {
				if states[i] = strings.TrimSpace(state); !slices.Contains(stateNames(), states[i]) {
					return usage("%q is not a state; the states are %s", state, strings.Join(stateNames(), ", "))
				}
			}
			if len(states) == 0 {
				return usage("say which states to wait for, with --state")
			}
			return nil
		},
	}
	cmd.Flags().StringSliceVar(&states, "state", nil, "the states to wait for")
	cmd.Flags().DurationVar(&timeout, "timeout", 0, "give up with status 124 after this long (default: never)")
	_ = cmd.RegisterFlagCompletionFunc("state", cobra.FixedCompletions(stateNames(), cobra.ShellCompDirectiveNoFileComp))
	return a.onTask(cmd, 0, func(ctx context.Context, client *api.Client, task api.Task, _ []string) error {
		if cmd.Flags().Changed("timeout") {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, timeout)
			defer cancel()
		}
		wanted := func(task api.Task) bool { return slices.Contains(states, string(task.State)) }
		err := await(ctx, client, &task, func(task api.Task) bool { return wanted(task) || task.State == api.Ended })
		switch {
		case errors.Is(err, context.DeadlineExceeded):
			return exitError{fmt.Errorf("task %s is still %s after %s", task.ID, task.State, timeout), exitTimeout}
		case err != nil:
			return err
		case !wanted(task):
			return fmt.Errorf("task %s has ended: %s", task.ID, task.Detail)
		}
		return a.printTask(task)
	})
}

// await keeps task up to date until it is over, through restarts of the backend.
func await(ctx context.Context, client *api.Client, task *api.Task, over func(api.Task) bool) error {
	for !over(*task) {
		err := follow(ctx, client, task, over)
		if errors.Is(err, api.ErrNoBackend) {
			err = launch.AwaitReturn(ctx, client)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func follow(ctx context.Context, client *api.Client, task *api.Task, over func(api.Task) bool) error {
	watch, err := client.Watch(ctx)
	if err != nil {
		return err
	}
	defer watch.Close()
	for first := true; !over(*task); first = false {
		update, err := watch.Next(ctx)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(update.Tasks, func(other api.Task) bool { return other.ID == task.ID }); i >= 0 {
			*task = update.Tasks[i]
		} else if first { // it was closed before the stream opened
			closed, err := client.FindTask(ctx, task.ID)
			if err != nil {
				return err
			}
			*task = closed
		}
	}
	return nil
}
