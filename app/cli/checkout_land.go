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
	"foredeck/app/tui/look"
)

// strategyFlag adds the required --strategy.
func strategyFlag(cmd *cobra.Command, strategy *api.Strategy, choices ...string) {
	cmd.Flags().StringVar((*string)(strategy), "strategy", string(*strategy), strings.Join(choices, ", "))
	_ = cmd.RegisterFlagCompletionFunc("strategy", cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if !slices.Contains(choices, string(*strategy)) {
			return usage("--strategy must be one of %s", strings.Join(choices, ", "))
		}
		return nil
	}
}

func (a *app) checkoutMerge() *cobra.Command {
	var merge api.Merge
	cmd := &cobra.Command{Use: "merge NAME --strategy ff|squash|merge|pr", Short: "Land its branch in the default branch"}
	strategyFlag(cmd, &merge.Strategy, "ff", "squash", "merge", "pr")
	cmd.Flags().StringVarP(&merge.Message, "message", "m", "", "the commit message, or the pull request's title and body (default: the task's title)")
	cmd.Flags().BoolVar(&merge.Remove, "remove", false, "remove the worktree afterwards")
	return a.onCheckout(cmd, func(ctx context.Context, in inProject, ref string) error {
		defer a.operating(ctx, in, ref)()
		return a.printOutcome(in.MergeCheckout(ctx, in.project, ref, merge))
	})
}

func (a *app) checkoutUndo() *cobra.Command {
	return a.onProject(&cobra.Command{Use: "undo", Short: "Undo the last merge, while the default branch has not moved or been pushed"},
		func(ctx context.Context, in inProject, _ []string) error {
			return a.printOutcome(in.UndoMerge(ctx, in.project))
		})
}

func (a *app) checkoutQueue() *cobra.Command {
	queue, empty := api.NewQueue{Strategy: api.Squash}, false
	cmd := &cobra.Command{
		Use: "queue [NAME...]", Short: "Update, check and merge several checkouts in turn", Args: cobra.ArbitraryArgs,
		Long: `Update each checkout, run the project's merge.check command in it, and merge it. One that fails is
set aside with its output, and the rest go on. The queue runs in the backend; this command waits for it.
With no NAME, print the queue.`,
	}
	strategyFlag(cmd, &queue.Strategy, "ff", "squash", "merge")
	cmd.Flags().BoolVar(&empty, "clear", false, "drop what is waiting or finished")
	return a.onProject(cmd, func(ctx context.Context, in inProject, args []string) error {
		if empty {
			if err := in.ClearQueue(ctx, in.project); err != nil {
				return err
			}
		}
		if len(args) == 0 {
			repository, err := in.repository(ctx)
			if err != nil {
				return err
			}
			return a.printQueue(repository.Queue)
		}
		for _, name := range args {
			ref, err := checkoutRef(name)
			if err != nil {
				return err
			}
			queue.Checkouts = append(queue.Checkouts, ref)
		}
		return a.runQueue(ctx, in, queue)
	})
}

func (a *app) runQueue(ctx context.Context, in inProject, queue api.NewQueue) error {
	defer a.progress(ctx, in)()
	if _, err := in.Enqueue(ctx, in.project, queue); err != nil {
		return err
	}
	var items []api.QueueItem
	has := func(statuses ...string) bool {
		return slices.ContainsFunc(items, func(item api.QueueItem) bool { return slices.Contains(statuses, item.Status) })
	}
	err := in.follow(ctx, func(repository api.Repository) bool {
		items = repository.Queue
		return !has(api.QueueWaiting, api.QueueRunning)
	})
	if err == nil {
		err = a.printQueue(items)
	}
	if err == nil && has(api.QueueSetAside) {
		return errors.New("not everything was merged; mend what was set aside and queue it again")
	}
	return err
}

func (a *app) printQueue(items []api.QueueItem) error {
	if len(items) == 0 {
		return a.say(items, "The merge queue is empty.")
	}
	marks := map[string]string{
		api.QueueWaiting: a.paint(dim, "○"), api.QueueRunning: a.paint(look.Blue, "●"), api.QueueMerged: a.paint(green, "✓"), api.QueueSetAside: a.paint(red, "✕"),
	}
	var rows [][]string
	for _, item := range items {
		rows = append(rows, []string{marks[item.Status] + " " + item.Name, strings.TrimSpace(item.Detail + "\n" + item.Output)})
	}
	return a.say(items, "%s", table(rows))
}

func (a *app) checkoutRm() *cobra.Command {
	var discard, dryRun bool
	cmd := &cobra.Command{Use: "rm NAME", Short: "Remove a worktree that is merged and clean"}
	cmd.Flags().BoolVar(&discard, "discard", false, "remove it whatever it holds; all but ignored files can be restored for 30 days")
	cmd.Flags().BoolVarP(&dryRun, "dry-run", "n", false, "only say what would go")
	return a.onCheckout(cmd, func(ctx context.Context, in inProject, ref string) error {
		if !dryRun {
			defer a.operating(ctx, in, ref)()
			return a.printOutcome(in.RemoveCheckout(ctx, in.project, ref, discard))
		}
		removal, err := in.Removal(ctx, in.project, ref)
		if err != nil {
			return err
		}
		return a.say(removal, "%s", a.fields(ref, [][]string{
			{"Cannot go", removal.Blocked}, {"Holds", removal.Summary}, {"Deletes the branch", removal.Branch},
			{"Deletes for good", strings.Join(removal.Ignored, "\n")},
		}))
	})
}

func (a *app) checkoutTidy() *cobra.Command {
	return a.onProject(&cobra.Command{Use: "tidy", Short: "Remove every worktree that has no task and is merged and clean"}, func(ctx context.Context, in inProject, _ []string) error {
		repository, err := in.repository(ctx)
		if err != nil {
			return err
		}
		outcomes, lines := []api.Outcome{}, ""
		for _, c := range repository.Checkouts {
			switch {
			case !c.Tidy:
			case !c.Merged || c.Changes > 0 || c.Stopped != nil || c.Origin == api.MadeByHand:
				lines += fmt.Sprintf("Kept %s (%s, %s old); `foredeck checkout rm` removes it.\n", c.Name, c.Summary, look.Age(c.CreatedAt))
			default:
				outcome, refused := in.RemoveCheckout(ctx, in.project, c.ID, false)
				if err = errors.Join(err, refused); refused == nil {
					outcomes, lines = append(outcomes, outcome), lines+outcome.Summary+"\n"
				}
			}
		}
		if lines == "" && err == nil {
			lines = "Nothing to tidy."
		}
		return errors.Join(a.say(outcomes, "%s", lines), err)
	})
}

func (a *app) checkoutSaved() *cobra.Command {
	return a.onProject(&cobra.Command{Use: "saved", Short: "List what can be restored"}, func(ctx context.Context, in inProject, _ []string) error {
		repository, err := in.repository(ctx)
		if err != nil {
			return err
		}
		if len(repository.Discarded) == 0 {
			return a.say(repository.Discarded, "Nothing is saved.")
		}
		rows := [][]string{a.headings("ID", "NAME", "UNTIL", "HOLDS")}
		for _, work := range repository.Discarded {
			rows = append(rows, []string{work.ID, work.Name, work.Until.Local().Format(time.DateOnly), work.Summary})
		}
		return a.say(repository.Discarded, "%s", table(rows))
	})
}

func (a *app) checkoutRestore() *cobra.Command {
	return a.onCheckout(&cobra.Command{Use: "restore NAME", Short: "Bring back a removed worktree with its commits and changes"}, func(ctx context.Context, in inProject, ref string) error {
		defer a.operating(ctx, in, ref)()
		return a.printCheckout(in.Restore(ctx, in.project, ref))
	})
}
