package checkout

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"path/filepath"
	"strings"
	"time"

	"foredeck/app/api"
	"foredeck/app/git"
	"foredeck/app/store"
	"foredeck/app/text"
)

// An operation has one checkout to itself.
type operation struct {
	*repo
	id       string
	activity string // guarded by state
	detached bool   // guarded by state
	ctx      context.Context
	cancel   context.CancelCauseFunc
	// git records each process, so that the next backend can find one that outlives this one.
	git git.Tree

	now  survey
	tree tree
}

const (
	creating = "Being created"
	waiting  = "Waiting for another merge"
	// longestOperation leaves a slow hook or check its time, and still frees a checkout in the end.
	longestOperation = 30 * time.Minute
)

var (
	errCancelled = api.Conflict("it was cancelled")
	errTooSlow   = api.Conflict("it was stopped after %s", longestOperation)
)

// begin claims the checkout at path. The caller must end the operation.
func (r *repo) begin(path, activity string) (*operation, error) {
	op := &operation{repo: r, id: store.NewID(), activity: activity}
	op.git = r.git.OnStart(func(pid int) {
		_, _ = r.DB.Exec(`UPDATE git_steps SET pid = ? WHERE id = ?`, pid, op.id) // recovery then merely cannot wait for it
	})
	// Shutting down cancels nothing: git is left to finish, and the next start takes it from there.
	op.ctx, op.cancel = context.WithCancelCause(context.WithoutCancel(r.ctx))
	var err error
	r.change(func() {
		if other := r.busy[path]; other != nil {
			err = api.Conflict("that checkout is busy: %s", strings.ToLower(other.activity))
			return
		}
		r.busy[path] = op
	})
	if err != nil {
		op.cancel(nil)
		return nil, err
	}
	timer := time.AfterFunc(longestOperation, func() { op.cancel(errTooSlow) })
	context.AfterFunc(op.ctx, func() { timer.Stop() })
	op.tree.Path = path
	return op, nil
}

func (op *operation) end() {
	op.done()
	// Only an ending backend fails this, and then nobody is left to see it.
	_ = op.refresh(op.repo.ctx, reading{relist: true, trees: func(t tree) bool { return t.Path == op.tree.Path }})
	op.release()
}

// release ends the operation without waiting for a new reading.
func (op *operation) release() {
	op.cancel(nil)
	op.change(func() { delete(op.busy, op.tree.Path) })
}

// awaitLanding waits for the operation's turn to move the default branch, and reads afresh.
func (op *operation) awaitLanding() (leave func(), err error) {
	if !op.landing.TryAcquire(1) {
		activity := op.activity
		op.change(func() { op.activity = waiting })
		err = op.landing.Acquire(op.ctx, 1)
		op.change(func() { op.activity = activity })
		if err != nil {
			return nil, context.Cause(op.ctx)
		}
	}
	if err := op.reread(); err != nil {
		op.landing.Release(1)
		return nil, err
	}
	return func() { op.landing.Release(1) }, nil
}

// sure is for steps that must not be cut short, such as putting things back.
func (op *operation) sure() context.Context { return context.WithoutCancel(op.ctx) }

// operate runs body with a checkout to itself, on a fresh reading.
func (s *Service) operate(ctx context.Context, project, ref, activity string, body func(*operation) (api.Outcome, error)) (api.Outcome, error) {
	r, err := s.open(project)
	if err != nil {
		return api.Outcome{}, err
	}
	_, t, err := r.find(ctx, ref, false)
	if err != nil {
		return api.Outcome{}, err
	}
	op, err := r.begin(t.Path, activity)
	if err != nil {
		return api.Outcome{}, err
	}
	defer op.end()
	if err := op.reread(); err != nil {
		return api.Outcome{}, err
	}
	return body(op)
}

func (op *operation) reread() error {
	now, t, err := op.find(op.ctx, op.tree.Path, true)
	if err == nil {
		op.now, op.tree = now, t
	}
	return err
}

// here is git in the operation's checkout.
func (op *operation) here() git.Tree { return op.git.At(op.tree.Path) }

func (op *operation) row() api.Checkout { return op.describe(op.now, op.tree) }

// Cancel stops the hook, check or script that a checkout's operation is waiting for.
func (s *Service) Cancel(project, ref string) error {
	r, err := s.open(project)
	if err != nil {
		return err
	}
	t, _ := r.current().named(ref) // one that is being created may not be listed yet
	r.state.Lock()
	defer r.state.Unlock()
	for path, op := range r.busy {
		if path == t.Path || ID(path) == ref || op.activity == creating && filepath.Base(path) == ref {
			op.cancel(errCancelled)
		}
	}
	return nil
}

// step is a change that must not be left half done.
type step struct {
	Kind   string    `json:"kind"`
	Path   string    `json:"path"`
	Branch string    `json:"branch,omitempty"`
	From   string    `json:"from,omitempty"`
	To     string    `json:"to,omitempty"`
	Merge  *landed   `json:"merge,omitempty"`
	At     time.Time `json:"at"`
}

// The kinds of step.
const (
	adding     = "add"
	updating   = "update"
	committing = "commit"
	moving     = "move"
	removing   = "remove"
)

// intend writes a step down before it is taken, in place of the previous one.
func (op *operation) intend(next step) error {
	next.At = time.Now()
	data, err := json.Marshal(next)
	if err == nil {
		_, err = op.DB.Exec(`REPLACE INTO git_steps (id, project_id, step, pid) VALUES (?, ?, ?, 0)`, op.id, op.project.ID, string(data))
	}
	return err
}

// done strikes the step off.
func (op *operation) done() {
	if _, err := op.DB.Exec(`DELETE FROM git_steps WHERE id = ?`, op.id); err != nil {
		slog.Error("strike off a finished git step", "error", err)
	}
}

// refusal says what could not be done to a checkout, and why.
func (op *operation) refusal(verb, reason string) error {
	return api.Conflict("%s cannot be %s. %s", text.Visible(op.tree.name), verb, reason)
}

// failure puts what happened on the first line, and what git or a hook printed under it.
func failure(headline string, cause error) error {
	if ran, ok := errors.AsType[*git.Error](cause); ok && ran.Output != "" {
		return api.Conflict("%s\n%s", headline, ran.Output)
	}
	return api.Conflict("%s\n%v", headline, cause)
}

func short(commit string) string { return commit[:min(len(commit), 8)] }
