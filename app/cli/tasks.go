package cli

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"foredeck/app/api"
	"foredeck/app/tui/look"
)

type taskBody = func(ctx context.Context, client *api.Client, task api.Task, args []string) error

// onTask finishes a command whose first argument is a TASK, followed by so many more.
func (a *app) onTask(cmd *cobra.Command, more int, body taskBody) *cobra.Command {
	conversation := cmd.Flags().String("conversation", "", "act on this conversation of the task (default: its current one)")
	cmd.Args, cmd.ValidArgsFunction = cobra.ExactArgs(1+more), completeTask
	cmd.RunE = a.connected(func(ctx context.Context, client *api.Client, args []string) error {
		task, err := client.FindTask(ctx, args[0])
		if err != nil {
			return err
		}
		if *conversation != "" && !slices.ContainsFunc(task.Conversations, func(c api.Conversation) bool { return c.ID == *conversation }) {
			return fmt.Errorf("task %s has no conversation %q; `foredeck show %[1]s` lists them", task.ID, *conversation)
		}
		return body(ctx, client, task, args[1:])
	})
	return cmd
}

func (a *app) lsCommand() *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use: "ls", Short: "List tasks", Args: cobra.NoArgs,
		RunE: a.connected(func(ctx context.Context, client *api.Client, _ []string) error {
			tasks, err := client.Tasks(ctx, all)
			if err != nil {
				return err
			}
			return a.print(tasks, func() string { return a.taskTable(tasks) })
		}),
	}
	cmd.Flags().BoolVarP(&all, "all", "a", false, "include closed tasks")
	return cmd
}

func (a *app) taskTable(tasks []api.Task) string {
	if len(tasks) == 0 {
		return "No tasks. Start one with `foredeck new`."
	}
	rows := [][]string{a.headings("ID", "STATE", "FOR", "PROJECT", "TITLE", "DETAIL")}
	for _, task := range tasks {
		state := a.state(task)
		if task.Status == api.Closed {
			state = a.paint(dim, "– closed")
		}
		rows = append(rows, []string{task.ID, state, look.Age(task.Since), task.Project, ansi.Truncate(task.Title, 50, "…"), a.paint(dim, task.Detail)})
	}
	return a.fit(table(rows))
}

func (a *app) printTask(task api.Task) error {
	return a.say(task, "%s  %s  %s/%s", task.ID, a.state(task), task.Project, a.paint(bold, task.Title))
}

func (a *app) showCommand() *cobra.Command {
	return a.onTask(&cobra.Command{Use: "show TASK", Short: "Describe a task"}, 0,
		func(_ context.Context, _ *api.Client, task api.Task, _ []string) error {
			return a.print(task, func() string { return a.describeTask(task) })
		})
}

func (a *app) describeTask(task api.Task) string {
	rows := [][]string{
		{"ID", task.ID}, {"Status", task.Status},
		{"State", fmt.Sprintf("%s for %s (%s)", a.state(task), look.Age(task.Since), task.Label)},
		{"Detail", task.Detail}, {"Missing", task.Missing}, {"Project", task.Project}, {"Folder", shown(task.Dir)},
		{"Branch", task.Branch}, {"Agent", task.Agent}, {"Session", task.AgentSession},
	}
	if len(task.Ports) > 0 {
		rows = append(rows, []string{"Ports", strings.Trim(fmt.Sprint(task.Ports), "[]")})
	}
	if task.PID != 0 {
		rows = append(rows, []string{"Process", strconv.Itoa(task.PID)})
	}
	for _, conversation := range task.Conversations {
		rows = append(rows, []string{"Conversation", conversation.ID})
	}
	return a.fields(task.Title, rows)
}

// shown quotes a path only if it holds something that a terminal would not print.
func shown(path string) string {
	if quoted := strconv.Quote(path); quoted != `"`+path+`"` {
		return quoted
	}
	return path
}

func (a *app) logCommand() *cobra.Command {
	return a.onTask(&cobra.Command{Use: "log TASK", Short: "Print a task's timeline"}, 0,
		func(ctx context.Context, client *api.Client, task api.Task, _ []string) error {
			events, err := client.Events(ctx, task.ID)
			if err != nil {
				return err
			}
			return a.print(events, func() string {
				var rows [][]string
				for _, event := range events {
					rows = append(rows, []string{a.paint(dim, event.At.Local().Format(time.DateTime)), event.Kind, a.paint(dim, event.Source), event.Text})
				}
				return table(rows)
			})
		})
}

// changeTask builds a command that changes a task and prints it.
func (a *app) changeTask(cmd *cobra.Command, more int, change func(ctx context.Context, client *api.Client, id string, args []string) (api.Task, error)) *cobra.Command {
	return a.onTask(cmd, more, func(ctx context.Context, client *api.Client, task api.Task, args []string) error {
		task, err := change(ctx, client, task.ID, args)
		if err != nil {
			return err
		}
		return a.printTask(task)
	})
}

func (a *app) renameCommand() *cobra.Command {
	return a.changeTask(&cobra.Command{Use: "rename TASK TITLE", Short: "Give a task a title of your own"}, 1,
		func(ctx context.Context, client *api.Client, id string, args []string) (api.Task, error) {
			return client.Rename(ctx, id, args[0])
		})
}

func (a *app) interruptCommand() *cobra.Command {
	return a.changeTask(&cobra.Command{Use: "interrupt TASK", Short: "Stop the agent's turn; in a shell, press Ctrl-C"}, 0,
		func(ctx context.Context, client *api.Client, id string, _ []string) (api.Task, error) {
			task, err := client.Interrupt(ctx, id)
			if err == nil && task.Busy {
				// Print what came of it. Background work may keep the task busy for much longer.
				ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
				defer cancel()
				_ = await(ctx, client, &task, func(task api.Task) bool { return !task.Busy })
			}
			return task, err
		})
}

func (a *app) endCommand() *cobra.Command {
	var how api.EndTask
	cmd := &cobra.Command{Use: "end TASK", Short: "Stop a task's processes and close it"}
	cmd.Flags().BoolVar(&how.Remove, "remove", false, "also remove its worktree, if that is merged and clean")
	cmd.Flags().BoolVar(&how.Discard, "discard", false, "also remove its worktree, whatever it holds; a copy is kept for 30 days")
	return a.changeTask(cmd, 0, func(ctx context.Context, client *api.Client, id string, _ []string) (api.Task, error) {
		if how.Remove || how.Discard {
			return client.EndAndRemove(ctx, id, how.Discard)
		}
		return client.End(ctx, id)
	})
}
