package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"foredeck/app/api"
	"foredeck/app/tui/look"
)

func (a *app) asksCommand() *cobra.Command {
	return &cobra.Command{
		Use: "asks", Short: "List what agents need from you, oldest first", Args: cobra.NoArgs,
		RunE: a.connected(func(ctx context.Context, client *api.Client, _ []string) error {
			asks, err := client.Asks(ctx)
			if err != nil {
				return err
			}
			if a.json {
				return a.print(asks, nil)
			}
			tasks, err := client.Tasks(ctx, false)
			if err != nil {
				return err
			}
			if len(asks) == 0 && slices.ContainsFunc(tasks, func(task api.Task) bool { return task.State == api.Unknown }) {
				return a.say(asks, "No asks, but a task's state is unknown; `foredeck ls` says why.")
			} else if len(asks) == 0 {
				return a.say(asks, "Nothing needs you.")
			}
			names := map[string]string{}
			for _, task := range tasks {
				names[task.ID] = task.Project + "/" + task.Title
			}
			var blocks []string
			for _, ask := range asks {
				heading := fmt.Sprintf("%s  %s  %s  %s\n", a.paint(bold, ask.ID), a.paint(amber, "◆ "+ask.Headline), names[ask.Task], a.paint(dim, look.Age(ask.CreatedAt)))
				blocks = append(blocks, heading+indent(a.request(ask)+a.paint(dim, nextStep(ask))))
			}
			return a.say(asks, "%s", strings.Join(blocks, "\n\n"))
		}),
	}
}

func indent(text string) string { return "    " + strings.ReplaceAll(text, "\n", "\n    ") }

// request gives all that an ask would approve.
func (a *app) request(ask api.Ask) string {
	var out strings.Builder
	switch ask.Kind {
	case api.Plan:
		fmt.Fprintln(&out, strings.TrimSpace(ask.Plan))
	case api.Questions:
		for _, question := range ask.Questions {
			if question.Multi {
				question.Text += a.paint(dim, " (any number, joined by commas)")
			}
			fmt.Fprintln(&out, question.Text)
			for i, option := range question.Options {
				fmt.Fprintf(&out, "  - %s  %s\n", option, a.paint(dim, question.Hints[i]))
			}
		}
	default:
		fmt.Fprint(&out, ask.Detail, "\n", ask.Preview)
	}
	if ask.Subagent != "" {
		fmt.Fprintln(&out, "Asked by:", ask.Subagent)
	}
	if ask.Risk == api.Careful {
		fmt.Fprintln(&out, a.paint(red, "Careful: "+ask.RiskReason))
	}
	if ask.AlwaysRule != "" && ask.Answerable {
		fmt.Fprintln(&out, "With --always:", ask.AlwaysRule)
	}
	return out.String()
}

func nextStep(ask api.Ask) string {
	switch {
	case !ask.Answerable:
		return "foredeck attach " + ask.Task
	case ask.Kind == api.Questions:
		return "foredeck answer " + ask.ID + strings.Repeat(" TEXT", len(ask.Questions))
	}
	return "foredeck allow|deny " + ask.ID
}

// onAsk finishes a command that settles the ask named by its first argument.
func (a *app) onAsk(cmd *cobra.Command, done string, answerTo func(ask api.Ask, args []string) (api.Answer, error)) *cobra.Command {
	if cmd.Args == nil {
		cmd.Args = cobra.ExactArgs(1)
	}
	cmd.ValidArgsFunction = completeAsk
	cmd.RunE = a.connected(func(ctx context.Context, client *api.Client, args []string) error {
		if args[0] == "" {
			return usage("name an ask by its id; `foredeck asks` lists them")
		}
		ask, err := client.Ask(ctx, args[0])
		if err != nil {
			return err
		}
		answer, err := answerTo(ask, args[1:])
		if err != nil {
			return err
		}
		if ask, err = client.Answer(ctx, ask.ID, answer); err != nil {
			return err
		}
		return a.say(ask, "%s: %s", done, ask.Detail)
	})
	return cmd
}

func (a *app) allowCommand() *cobra.Command {
	var always, yes bool
	cmd := &cobra.Command{Use: "allow ASK", Short: "Allow a permission or approve a plan"}
	cmd.Flags().BoolVar(&always, "always", false, "also grant the rule that the ask offers")
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "on a terminal, do not confirm a careful request")
	return a.onAsk(cmd, "Allowed", func(ask api.Ask, _ []string) (api.Answer, error) {
		if ask.Risk == api.Careful && !yes && !a.json && a.width > 0 && term.IsTerminal(int(os.Stdin.Fd())) && !a.confirm(ask) {
			return api.Answer{}, errors.New("not allowed; the ask is still pending")
		}
		if always {
			return api.Answer{Decision: api.Always}, nil
		}
		return api.Answer{Decision: api.Allow}, nil
	})
}

func (a *app) confirm(ask api.Ask) bool {
	signal.Reset(os.Interrupt) // so that Ctrl-C ends the wait for a line
	fmt.Fprint(a.out, a.request(ask), "Allow it? [y/N] ")
	line, _ := bufio.NewReader(os.Stdin).ReadString('\n')
	line = strings.ToLower(strings.TrimSpace(line))
	return line == "y" || line == "yes"
}

func (a *app) denyCommand() *cobra.Command {
	answer := api.Answer{Decision: api.Deny}
	cmd := &cobra.Command{Use: "deny ASK", Short: "Deny a permission, send a plan back or skip a question"}
	cmd.Flags().StringVarP(&answer.Message, "message", "m", "", "tell the agent why, or what to do instead")
	return a.onAsk(cmd, "Denied", func(api.Ask, []string) (api.Answer, error) { return answer, nil })
}

func (a *app) answerCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "answer ASK TEXT...", Short: "Answer a question", Args: cobra.MinimumNArgs(2),
		Long:    "Give an option's label or your own words for each of the ask's questions. For a multi-select, join labels with commas.",
		Example: `  foredeck answer k3v7m2xq4a Postgres Auth,Logs`,
	}
	return a.onAsk(cmd, "Answered", func(_ api.Ask, args []string) (api.Answer, error) {
		answer := api.Answer{Decision: api.Respond}
		for _, text := range args {
			answer.Answers = append(answer.Answers, []string{text})
		}
		return answer, nil
	})
}

func (a *app) releaseCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "release ASK", Short: "Make the agent show a subagent's request in its terminal"}
	return a.onAsk(cmd, "Released to the terminal", func(api.Ask, []string) (api.Answer, error) {
		return api.Answer{Decision: api.ToTerminal}, nil
	})
}
