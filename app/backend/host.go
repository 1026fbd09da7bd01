package backend

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"time"

	"foredeck/app/api"
	"foredeck/app/home"
	"foredeck/app/task"
	"foredeck/ptyhost"
)

const (
	hostProgram = "foredeck-host"
	hookProgram = "foredeck-hook"
)

// host keeps a current pane host running, and the tasks following its journal.
type host struct {
	*ptyhost.Client
	dir           home.Dir
	binary        string
	upgrading     sync.Mutex
	stopFollowing func()
}

// install copies a shipped binary into the data folder, so that moving the app breaks no agent.
func install(dir home.Dir, name string) (string, error) {
	shipped, err := home.Shipped(name)
	if err != nil {
		return "", err
	}
	data, err := os.ReadFile(shipped)
	if err != nil {
		return "", err
	}
	path := dir.Path("bin", name)
	return path, home.Install(path, data, 0o700)
}

func startHost(ctx context.Context, dir home.Dir) (h *host, err error) {
	h = &host{dir: dir, binary: dir.Path("bin", hostProgram)}
	if h.Client, err = ptyhost.Connect(ctx, string(dir)); errors.Is(err, ptyhost.ErrNotRunning) {
		if _, err = install(dir, hostProgram); err == nil {
			h.Client, err = ptyhost.Start(ctx, string(dir), h.binary)
		}
		return h, err
	}
	if err == nil && !h.current(ctx) {
		if err := h.upgrade(ctx); err != nil {
			slog.Error(err.Error()) // the doctor says so too
		}
	}
	return h, err
}

// current reports whether the host runs the binary that was shipped with this backend.
func (h *host) current(ctx context.Context) bool {
	shipped, _ := home.Shipped(hostProgram)
	build, _ := ptyhost.BuildOf(shipped)
	info, err := h.Info(ctx)
	return err == nil && info.Build == build
}

// upgrade puts the working binary back if the new one is refused, so that a host can always start.
func (h *host) upgrade(ctx context.Context) error {
	h.upgrading.Lock()
	defer h.upgrading.Unlock()
	working, readErr := os.ReadFile(h.binary)
	_, err := install(h.dir, hostProgram)
	if err == nil {
		err = h.Upgrade(context.WithoutCancel(ctx), h.binary)
	}
	if err == nil {
		_, err = install(h.dir, hookProgram)
		return err
	}
	if readErr == nil {
		err = errors.Join(err, home.Install(h.binary, working, 0o700))
	}
	return api.Conflict("the pane host was not replaced, and every pane runs on: %v", err)
}

// follow returns once the tasks have caught up with the journal, and keeps them so
// through upgrades and deaths of the host.
func (h *host) follow(ctx context.Context, tasks *task.Service) error {
	ctx, cancel := context.WithCancel(ctx)
	first, done := make(chan error, 1), make(chan struct{})
	h.stopFollowing = func() { cancel(); <-done }
	var once sync.Once
	report := func(err error) { once.Do(func() { first <- err }) }
	go func() {
		defer close(done)
		var pause time.Duration
		for {
			err := tasks.Follow(ctx, func() { pause = 0; report(nil) })
			report(fmt.Errorf("read the pane host's journal: %w", err))
			select {
			case <-ctx.Done():
				return
			case <-time.After(pause):
			}
			pause = min(2*pause+10*time.Millisecond, 5*time.Second)
			if ctx.Err() == nil {
				_, startErr := ptyhost.Start(ctx, string(h.dir), h.binary)
				slog.Warn("reconnecting to the pane host", "cause", errors.Join(err, startErr))
			}
		}
	}()
	return <-first
}

func (h *host) shutdown(ctx context.Context) error {
	h.stopFollowing()
	if err := h.Shutdown(ctx); !errors.Is(err, ptyhost.ErrNotRunning) {
		return err
	}
	return nil
}
