package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"foredeck/app/api"
	"foredeck/app/launch"
)

// completer offers a first argument from a running backend. A Tab never starts one.
func completer[T any](list func(*api.Client, context.Context) ([]T, error), describe func(T) (value, about string)) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, _ string) (offers []cobra.Completion, _ cobra.ShellCompDirective) {
		if client, _, err := launch.Dial(surface); err == nil && len(args) == 0 {
			items, _ := list(client, cmd.Context())
			for _, item := range items {
				value, about := describe(item)
				about, _, _ = strings.Cut(about, "\n")
				offers = append(offers, cobra.CompletionWithDesc(value, about))
			}
		}
		return offers, cobra.ShellCompDirectiveNoFileComp
	}
}

var (
	completeTask = completer(
		func(client *api.Client, ctx context.Context) ([]api.Task, error) { return client.Tasks(ctx, false) },
		func(task api.Task) (string, string) { return task.ID, task.Project + "/" + task.Title })
	completeAsk = completer(
		(*api.Client).Asks,
		func(ask api.Ask) (string, string) { return ask.ID, ask.Detail })
	completeSetting = completer(
		func(client *api.Client, ctx context.Context) ([]api.Setting, error) { return client.Settings(ctx, "") },
		func(setting api.Setting) (string, string) { return setting.Key, setting.Help })
)
