package checkout

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"
	"strings"
	"time"

	"foredeck/app/api"
	"foredeck/app/git"
	"foredeck/app/program"
	"foredeck/app/project"
	"foredeck/app/settings"
	"foredeck/app/store"
)

// Holding returns the top of the project's checkout that holds dir, if one does. It runs no git.
func Holding(projectDir, dir string) (string, bool) {
	own, _ := git.LayoutAt(projectDir)
	layout, found := git.LayoutOf(dir)
	return layout.Top, found && layout.CommonDir == own.CommonDir
}

// Place finds or makes the checkout for a new task, and keeps it from being removed until
// settle is called. If the task did not start, settle takes a new worktree back.
func (s *Service) Place(ctx context.Context, in api.Project, request api.NewTask, title string) (place program.Place, settle func(started bool), err error) {
	r, err := s.open(in.ID)
	if err != nil {
		return place, nil, err
	}
	dir := in.Dir
	if request.Place == "" && request.Dir != "" {
		if dir, err = r.holding(request.Dir); err != nil {
			return place, nil, err
		}
	}
	_, isRepository := git.LayoutAt(in.Dir)
	byDefault := request.Place == "" && dir == in.Dir && request.Agent != api.Shell && isRepository && r.setting(settings.WorktreeByDefault) == "true"
	if request.Place != api.InWorktree && !byDefault {
		settle, err = r.claim(dir)
		return r.place(dir), settle, err
	}

	op, err := r.create(ctx, slug(title), "", true)
	if err != nil {
		return place, nil, err
	}
	op.done() // from here an agent may be at work in it
	place = r.place(op.tree.Path)
	place.Setup, place.SetupLog = r.setting(settings.Setup), r.logFile("setup", place.Dir)
	return place, func(started bool) {
		if started {
			op.release()
			r.Touch(in.ID, place.Dir)
			return
		}
		if err := op.abandon(); err != nil {
			slog.Error("remove the worktree of a task that did not start", "error", err)
		}
		op.end()
	}, nil
}

func (r *repo) place(dir string) program.Place {
	return program.Place{Dir: dir, Root: r.project.Dir, Adoptable: r.adoptable(dir), Env: r.variables(dir)}
}

// holding returns the checkout that holds a folder. A worktree that is half made or half removed
// looks like a part of the main checkout, where its task must not end up.
func (r *repo) holding(folder string) (string, error) {
	r.state.Lock()
	defer r.state.Unlock()
	folder, err := project.Resolve(folder)
	if err != nil {
		return "", err
	}
	if top, found := Holding(r.project.Dir, folder); found && top != r.project.Dir {
		return top, nil
	}
	return r.project.Dir, r.free(folder)
}

// free refuses a folder in a worktree that an operation has to itself. The caller holds the state.
func (r *repo) free(folder string) error {
	for path, op := range r.busy {
		if path != r.project.Dir && strings.HasPrefix(folder+"/", path+"/") {
			return api.Conflict("that checkout is busy (%s); try again when that is done", op.activity)
		}
	}
	return nil
}

func (r *repo) claim(dir string) (settle func(bool), err error) {
	r.change(func() {
		if err = r.free(dir); err == nil {
			_, err = project.Resolve(dir) // a removal may just have ended
		}
		if err == nil {
			r.claims[dir]++
		}
	})
	return func(bool) { r.change(func() { r.claims[dir]-- }) }, err
}

const teardownPatience = 2 * time.Minute

// Leave ends a task by calling end, runs the project's teardown script, and removes the task's
// worktree if asked. A removal that would be refused is refused before the task ends.
// A failed teardown is given to note, and holds nothing up.
func (s *Service) Leave(ctx context.Context, task api.Task, how api.EndTask, end func() error, note func(string)) error {
	r, err := s.open(task.ProjectID)
	if err != nil {
		return err
	}
	remove := how.Remove || how.Discard
	if remove {
		if err := r.checkLeaving(ctx, task, how.Discard); err != nil {
			return err
		}
	}
	if err := end(); err != nil {
		return err
	}
	if err := r.tearDown(task); err != nil {
		note(failure("The teardown script failed.", err).Error())
	}
	if !remove {
		return nil
	}
	outcome, err := s.Remove(context.WithoutCancel(ctx), task.ProjectID, task.Dir, how.Discard)
	if err != nil {
		return api.Conflict("The task has ended, but its worktree stays: %v", err)
	}
	note(outcome.Summary)
	return nil
}

func (r *repo) checkLeaving(ctx context.Context, task api.Task, discard bool) error {
	now, t, err := r.find(ctx, task.Dir, true)
	if err != nil {
		return err
	}
	removal := r.removal(ctx, now, t)
	var others string
	if len(r.describe(now, t).Tasks) > 1 {
		others = "Another task is running in it"
	}
	if reason := cmp.Or(removal.Blocked, others, needsDiscard(removal, discard)); reason != "" {
		return api.Conflict("%s cannot be removed, so the task goes on. %s", t.name, reason)
	}
	return nil
}

func (r *repo) tearDown(task api.Task) error {
	if _, err := os.Stat(task.Dir); errors.Is(err, os.ErrNotExist) {
		return nil
	}
	// Not begin: other tasks may be ending in the same checkout.
	op := &operation{repo: r, id: store.NewID(), git: r.git}
	op.tree.Path = task.Dir
	var cancel context.CancelFunc
	op.ctx, cancel = context.WithTimeoutCause(r.ctx, teardownPatience, errors.New("it did not finish within two minutes"))
	defer cancel()
	return op.runScript(settings.Teardown, "teardown", append(r.variables(task.Dir), program.PortVariables(task.Ports)...))
}
