// Package launch connects a surface to the backend, starting or replacing it when needed.
package launch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"foredeck/app/api"
	"foredeck/app/home"
	"foredeck/ptyhost"
)

// ErrRunning is how `foredeck serve` leaves the data folder to the backend that has it.
var ErrRunning = errors.New("a backend already runs on this data folder; `foredeck shutdown` stops it")

const (
	patience   = 30 * time.Second
	retryEvery = 5 * time.Millisecond
)

// Dial returns a client for this data folder's backend, which may not be running.
func Dial(surface string) (*api.Client, home.Dir, error) {
	dir, err := home.Open()
	if err != nil {
		return nil, "", err
	}
	socket, err := dir.Socket()
	if err != nil {
		return nil, "", err
	}
	header := http.Header{api.SurfaceHeader: {surface}, api.PaneHeader: {os.Getenv(ptyhost.EnvPane)}}
	return api.NewClient(socket, header), dir, nil
}

// Connect returns a client for a running backend that is at least as new as this program.
func Connect(ctx context.Context, surface string) (*api.Client, error) {
	client, dir, err := Dial(surface)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	status, err := client.Status(ctx)
	switch {
	case err == nil && status.Built >= api.Built():
		return client, nil
	case err == nil:
		err = stop(ctx, client, dir, status.PID, false)
	}
	if err != nil && !errors.Is(err, api.ErrNoBackend) {
		return nil, err
	}
	return client, start(ctx, client, dir)
}

// Stop shuts the backend down and waits until it has gone. With all, every pane ends too,
// even if no backend runs. It returns api.ErrNoBackend if there was nothing to stop.
func Stop(ctx context.Context, client *api.Client, dir home.Dir, all bool) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	status, err := client.Status(ctx)
	if errors.Is(err, api.ErrNoBackend) && all {
		if host, hostErr := ptyhost.Connect(ctx, string(dir)); hostErr == nil {
			return host.Shutdown(ctx)
		} else if !errors.Is(hostErr, ptyhost.ErrNotRunning) {
			return hostErr
		}
	}
	if err != nil {
		return err
	}
	return stop(ctx, client, dir, status.PID, all)
}

func stop(ctx context.Context, client *api.Client, dir home.Dir, pid int, all bool) error {
	if err := client.Shutdown(ctx, all); err != nil {
		return err
	}
	for running(dir) {
		if status, err := client.Status(ctx); err == nil && status.PID != pid {
			break // another client has started the next one
		}
		if err := pause(ctx); err != nil {
			return fmt.Errorf("the backend (process %d) has not stopped: %w", pid, err)
		}
	}
	return nil
}

func running(dir home.Dir) bool {
	lock := flock.New(dir.Lock())
	defer lock.Close()
	free, _ := lock.TryRLock()
	return !free
}

func pause(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(retryEvery):
		return nil
	}
}

// start waits for a backend to answer, and starts one whenever nobody else's is on its way.
func start(ctx context.Context, client *api.Client, dir home.Dir) error {
	// Clients take turns, since a spare backend that came late could undo a shutdown.
	turn := flock.New(dir.Path("launch.lock"))
	defer turn.Close()
	if _, err := turn.TryLockContext(ctx, retryEvery); err != nil {
		return fmt.Errorf("%w: wait for another client to start it: %w", api.ErrNoBackend, err)
	}
	var exited <-chan struct{}
	for {
		_, err := client.Status(ctx)
		if !errors.Is(err, api.ErrNoBackend) {
			return err
		}
		if exited == nil && !running(dir) {
			// An agent may not choose the environment that the user's next tasks start from.
			if _, err := ptyhost.Connect(ctx, string(dir)); errors.Is(err, ptyhost.ErrForbidden) {
				return err
			}
			if exited, err = spawn(dir); err != nil {
				return fmt.Errorf("%w: %w", api.ErrNoBackend, err)
			}
		}
		select {
		case <-exited:
			if said := lastLine(dir.Log()); !running(dir) && !strings.HasSuffix(said, ErrRunning.Error()) {
				return fmt.Errorf("%w: it stopped with “%s”; see %s", api.ErrNoBackend, said, dir.Log())
			}
			exited = nil
		default:
		}
		if pause(ctx) != nil {
			return fmt.Errorf("%w: it has not answered for %s; see %s", api.ErrNoBackend, patience, dir.Log())
		}
	}
}

const logLimit = 5 << 20

func spawn(dir home.Dir) (<-chan struct{}, error) {
	binary, err := home.Shipped("foredeck")
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir.Log()); err == nil && info.Size() > logLimit {
		_ = os.Rename(dir.Log(), dir.Log()+".old") // at worst the log grows on
	}
	log, err := os.OpenFile(dir.Log(), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	// The backend writes nothing to this pipe, which closes when it exits.
	lifeline, held, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer held.Close()
	// The shell exits at once, so that ending the pane that this client runs in spares the backend.
	cmd := exec.Command("/bin/sh", "-c", `"$0" serve &`, binary)
	cmd.Dir, cmd.Stdout, cmd.Stderr = "/", held, log
	cmd.Env = append(locators(os.Environ()), home.Variable+"="+string(dir))
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Run(); err != nil {
		return nil, errors.Join(err, lifeline.Close())
	}
	exited := make(chan struct{})
	go func() {
		_, _ = io.Copy(io.Discard, lifeline)
		lifeline.Close()
		close(exited)
	}()
	return exited, nil
}

// kept matches the variables that locate data and the desktop. A backend outlives whichever
// client started it, so that client's keys must not reach other projects' agents.
var kept = []string{
	"HOME", "USER", "LOGNAME", "SHELL", "ZDOTDIR", "TMPDIR", "XDG_*", "CLAUDE_CONFIG_DIR", "CODEX_HOME",
	"LANG", "LANGUAGE", "LC_*", "TZ", "DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "DBUS_SESSION_BUS_ADDRESS", "SSH_AUTH_SOCK",
}

func locators(environ []string) []string {
	return slices.DeleteFunc(environ, func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return !slices.ContainsFunc(kept, func(pattern string) bool {
			matched, _ := path.Match(pattern, name)
			return matched
		})
	})
}

func lastLine(path string) string {
	data, _ := os.ReadFile(path)
	log := strings.TrimSpace(string(data))
	return log[strings.LastIndexByte(log, '\n')+1:]
}

// AwaitReturn waits for a backend that is being replaced or restarted. It starts none,
// so that a client which merely watches cannot undo a shutdown.
func AwaitReturn(ctx context.Context, client *api.Client) error {
	for deadline := time.Now().Add(patience); ; {
		_, err := client.Status(ctx)
		if !errors.Is(err, api.ErrNoBackend) || time.Now().After(deadline) {
			return err
		}
		if err := pause(ctx); err != nil {
			return err
		}
	}
}
