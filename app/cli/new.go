package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"foredeck/app/api"
)

type newOptions struct {
	api.NewTask
	shell, worktree bool
	size            string
}

func (a *app) newCommand() *cobra.Command {
	var options newOptions
	cmd := &cobra.Command{
		Use:   "new [PROMPT]",
		Short: "Start a task",
		Long: `Start an agent in a project, which is added if it is new. A PROMPT of - is read from standard input.
With --shell, start a plain terminal instead: your login shell, or the command after --.

The task gets your login shell's environment with this command's laid over it.`,
		Example: `  foredeck new "Fix the login redirect"
  git diff | foredeck new --title Review -
  foredeck new --shell -- npm run dev`,
		PreRunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("worktree") {
				options.Place = map[bool]string{true: api.InWorktree, false: api.InMain}[options.worktree]
			}
			return options.complete(args)
		},
		RunE: a.connected(func(ctx context.Context, client *api.Client, _ []string) error {
			task, err := client.NewTask(ctx, options.NewTask)
			if err != nil {
				return err
			}
			return a.printTask(task)
		}),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	dirFlag(cmd, &options.Dir, "a folder of the project, or of the checkout to work in (default: the current one)")
	flags := cmd.Flags()
	flags.StringVar(&options.Title, "title", "", "the task's title (default: the agent names it)")
	flags.StringVar(&options.Agent, "agent", "", "the agent to run (default claude)")
	flags.StringVar(&options.Model, "model", "", "the model for this task; your saved default stays as it is")
	flags.StringVar(&options.PermissionMode, "permission-mode", "", "manual, acceptEdits, plan, auto or dontAsk (default: the agent's own)")
	flags.StringVar(&options.size, "size", "120x40", "the terminal's columns and rows")
	flags.BoolVar(&options.shell, "shell", false, "start a plain terminal")
	flags.BoolVar(&options.worktree, "worktree", false, "give it a worktree of its own (default: the setting worktree.by_default)")
	cmd.MarkFlagsMutuallyExclusive("shell", "agent")
	return cmd
}

func dirFlag(cmd *cobra.Command, dir *string, help string) {
	cmd.Flags().StringVarP(dir, "dir", "C", "", help)
	_ = cmd.MarkFlagDirname("dir") // fails only for an unknown flag
}

func (o *newOptions) complete(args []string) (err error) {
	cols, rows, _ := strings.Cut(strings.ToLower(o.size), "x")
	o.Cols, _ = strconv.Atoi(cols)
	o.Rows, _ = strconv.Atoi(rows)
	if o.Cols < 2 || o.Rows < 2 || o.Cols > 1000 || o.Rows > 500 {
		return usage("--size takes columns and rows from 2x2 to 1000x500, such as 120x40, not %q", o.size)
	}
	if o.Dir, err = filepath.Abs(o.Dir); err != nil {
		return exitError{fmt.Errorf("find the current folder: %w", err), exitFailed}
	}
	o.Env = map[string]string{}
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		o.Env[name] = value
	}
	switch {
	case o.shell:
		o.Agent, o.Command = api.Shell, args
	case len(args) > 1:
		return usage("the prompt is one argument; put it in quotes")
	case len(args) == 1 && args[0] == "-":
		if o.Prompt, err = readPrompt(); err != nil {
			return exitError{err, exitFailed}
		}
	case len(args) == 1:
		o.Prompt = args[0]
	}
	if !utf8.ValidString(o.Prompt) {
		return exitError{errors.New("the prompt is not UTF-8 text; save it as UTF-8"), exitFailed}
	}
	return nil
}

// readPrompt takes a saved file as it comes: with a byte order mark, any line ends and a last newline.
func readPrompt() (string, error) {
	data, err := readStdin()
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err != nil {
		return "", err
	}
	prompt := strings.TrimRight(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), "\n")
	if strings.TrimSpace(prompt) == "" {
		return "", errors.New("standard input is empty, so there is no prompt; leave out the - to start without one")
	}
	return prompt, nil
}

const maxStdin = 16 << 20

func readStdin() ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(os.Stdin, maxStdin+1))
	if len(data) > maxStdin {
		err = fmt.Errorf("standard input is over the limit of %d MB", maxStdin>>20)
	}
	if err != nil {
		return nil, exitError{err, exitFailed}
	}
	return data, nil
}
