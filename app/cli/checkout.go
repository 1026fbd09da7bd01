package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"foredeck/app/api"
)

func (a *app) checkoutCommand() *cobra.Command {
	cmd := parent("checkout", "List, make, update, merge and remove worktrees",
		a.checkoutLs(), a.checkoutShow(), a.checkoutNew(),
		a.checkoutStep("update NAME", "Rebase it onto the default branch, or merge that in if it was pushed", (*api.Client).UpdateCheckout),
		a.checkoutStep("continue NAME", "Go on once its conflicts are resolved", (*api.Client).ContinueCheckout),
		a.checkoutStep("abort NAME", "Give up its stopped rebase or merge, keeping a copy of its files", (*api.Client).AbortCheckout),
		a.checkoutResolve(), a.checkoutMerge(), a.checkoutQueue(), a.checkoutCancel(), a.checkoutUndo(),
		a.checkoutRm(), a.checkoutTidy(), a.checkoutSaved(), a.checkoutRestore(),
	)
	cmd.Long = cmd.Short + ".\n\nNAME is a checkout's name, branch or path."
	return cmd
}

// inProject is a client with the project that -C or the current folder names.
type inProject struct {
	*api.Client
	project string
}

// onProject finishes a command that acts on a project.
func (a *app) onProject(cmd *cobra.Command, body func(ctx context.Context, in inProject, args []string) error) *cobra.Command {
	var dir string
	dirFlag(cmd, &dir, "a folder of the project (default: the current one)")
	if cmd.Args == nil {
		cmd.Args = cobra.NoArgs
	}
	find := func(ctx context.Context, client *api.Client) (inProject, error) {
		absolute, err := filepath.Abs(dir)
		if err != nil {
			return inProject{}, err
		}
		projects, err := client.Projects(ctx, absolute)
		if err != nil {
			return inProject{}, err
		}
		return inProject{client, projects[0].ID}, nil
	}
	cmd.ValidArgsFunction = completer(func(client *api.Client, ctx context.Context) ([]api.Checkout, error) {
		in, _ := find(ctx, client)
		repository, err := client.Repository(ctx, in.project)
		return repository.Checkouts, err
	}, func(checkout api.Checkout) (string, string) { return checkout.Name, checkout.Summary })
	cmd.RunE = a.connected(func(ctx context.Context, client *api.Client, args []string) error {
		in, err := find(ctx, client)
		if err != nil {
			return err
		}
		return body(ctx, in, args)
	})
	return cmd
}

// onCheckout finishes a command whose one argument names a checkout.
func (a *app) onCheckout(cmd *cobra.Command, body func(ctx context.Context, in inProject, ref string) error) *cobra.Command {
	cmd.Args = cobra.ExactArgs(1)
	return a.onProject(cmd, func(ctx context.Context, in inProject, args []string) error {
		ref, err := checkoutRef(args[0])
		if err != nil {
			return err
		}
		return body(ctx, in, ref)
	})
}

// operating shows the progress of a change to a checkout, until done is called. After Ctrl-C,
// done stops a slow hook or script too, and the backend then puts things back.
func (a *app) operating(ctx context.Context, in inProject, ref string) (done func()) {
	stop := a.progress(ctx, in)
	return func() {
		if stop(); ctx.Err() != nil {
			_ = in.CancelCheckout(context.WithoutCancel(ctx), in.project, ref) // the command reports the interruption
		}
	}
}

// checkoutRef makes a relative path absolute, since the backend has another current folder.
func checkoutRef(name string) (string, error) {
	if name == "" {
		return "", usage("name a checkout")
	}
	// No branch starts with a dot, but one may hold a slash.
	if _, err := os.Stat(filepath.Join(name, ".git")); name[0] == '.' || err == nil && strings.Contains(name, "/") {
		return filepath.Abs(name)
	}
	return name, nil
}

// progress says on a terminal what the backend is doing to the project's checkouts, until it is stopped.
func (a *app) progress(ctx context.Context, in inProject) (stop func()) {
	if a.width == 0 || a.json {
		return func() {}
	}
	ctx, stop = context.WithCancel(ctx)
	go func() {
		said := map[string]bool{}
		_ = in.follow(ctx, func(repository api.Repository) bool { // the result is reported by the command
			for _, checkout := range repository.Checkouts {
				if line := checkout.Name + ": " + checkout.Activity + "…"; checkout.Activity != "" && !said[line] {
					said[line] = true
					fmt.Fprintln(os.Stderr, a.paint(dim, line))
				}
			}
			return false
		})
	}()
	return stop
}

// follow gives each state of the project's repository to over, until that returns true.
func (in inProject) follow(ctx context.Context, over func(api.Repository) bool) error {
	watch, err := in.Watch(ctx)
	if err != nil {
		return err
	}
	defer watch.Close()
	for {
		update, err := watch.Next(ctx)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(update.Repositories, func(r api.Repository) bool { return r.Project == in.project && over(r) }) {
			return nil
		}
	}
}

func (in inProject) repository(ctx context.Context) (api.Repository, error) {
	repository, err := in.Repository(ctx, in.project)
	if err == nil && repository.Problem != "" {
		err = errors.New(repository.Problem)
	}
	return repository, err
}

func (a *app) checkoutLs() *cobra.Command {
	return a.onProject(&cobra.Command{Use: "ls", Short: "List checkouts, the main one first"}, func(ctx context.Context, in inProject, _ []string) error {
		repository, err := in.repository(ctx)
		if err != nil {
			return err
		}
		return a.print(repository.Checkouts, func() string {
			rows := [][]string{a.headings("NAME", "BRANCH", "AHEAD", "BEHIND", "TASKS", "STATE")}
			for _, c := range repository.Checkouts {
				notes := slices.DeleteFunc([]string{c.Activity, c.Summary, pullSummary(c.PullRequest), origins[c.Origin]}, func(note string) bool { return note == "" })
				if c.Tidy {
					notes = append(notes, "to tidy")
				}
				rows = append(rows, []string{c.Name, cmp.Or(c.Branch, "(detached)"), fmt.Sprint(c.Ahead), fmt.Sprint(c.Behind), fmt.Sprint(len(c.Tasks)), strings.Join(notes, " · ")})
			}
			return a.fit(table(rows)) + a.paint(dim, fmt.Sprintf("The default branch is %s: %s.", repository.DefaultBranch, repository.DefaultReason))
		})
	})
}

var origins = map[string]string{api.MadeByAgent: "made by an agent", api.MadeByHand: "made by hand"}

func pullSummary(pull *api.PullRequest) string {
	if pull == nil {
		return ""
	}
	counts := map[string]int{}
	for _, check := range pull.Checks {
		counts[check.Result]++
	}
	summary := fmt.Sprintf("#%d %s", pull.Number, pull.State)
	for _, result := range []string{"failed", "pending", "passed"} {
		if counts[result] > 0 {
			summary += fmt.Sprintf(", %d %s", counts[result], result)
		}
	}
	return summary
}

func (a *app) checkoutShow() *cobra.Command {
	return a.onCheckout(&cobra.Command{Use: "show NAME", Short: "Describe a checkout: its conflicts, and what holds up a merge"}, func(ctx context.Context, in inProject, ref string) error {
		c, err := in.Checkout(ctx, in.project, ref)
		if err != nil {
			return err
		}
		rows := [][]string{{"Folder", shown(c.Path)}, {"Branch", c.Branch}, {"State", c.Summary}, {"Tasks", strings.Join(c.Tasks, " ")}}
		if c.Problem != "" {
			rows[2][1] = c.Problem // whole, with all that git printed
		}
		if c.Stopped != nil {
			rows = append(rows, []string{"Unresolved", strings.Join(c.Stopped.Files, "\n")})
		}
		for _, clash := range c.ConflictsWith {
			rows = append(rows, []string{"Conflicts with " + clash.Name, strings.Join(clash.Files, "\n")})
		}
		if c.PullRequest != nil {
			rows = append(rows, []string{"Pull request", pullSummary(c.PullRequest) + "\n" + c.PullRequest.URL})
		}
		if c.Merge != nil {
			for _, choice := range c.Merge.Strategies {
				rows = append(rows, []string{"--strategy " + string(choice.Strategy), cmp.Or(a.paint(red, choice.Blocked), choice.Effect)})
			}
		}
		return a.say(c, "%s", a.fields(c.Name, rows))
	})
}

func (a *app) printCheckout(c api.Checkout, err error) error {
	if err != nil {
		return err
	}
	return a.say(c, "%s  %s  %s", a.paint(bold, c.Name), c.Branch, shown(c.Path))
}

func (a *app) printOutcome(outcome api.Outcome, err error) error {
	if err != nil {
		return err
	}
	if outcome.Unfinished && a.width > 0 && !a.json {
		_ = browse(outcome.URL) // it is printed too
	}
	return a.say(outcome, "%s", strings.TrimSpace(outcome.Summary+"\n"+outcome.URL))
}

func (a *app) checkoutNew() *cobra.Command {
	var base string
	cmd := &cobra.Command{Use: "new NAME", Short: "Add a worktree on the branch worktree-NAME, with no task in it", Args: cobra.ExactArgs(1)}
	cmd.Flags().StringVar(&base, "base", "", "start from head, origin or another checkout (default: the setting worktree.base)")
	return a.onProject(cmd, func(ctx context.Context, in inProject, args []string) error {
		defer a.operating(ctx, in, args[0])()
		return a.printCheckout(in.NewCheckout(ctx, in.project, api.NewCheckout{Name: args[0], Base: base}))
	})
}

func (a *app) checkoutStep(use, short string, step func(*api.Client, context.Context, string, string) (api.Outcome, error)) *cobra.Command {
	return a.onCheckout(&cobra.Command{Use: use, Short: short}, func(ctx context.Context, in inProject, ref string) error {
		defer a.operating(ctx, in, ref)()
		return a.printOutcome(step(in.Client, ctx, in.project, ref))
	})
}

func (a *app) checkoutCancel() *cobra.Command {
	return a.onCheckout(&cobra.Command{Use: "cancel NAME", Short: "Stop the hook, check or script that it is waiting for"}, func(ctx context.Context, in inProject, ref string) error {
		c, err := in.Checkout(ctx, in.project, ref)
		if err != nil {
			return err
		}
		if c.Activity == "" {
			return fmt.Errorf("nothing is being done to %s", c.Name)
		}
		return a.printOutcome(api.Outcome{Summary: "Asked " + c.Name + " to stop."}, in.CancelCheckout(ctx, in.project, c.ID))
	})
}

func (a *app) checkoutResolve() *cobra.Command {
	return a.onCheckout(&cobra.Command{Use: "resolve NAME", Short: "Start an agent that resolves its conflicts"}, func(ctx context.Context, in inProject, ref string) error {
		task, err := in.ResolveCheckout(ctx, in.project, ref)
		if err != nil {
			return err
		}
		return a.printTask(task)
	})
}
