package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"foredeck/app/api"
	"foredeck/app/home"
)

// workplace is a checkout, and the task that it was named by, if any.
type workplace struct {
	*api.Client
	project, checkout, task string
	// here is the current folder, if that is what named the checkout.
	here string
}

const workplaceHelp = `

WHERE is a task, or else a checkout's name, branch or path. The default, or ".", is the checkout
that holds the current folder; paths then start at that folder, and otherwise at the checkout's top.`

// onWorkplace finishes a command whose arguments are WHERE and then paths.
func (a *app) onWorkplace(cmd *cobra.Command, body func(ctx context.Context, in workplace, paths []string) error) *cobra.Command {
	var dir string
	dirFlag(cmd, &dir, "a folder of the project (default: the current one)")
	cmd.Long, cmd.ValidArgsFunction = cmd.Short+"."+workplaceHelp, completeTask
	cmd.RunE = a.connected(func(ctx context.Context, client *api.Client, args []string) error {
		if len(args) == 0 {
			args = []string{"."}
		}
		if slices.Contains(args, "") {
			return usage("an argument is empty")
		}
		in, err := findWorkplace(ctx, client, dir, args[0])
		if err != nil {
			return err
		}
		paths := args[1:]
		for i, path := range paths {
			if in.here != "" && !filepath.IsAbs(path) && !strings.HasPrefix(path, `"`) {
				paths[i] = filepath.Join(in.here, path)
			}
		}
		return body(ctx, in, paths)
	})
	return cmd
}

func findWorkplace(ctx context.Context, client *api.Client, dir, where string) (workplace, error) {
	if where == "." {
		return findCheckout(ctx, client, dir, where, nil)
	}
	task, err := client.FindTask(ctx, where)
	if isNotFound(err) {
		return findCheckout(ctx, client, dir, where, err)
	}
	if err == nil && task.ID != where && strings.HasPrefix(task.ID, where) {
		// A checkout's whole name counts for more than the start of an id.
		if in, err := findCheckout(ctx, client, dir, where, nil); err == nil {
			return in, nil
		}
	}
	in := workplace{Client: client, project: task.ProjectID, task: task.ID}
	if task.Worktree {
		in.checkout = task.Checkout
	}
	return in, err
}

// findCheckout looks in the project around dir. Outside any, noTask says more than its own error.
func findCheckout(ctx context.Context, client *api.Client, dir, where string, noTask error) (workplace, error) {
	here, err := filepath.Abs(dir)
	if err != nil {
		return workplace{}, err
	}
	projects, err := client.Projects(ctx, here)
	if err != nil {
		return workplace{}, cmp.Or(noTask, err)
	}
	in := workplace{Client: client, project: projects[0].ID}
	if where == "." {
		return in.around(ctx, here)
	}
	ref, err := checkoutRef(where)
	if err != nil {
		return in, err
	}
	checkout, err := client.Checkout(ctx, in.project, ref)
	if isNotFound(err) {
		err = fmt.Errorf("%q is neither a task nor a checkout; `foredeck ls` and `foredeck checkout ls` list them", where)
	}
	in.checkout = checkout.ID
	return in, err
}

func isNotFound(err error) bool {
	problem, ok := errors.AsType[*api.Problem](err)
	return ok && problem.Status == http.StatusNotFound
}

// around picks the checkout that a folder belongs to. A plain folder has none.
func (in workplace) around(ctx context.Context, dir string) (_ workplace, err error) {
	if in.here, err = home.RealPath(dir); err != nil {
		return in, err
	}
	repository, err := in.Repository(ctx, in.project)
	if err != nil || len(repository.Checkouts) == 0 {
		return in, err
	}
	top := in.here
	for ; top != "/"; top = filepath.Dir(top) {
		if _, err := os.Lstat(filepath.Join(top, ".git")); err == nil {
			break
		}
	}
	// From a submodule or a nested clone, the checkout around it would be the wrong place to commit.
	i := slices.IndexFunc(repository.Checkouts, func(checkout api.Checkout) bool { return checkout.Path == top })
	if i < 0 {
		return in, fmt.Errorf("%s is a repository of its own; name a task or a checkout", shown(top))
	}
	in.checkout = repository.Checkouts[i].ID
	return in, nil
}

// inGit names the checkout for commands that need a repository.
func (in workplace) inGit(ctx context.Context) (string, error) {
	if in.checkout != "" {
		return in.checkout, nil
	}
	repository, err := inProject{in.Client, in.project}.repository(ctx)
	if err != nil {
		return "", err
	}
	return repository.Checkouts[0].ID, nil
}

// onSpan finishes a command that shows changes.
func (a *app) onSpan(cmd *cobra.Command, body func(ctx context.Context, in workplace, span api.Span, paths []string) error) *cobra.Command {
	uncommitted := cmd.Flags().BoolP("uncommitted", "u", false, "only what is not committed")
	return a.onWorkplace(cmd, func(ctx context.Context, in workplace, paths []string) (err error) {
		if in.checkout, err = in.inGit(ctx); err != nil {
			return err
		}
		return body(ctx, in, api.Span{Task: in.task, Uncommitted: *uncommitted}, paths)
	})
}

func (a *app) changesCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "changes [WHERE]", Short: "List the files that a task or a checkout has changed", Args: cobra.MaximumNArgs(1)}
	return a.onSpan(cmd, func(ctx context.Context, in workplace, span api.Span, _ []string) error {
		changes, err := in.Changes(ctx, in.project, in.checkout, span)
		if err != nil {
			return err
		}
		return a.print(changes.Files, func() string {
			if len(changes.Files) == 0 {
				return "No changes " + changes.Since + "."
			}
			var rows [][]string
			for _, file := range changes.Files {
				notes := []string{file.Note}
				if file.Uncommitted && !span.Uncommitted {
					notes = append(notes, "uncommitted")
				}
				notes = slices.DeleteFunc(notes, func(note string) bool { return note == "" })
				rows = append(rows, []string{file.Status, changedName(file), a.lineCounts(file.Added, file.Removed), a.paint(dim, strings.Join(notes, " · "))})
			}
			return table(rows) + a.leftOut(changes.More) + strings.TrimSpace(a.lineCounts(changes.Added, changes.Removed)+" "+a.paint(dim, changes.Since))
		})
	})
}

func changedName(file api.ChangedFile) string {
	if file.OldPath != "" {
		return file.OldPath + " → " + file.Path
	}
	return file.Path
}

func (a *app) lineCounts(added, removed int) string {
	var parts []string
	if added > 0 {
		parts = append(parts, a.paint(green, fmt.Sprint("+", added)))
	}
	if removed > 0 {
		parts = append(parts, a.paint(red, fmt.Sprint("-", removed)))
	}
	return strings.Join(parts, " ")
}

func (a *app) leftOut(more int) string {
	if more == 0 {
		return ""
	}
	return a.paint(dim, fmt.Sprintf("… and %d more", more)) + "\n"
}

var diffStyles = map[byte]string{'+': green, '-': red, '@': dim, '\\': dim}

func (a *app) diffCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "diff [WHERE [PATH...]]", Short: "Print the changes of a task or a checkout, line by line"}
	return a.onSpan(cmd, func(ctx context.Context, in workplace, span api.Span, paths []string) error {
		diffs, err := in.Diff(ctx, in.project, in.checkout, span, paths)
		if err != nil {
			return err
		}
		return a.print(diffs, func() string {
			var out strings.Builder
			for _, diff := range diffs {
				fmt.Fprintf(&out, "%s  %s\n", a.paint(bold, changedName(diff.ChangedFile)), a.paint(dim, strings.TrimSuffix(diff.Status+", "+diff.Note, ", ")))
				for line := range strings.Lines(diff.Hunks) {
					if style, styled := diffStyles[line[0]]; styled {
						line = a.paint(style, strings.TrimSuffix(line, "\n")) + "\n"
					}
					out.WriteString(line)
				}
			}
			return out.String()
		})
	})
}

func (a *app) commitCommand() *cobra.Command {
	var message string
	var all bool
	cmd := &cobra.Command{Use: "commit [WHERE [PATH...]] -m MESSAGE", Short: "Commit some files, leaving other staged and unstaged work as it is"}
	cmd.Flags().StringVarP(&message, "message", "m", "", "the commit message")
	cmd.Flags().BoolVarP(&all, "all", "a", false, "commit every change, untracked files included")
	cmd.Args = func(_ *cobra.Command, args []string) error {
		if all == (len(args) > 1) {
			return errors.New("give either WHERE and the paths to commit, or --all")
		}
		if message == "" {
			return errors.New("give a message with -m")
		}
		return nil
	}
	return a.onWorkplace(cmd, func(ctx context.Context, in workplace, paths []string) error {
		checkout, err := in.inGit(ctx)
		if err != nil {
			return err
		}
		if all {
			paths = []string{"."}
		}
		return a.printOutcome(in.Commit(ctx, in.project, checkout, api.NewCommit{Message: message, Paths: paths}))
	})
}

func (a *app) filesCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "files [WHERE [PATH]]", Short: "List a folder, or print a file, of a task or a checkout", Args: cobra.MaximumNArgs(2)}
	output := cmd.Flags().StringP("output", "o", "", "save the file's exact bytes there")
	return a.onWorkplace(cmd, func(ctx context.Context, in workplace, paths []string) error {
		path := append(paths, in.here)[0]
		if *output != "" {
			content, err := in.Content(ctx, in.project, in.checkout, path)
			if err == nil {
				err = os.WriteFile(*output, content.Bytes, 0o666)
			}
			if err != nil {
				return err
			}
			return a.say(map[string]any{"saved": *output, "size": len(content.Bytes)}, "Saved %s.", shown(*output))
		}
		file, err := in.File(ctx, in.project, in.checkout, path)
		if err != nil {
			return err
		}
		if file.Preview == nil {
			return a.print(file, func() string { return a.listing(file) })
		}
		if cause := file.Preview.Unshown; !a.json && (cause != "" || file.Preview.Image != "") {
			return fmt.Errorf("%s is not printed. %s", file.Path, cmp.Or(cause, "It is an image; save it with --output."))
		}
		return a.say(file, "%s", file.Preview.Text)
	})
}

func (a *app) listing(folder api.File) string {
	var out strings.Builder
	for _, entry := range folder.Entries {
		out.WriteString(entry.Name)
		if entry.Kind == api.Directory {
			out.WriteString("/")
		}
		if entry.Target != "" {
			out.WriteString(a.paint(dim, " → "+entry.Target))
		}
		out.WriteString("\n")
	}
	return out.String() + a.leftOut(folder.More)
}
