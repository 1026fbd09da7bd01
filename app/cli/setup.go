package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"foredeck/app/api"
)

func (a *app) openCommand() *cobra.Command {
	var onlyPrint bool
	cmd := &cobra.Command{
		Use: "open", Short: "Open the UI in a browser, through a one-time link", Args: cobra.NoArgs,
		RunE: a.connected(func(ctx context.Context, client *api.Client, _ []string) error {
			link, err := client.NewLink(ctx)
			if err != nil {
				return err
			}
			if !onlyPrint {
				if err := browse(link.URL); err == nil {
					return a.say(link, "Opened Foredeck in your browser.")
				}
				fmt.Fprintln(os.Stderr, "No browser could be opened. This link works once, for ten minutes:")
			}
			return a.say(link, "%s", link.URL)
		}),
	}
	cmd.Flags().BoolVar(&onlyPrint, "print", false, "print the link and open nothing")
	return cmd
}

func browse(url string) error {
	switch {
	case runtime.GOOS == "darwin":
		return exec.Command("open", url).Run()
	case os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "":
		return errors.New("there is no display")
	}
	return exec.Command("xdg-open", url).Start() // it may last as long as the browser
}

func (a *app) projectCommand() *cobra.Command {
	ls := &cobra.Command{
		Use: "ls", Short: "List projects", Args: cobra.NoArgs,
		RunE: a.connected(func(ctx context.Context, client *api.Client, _ []string) error {
			projects, err := client.Projects(ctx, "")
			if err != nil {
				return err
			}
			if len(projects) == 0 {
				return a.say(projects, "No projects. Add one with `foredeck project add`.")
			}
			var rows [][]string
			for _, project := range projects {
				rows = append(rows, []string{project.Name, shown(project.Dir)})
			}
			return a.say(projects, "%s", table(rows))
		}),
	}
	add := a.onFolder("add [DIR]", "Add a folder, or the git repository that holds it", func(ctx context.Context, client *api.Client, dir string) error {
		project, err := client.AddProject(ctx, dir)
		if err != nil {
			return err
		}
		return a.say(project, "%s  %s", project.Name, shown(project.Dir))
	})
	rm := a.onFolder("rm [DIR]", "Take a project off the list; its files and closed tasks stay", func(ctx context.Context, client *api.Client, dir string) error {
		projects, err := client.Projects(ctx, dir)
		if err != nil {
			return err
		}
		if err := client.RemoveProject(ctx, projects[0].ID); err != nil {
			return err
		}
		return a.say(projects[0], "Removed %s from the list.", projects[0].Name)
	})
	return parent("project", "Add, remove and list projects", add, rm, ls)
}

// onFolder builds a command that takes a folder as its argument or with -C.
func (a *app) onFolder(use, short string, body func(ctx context.Context, client *api.Client, dir string) error) *cobra.Command {
	var dir string
	cmd := &cobra.Command{
		Use: use, Short: short, Args: cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: a.connected(func(ctx context.Context, client *api.Client, args []string) error {
			if len(args) == 1 {
				dir = args[0]
			}
			absolute, err := filepath.Abs(dir)
			if err != nil {
				return err
			}
			return body(ctx, client, absolute)
		}),
	}
	dirFlag(cmd, &dir, "the same as DIR")
	return cmd
}

func (a *app) configCommand() *cobra.Command {
	get := a.onSetting("get [KEY]", "Print a setting, or all of them", cobra.MaximumNArgs(1), func(ctx context.Context, client *api.Client, dir string, args []string) error {
		settings, err := client.Settings(ctx, dir)
		if err != nil {
			return err
		}
		if len(args) == 0 {
			var rows [][]string
			for _, setting := range settings {
				rows = append(rows, []string{setting.Key, shown(setting.Value), a.paint(dim, setting.Help)})
			}
			return a.say(settings, "%s", table(rows))
		}
		i := slices.IndexFunc(settings, func(setting api.Setting) bool { return setting.Key == args[0] })
		if i < 0 {
			return fmt.Errorf("there is no setting %q; `foredeck config get` lists them", args[0])
		}
		return a.say(settings[i], "%s\n", settings[i].Value)
	})
	set := a.onSetting("set KEY [VALUE]", "Change a setting; without a value, restore its default", cobra.RangeArgs(1, 2), func(ctx context.Context, client *api.Client, dir string, args []string) error {
		setting, err := client.Set(ctx, dir, args[0], strings.Join(args[1:], ""))
		if err != nil {
			return err
		}
		return a.say(setting, "%s = %s", setting.Key, shown(setting.Value))
	})
	return parent("config", "Read and change settings", get, set)
}

func (a *app) onSetting(use, short string, valid cobra.PositionalArgs, body func(ctx context.Context, client *api.Client, dir string, args []string) error) *cobra.Command {
	var dir string
	cmd := &cobra.Command{
		Use: use, Short: short, Args: valid, ValidArgsFunction: completeSetting,
		RunE: a.connected(func(ctx context.Context, client *api.Client, args []string) (err error) {
			if dir != "" {
				if dir, err = filepath.Abs(dir); err != nil {
					return err
				}
			}
			return body(ctx, client, dir, args)
		}),
	}
	dirFlag(cmd, &dir, "use this project's settings, not the application's")
	return cmd
}

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use: "doctor", Short: "Check the set-up, and say how to fix what is wrong", Args: cobra.NoArgs,
		RunE: a.connected(func(ctx context.Context, client *api.Client, _ []string) error {
			checks, err := client.Doctor(ctx)
			if err != nil {
				return err
			}
			marks := map[string]string{api.CheckOK: a.paint(green, "✓"), api.CheckWarning: a.paint(bold, "!"), api.CheckFailed: a.paint(red, "✕")}
			var rows [][]string
			for _, check := range checks {
				rows = append(rows, []string{marks[check.Result] + " " + check.Name, strings.TrimSpace(check.Detail + "\n" + check.Fix)})
				if check.Result == api.CheckFailed {
					err = errors.Join(err, fmt.Errorf("%s: %s", check.Name, check.Detail))
				}
			}
			return errors.Join(a.say(checks, "%s", table(rows)), err)
		}),
	}
}
