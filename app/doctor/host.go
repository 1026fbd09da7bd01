package doctor

import (
	"context"
	"fmt"
	"runtime"
	"strings"

	"foredeck/app/api"
	"foredeck/app/store"
	"foredeck/ptyhost"
)

const restartHost = "Run `foredeck shutdown --all`, which ends every task's terminal, and open Foredeck from the desktop."

func (d Doctor) host(ctx context.Context) []api.Check {
	const name = "Pane host"
	info, err := d.Host.Info(ctx)
	if err != nil {
		return []api.Check{failed(name, err.Error(), "See "+d.Programs.Home.Path("logs", "host.log")+".")}
	}
	checks := []api.Check{ok(name, fmt.Sprintf("process %d", info.PID))}
	if !d.HostIsCurrent(ctx) {
		checks[0] = warning(name, fmt.Sprintf("process %d runs another build than the installed one", info.PID), "Run `foredeck host upgrade`.")
	}
	// macOS grants folders and the login session to a process, and can take either from a long-lived one.
	if runtime.GOOS == "darwin" {
		check := ok("Login session", "panes reach the keychain and the desktop")
		if err := d.inPane(ctx, `[ "$(launchctl managername)" = Aqua ] && security default-keychain`); err != nil {
			check = failed(check.Name, "panes cannot reach the keychain or open windows", restartHost)
		}
		checks = append(checks, check)
	}
	for _, project := range d.Projects.List() {
		check := ok("Project "+project.Name, project.Dir)
		if err := d.inPane(ctx, `ls "$0"`, project.Dir); err != nil {
			check = failed(check.Name, fmt.Sprintf("panes cannot read %q", project.Dir),
				"If it has moved, run `foredeck project rm` on it. Otherwise give Foredeck access to it. "+restartHost)
		}
		checks = append(checks, check)
	}
	return checks
}

// inPane runs a script as an agent would be run, since the host's rights are not the backend's.
func (d Doctor) inPane(ctx context.Context, script string, args ...string) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	pane, err := d.Host.Spawn(ctx, ptyhost.Spec{
		ID: "doctor-" + store.NewID(), Path: "/bin/sh", Dir: "/", Env: []string{"PATH=/usr/bin:/bin"}, Cols: 40, Rows: 4,
		Args: append([]string{"-c", "{ " + script + "; } >/dev/null 2>&1; echo status=$?."}, args...),
	})
	if err != nil {
		return err
	}
	defer func() { _ = d.Host.End(context.WithoutCancel(ctx), pane.ID) }() // its verdict is in already
	viewer, err := d.Host.View(ctx, pane.ID)
	if err != nil {
		return err
	}
	defer viewer.Close()
	context.AfterFunc(ctx, func() { viewer.Close() })
	for {
		if _, err := viewer.Next(); err != nil {
			return err
		}
		screen, err := d.Host.Capture(ctx, pane.ID, false, false)
		switch status := strings.TrimSpace(string(screen)); {
		case err != nil:
			return err
		case status == "status=0.":
			return nil
		case strings.HasSuffix(status, "."):
			return fmt.Errorf("the probe ended with %s", status)
		}
	}
}
