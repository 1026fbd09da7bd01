package cli

import (
	"cmp"
	"context"
	"os"
	"time"

	"github.com/spf13/cobra"

	"foredeck/app/api"
	"foredeck/deck"
)

func (a *app) deckCommand() *cobra.Command {
	return parent("deck", "List Stream Decks, or draw one", a.deckListCommand(), a.deckRenderCommand())
}

// snapshot returns the whole state that surfaces show.
func snapshot(ctx context.Context, client *api.Client) (api.Update, error) {
	watch, err := client.Watch(ctx)
	if err != nil {
		return api.Update{}, err
	}
	defer watch.Close()
	return watch.Next(ctx)
}

func (a *app) deckListCommand() *cobra.Command {
	return &cobra.Command{
		Use: "ls", Short: "List the decks that the desktop app has found", Args: cobra.NoArgs,
		RunE: a.connected(func(ctx context.Context, client *api.Client, _ []string) error {
			state, err := snapshot(ctx, client)
			if err != nil {
				return err
			}
			if len(state.Decks) == 0 {
				return a.say(state.Decks, "No decks. The desktop app finds them while it runs.")
			}
			var rows [][]string
			for _, found := range state.Decks {
				rows = append(rows, []string{found.Model, found.Serial, cmp.Or(a.paint(red, found.Problem), a.paint(green, "connected"))})
			}
			return a.say(state.Decks, "%s", table(rows))
		}),
	}
}

func (a *app) deckRenderCommand() *cobra.Command {
	var id, file string
	cmd := &cobra.Command{
		Use: "render --model ID -o FILE.png", Short: "Draw what a deck would show now", Args: cobra.NoArgs,
		Example: "  foredeck deck render --model xl -o deck.png",
		RunE: a.connected(func(ctx context.Context, client *api.Client, _ []string) error {
			model, err := deck.FindModel(id)
			if err != nil {
				return usage("%w", err)
			}
			state, err := snapshot(ctx, client)
			if err != nil {
				return err
			}
			if err := os.WriteFile(file, deck.Render(model, state, time.Now()), 0o644); err != nil {
				return err
			}
			return a.say(map[string]string{"model": model.ID, "file": file}, "Drew the %s in %s.", model.Name, file)
		}),
	}
	cmd.Flags().StringVar(&id, "model", "original-mk2", "the model's id, such as mini, plus or xl")
	cmd.Flags().StringVarP(&file, "output", "o", "", "the PNG file to write")
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("model", func(*cobra.Command, []string, string) (ids []string, _ cobra.ShellCompDirective) {
		for _, model := range deck.Models() {
			ids = append(ids, cobra.CompletionWithDesc(model.ID, model.Name))
		}
		return ids, cobra.ShellCompDirectiveNoFileComp
	}))
	return cmd
}
