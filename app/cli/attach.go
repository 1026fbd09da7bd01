package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"foredeck/app/api"
	"foredeck/app/home"
	"foredeck/app/tui"
	"foredeck/ptyhost"
)

func (a *app) tuiCommand() *cobra.Command {
	return &cobra.Command{
		Use: "tui", Short: "Show every task and one terminal, in this terminal", Args: cobra.NoArgs,
		Long: "Show every task and the selected one's terminal, and answer what agents ask.\nTyping goes to that terminal. The TUI's own keys follow Ctrl-], and Ctrl-] ? lists them.",
		RunE: a.run(func(ctx context.Context, _ []string) error {
			if a.json {
				return usage("tui has no JSON form; `foredeck ls --json` lists the tasks")
			}
			if err := needTerminal("tui", os.Stdin, os.Stdout); err != nil {
				return err
			}
			return tui.Run(ctx)
		}),
	}
}

func (a *app) attachCommand() *cobra.Command {
	cmd := a.onTask(&cobra.Command{
		Use: "attach [TASK]", Short: "Use a task's terminal in this one; Ctrl-] detaches",
		Long: "Use a task's terminal in this one. Ctrl-] detaches, and the task keeps running.\nWithout a task, list the open ones.",
	}, 0, a.attach)
	attach, list := cmd.RunE, a.lsCommand().RunE
	cmd.Args = cobra.MaximumNArgs(1)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return list(cmd, args)
		}
		return attach(cmd, args)
	}
	return cmd
}

func needTerminal(command string, files ...*os.File) error {
	for _, file := range files {
		if !term.IsTerminal(int(file.Fd())) {
			return fmt.Errorf("%s needs a terminal, and %s is not one; over ssh, use `ssh -t`, and in a script `foredeck screen` and `foredeck keys`", command, file.Name())
		}
	}
	return nil
}

// inBackground reports whether another job has this terminal. Job control cannot see to that, since the host does the reading.
func inBackground() bool {
	foreground, err := unix.IoctlGetInt(unix.Stdin, unix.TIOCGPGRP)
	return err == nil && foreground != unix.Getpgrp()
}

func (a *app) attach(ctx context.Context, client *api.Client, task api.Task, _ []string) error {
	pane, name := tui.Pane(task), "“"+task.Title+"”"
	switch {
	case task.Status == api.Closed, task.State == api.Ended:
		return fmt.Errorf("task %s has ended; `foredeck log %s` says how", name, task.ID)
	case pane == "":
		return fmt.Errorf("task %s has no terminal yet", name)
	case inBackground():
		return errors.New("attach would take the keys from your shell; run it in the foreground")
	case pane == os.Getenv(ptyhost.EnvPane):
		return fmt.Errorf("this is the terminal of %s, which cannot show itself; attach from another one", name)
	}
	if err := needTerminal("attach", os.Stdin); err != nil {
		return err
	}
	// Stopped, we would leave the host with a terminal that the shell takes back.
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTSTP)
	defer stop()
	switch err := lend(ctx, client, task.ID, pane); {
	case errors.Is(err, ptyhost.ErrDetached):
		return errors.Join(a.say(attachEnd{task.ID, "detached"}, "Detached from %s, which keeps running.", name), ctx.Err())
	case errors.Is(err, ptyhost.ErrExited), errors.Is(err, ptyhost.ErrNoPane):
		return a.say(attachEnd{task.ID, "ended"}, "The terminal of %s has ended.", name)
	case errors.Is(err, ptyhost.ErrHostGone):
		return fmt.Errorf("%w, and the terminal of %s with it; `foredeck doctor` checks the host", err, name)
	default:
		return err
	}
}

// attachEnd is what attach prints as JSON.
type attachEnd struct {
	Task   string `json:"task"`
	Reason string `json:"reason"`
}

// lend hands this terminal to the host, and returns why it came back.
func lend(ctx context.Context, client *api.Client, task, pane string) error {
	dir, err := home.Open()
	if err != nil {
		return err
	}
	host, err := ptyhost.Connect(ctx, string(dir))
	if err != nil {
		return err
	}
	resized := make(chan os.Signal, 1)
	signal.Notify(resized, syscall.SIGWINCH)
	defer signal.Stop(resized)
	attachment, err := host.Attach(ctx, pane, os.Stdin)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go tui.KeepWatching(ctx, client, func(watch *api.Watch) {
		for err := watch.Look(ctx, api.Presence{Task: task, TerminalOnly: true}); err == nil; {
			_, err = watch.Next(ctx)
		}
	})
	go followSize(ctx, attachment, resized)
	return attachment.Wait()
}

// followSize passes on each new size of the terminal, and detaches when ctx ends.
func followSize(ctx context.Context, attachment *ptyhost.Attachment, resized <-chan os.Signal) {
	defer attachment.Close()
	for {
		select {
		case <-ctx.Done():
			return
		case <-resized:
			if cols, rows, err := term.GetSize(int(os.Stdin.Fd())); err == nil && cols > 0 && rows > 0 {
				_ = attachment.Offer(cols, rows) // fails only once the attachment has ended, which Wait reports
			}
		}
	}
}
