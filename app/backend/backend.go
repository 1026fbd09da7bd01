// Package backend wires the features together and runs them as the one backend of a data folder.
package backend

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/gofrs/flock"
	"github.com/jmoiron/sqlx"

	"foredeck/app/access"
	"foredeck/app/agent"
	"foredeck/app/agent/claude"
	"foredeck/app/api"
	"foredeck/app/changes"
	"foredeck/app/checkout"
	"foredeck/app/doctor"
	"foredeck/app/forge"
	"foredeck/app/git"
	"foredeck/app/home"
	"foredeck/app/launch"
	"foredeck/app/loginenv"
	"foredeck/app/program"
	"foredeck/app/project"
	"foredeck/app/server"
	"foredeck/app/settings"
	"foredeck/app/store"
	"foredeck/app/task"
	"foredeck/app/watch"
	"foredeck/frontend"
)

const (
	loginPatience = 10 * time.Second
	// lockPatience outlasts a client that only peeks at the lock.
	lockPatience = 200 * time.Millisecond
)

// backend implements server.System.
type backend struct {
	host   *host
	tasks  *task.Service
	gate   *access.Gate
	doctor doctor.Doctor
	stop   context.CancelFunc
}

// Serve runs the backend until ctx ends or a client shuts it down. Panes outlive it.
func Serve(ctx context.Context) error {
	dir, err := home.Open()
	if err != nil {
		return err
	}
	lock := flock.New(dir.Lock())
	defer lock.Close()
	lockCtx, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	if _, err := lock.TryLockContext(lockCtx, lockPatience/20); errors.Is(err, context.DeadlineExceeded) {
		return launch.ErrRunning
	} else if err != nil {
		return err
	}
	db, err := store.Open(ctx, dir.Path("foredeck.db"))
	if err != nil {
		return err
	}
	defer db.Close()

	b := &backend{}
	ctx, b.stop = context.WithCancel(ctx)
	defer b.stop()
	srv, err := b.assemble(ctx, dir, db)
	if err != nil {
		return err
	}
	// No client is served a state that the journal has overtaken.
	if err := b.host.follow(ctx, srv.Tasks); err != nil {
		return err
	}
	defer b.host.stopFollowing()
	if err := srv.Checkouts.Recover(); err != nil {
		return err
	}
	return listen(ctx, dir, srv)
}

func (b *backend) assemble(ctx context.Context, dir home.Dir, db *sqlx.DB) (*server.Server, error) {
	login := loginenv.New(loginenv.Parse(os.Environ()), loginPatience)
	go func() { _, _ = login.Get() }() // ready by the first task; a failure is reported there

	relay, err := install(dir, hookProgram)
	if err != nil {
		return nil, err
	}
	claudeCode, err := claude.Install(dir.Path("plugins", "claude"), relay)
	if err != nil {
		return nil, err
	}
	if b.host, err = startHost(ctx, dir); err != nil {
		return nil, err
	}
	repositories := git.Git{Login: login}
	s := &server.Server{System: b, Hub: watch.NewHub(), Host: b.host.Client, UI: frontend.Files()}
	if s.Settings, err = settings.New(db, []agent.Info{claudeCode.Info()}, s.Hub.SetSettings); err != nil {
		return nil, err
	}
	if s.Projects, err = project.New(db, s.Hub.SetProjects); err != nil {
		return nil, err
	}
	s.Programs = program.Resolver{Adapters: []agent.Adapter{claudeCode}, Login: login, Settings: s.Settings, Home: dir}
	s.Checkouts = checkout.New(ctx, checkout.Deps{
		DB: db, Git: repositories, Forge: forge.Forge{}, Projects: s.Projects, Settings: s.Settings, Home: dir,
		Tasks: func() []api.Task { return s.Hub.Current().Tasks }, Publish: s.Hub.SetRepository,
	})
	s.Tasks, err = task.Load(task.Deps{
		DB: db, Host: s.Host, Projects: s.Projects, Programs: s.Programs, Checkouts: s.Checkouts, Git: repositories,
		Publish: func(tasks []api.Task, asks []api.Ask, settled []string) {
			s.Hub.SetWork(tasks, asks, settled)
			s.Checkouts.TasksChanged(tasks)
		},
	})
	if err != nil {
		return nil, err
	}
	s.Changes = &changes.Service{Checkouts: s.Checkouts, Projects: s.Projects, Task: s.Tasks.Get}
	b.doctor = doctor.Doctor{Programs: s.Programs, Git: repositories, Host: s.Host, HostIsCurrent: b.host.current, Projects: s.Projects, Hub: s.Hub}
	b.gate, err = access.Listen(db)
	s.Gate, b.tasks = b.gate, s.Tasks
	return s, err
}

func listen(ctx context.Context, dir home.Dir, srv *server.Server) error {
	socket, err := dir.Socket()
	if err != nil {
		return err
	}
	_ = os.Remove(socket) // we hold the lock, so it is a dead backend's
	local, err := net.Listen("unix", socket)
	if err != nil {
		return err
	}
	routes, _ := srv.Routes()
	failed := make(chan error, 2)
	for listener, httpServer := range map[net.Listener]*http.Server{local: srv.Local(routes), srv.Gate.Listener: srv.Loopback(routes)} {
		go func() { failed <- httpServer.Serve(listener) }()
		defer drain(httpServer)
	}
	slog.Info("serving", "version", api.Version, "data", dir, "url", srv.Gate.URL())
	select {
	case err := <-failed:
		return fmt.Errorf("serve: %w", err)
	case <-ctx.Done():
		return nil
	}
}

// drain lets requests in flight finish, the shutdown itself among them.
func drain(httpServer *http.Server) {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	_ = httpServer.Shutdown(ctx) // what is still running ends with the process
}

func (b *backend) Status(ctx context.Context) api.Status {
	info, _ := b.host.Info(ctx) // no host is a status too
	return api.Status{Version: api.Version, Built: api.Built(), PID: os.Getpid(), HostPID: info.PID, URL: b.gate.URL()}
}

func (b *backend) Doctor(ctx context.Context) []api.Check {
	checks := b.doctor.Examine(ctx)
	if err := b.tasks.Stuck(); err != nil {
		checks = append(checks, api.Check{Name: "Database", Result: api.CheckFailed, Detail: err.Error()})
	}
	return checks
}

func (b *backend) UpgradeHost(ctx context.Context) error { return b.host.upgrade(ctx) }

func (b *backend) Shutdown(ctx context.Context, all bool) error {
	defer b.stop()
	if !all {
		return nil
	}
	return b.host.shutdown(context.WithoutCancel(ctx))
}
