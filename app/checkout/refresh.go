package checkout

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"foredeck/app/git"
	"foredeck/app/text"
)

// files is a checkout's uncommitted work.
type files struct {
	git.Status
	print fingerprint
	// listing is handed from one reading to the next, and only a refresh touches it.
	listing *folder
}

// reading says how thorough a refresh is.
type reading struct {
	// relist asks git for the worktrees and refs even if its files look unchanged.
	relist bool
	// trees picks the checkouts whose files are looked at. A checkout that is new, or whose
	// commit has moved, always is.
	trees func(tree) bool
	// distrust asks git for their status even if their fingerprints are unchanged.
	distrust bool
}

func every(tree) bool { return true }
func none(tree) bool  { return false }

func together(jobs ...func() error) error {
	var group errgroup.Group
	for _, job := range jobs {
		group.Go(job)
	}
	return group.Wait()
}

// current returns the latest survey, which the caller may keep.
func (r *repo) current() survey {
	r.state.Lock()
	defer r.state.Unlock()
	now := r.survey
	now.trees = slices.Clone(now.trees)
	return now
}

func (r *repo) change(edit func()) {
	r.state.Lock()
	edit()
	r.state.Unlock()
	r.publish()
}

// refresh brings the survey up to date. The rows are published first, and their counts as they come.
func (r *repo) refresh(ctx context.Context, how reading) error {
	r.reading.Lock()
	defer r.reading.Unlock()
	before := r.current()
	now := before
	if how.relist || r.listIsStale(before) {
		if now = r.list(ctx); ctx.Err() != nil {
			return context.Cause(ctx)
		}
		r.inherit(now, before)
		r.change(func() { r.survey = now; r.survey.trees = slices.Clone(now.trees) })
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0) + 1)
	for i, t := range now.trees {
		previous, known := before.at(t.Path)
		look := how.trees(t) || !known || t.files == nil || previous.Worktree != t.Worktree
		if r.borrowed(t.Path) || !look && t.history != nil && t.history.holdsFor(t, now.trunk) {
			continue
		}
		group.Go(func() error {
			t = r.read(ctx, now, t, look, how.distrust && how.trees(t))
			if ctx.Err() == nil && (t.files != now.trees[i].files || t.history != now.trees[i].history || t.problem != now.trees[i].problem) {
				r.change(func() { r.survey.trees[i] = t })
			}
			return context.Cause(ctx)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if clashes, changed := r.radar.sweep(ctx, r, r.current()); changed {
		r.change(func() {
			for i, t := range r.survey.trees {
				r.survey.trees[i].clashes = clashes[t.Path]
			}
		})
	}
	return context.Cause(ctx)
}

func (r *repo) listIsStale(before survey) bool {
	if len(before.trees) == 0 || before.choices != r.choices() || !before.print.stillHolds(metadataPrint(before.layout)) {
		return true
	}
	return slices.ContainsFunc(before.trees, func(t tree) bool {
		_, present := git.LayoutAt(t.Path)
		return present == t.Missing
	})
}

// inherit keeps the old counts on show until the new ones are in.
func (r *repo) inherit(now, before survey) {
	for i := range now.trees {
		t := &now.trees[i]
		if previous, known := before.at(t.Path); known && r.borrowed(t.Path) {
			*t = previous
		} else if known {
			t.files, t.history, t.clashes, t.problem = previous.files, previous.history, previous.clashes, previous.problem
		}
	}
}

// borrowed reports whether an operation has a checkout's HEAD elsewhere for now, so that reading it would mislead.
func (r *repo) borrowed(path string) bool {
	r.state.Lock()
	defer r.state.Unlock()
	return r.busy[path] != nil && r.busy[path].detached
}

func (r *repo) read(ctx context.Context, now survey, t tree, look, distrust bool) tree {
	// One hanging filter must not hold up the whole repository for good.
	ctx, cancel := context.WithTimeoutCause(ctx, 2*time.Minute, errors.New("git did not answer within two minutes"))
	defer cancel()
	var err error
	switch {
	case t.Missing:
		if t.files == nil || t.files.listing != nil {
			t.files = &files{}
		}
	case look:
		t.files, err = r.readFiles(ctx, t, now.rules, distrust)
	}
	if err == nil && (t.history == nil || !t.history.holdsFor(t, now.trunk)) {
		t.history, err = r.readHistory(ctx, t, now.trunk)
	}
	switch t.problem = ""; {
	case err != nil:
		t.problem = text.Capital(err.Error())
	case t.Missing:
		t.problem = t.absence()
	case t.Damaged:
		t.problem = damaged
	}
	return t
}

func (r *repo) readFiles(ctx context.Context, t tree, rules []string, distrust bool) (*files, error) {
	began := time.Now()
	next := &files{listing: &folder{}}
	known := t.files != nil && t.files.listing != nil
	if known {
		next.listing = t.files.listing
		if next.print = treePrint(began, t, rules, t.files.Ignored, next.listing); !distrust && t.files.print.stillHolds(next.print) {
			return t.files, nil
		}
	}
	var err error
	if next.Status, err = r.git.At(t.Path).Status(ctx); err != nil {
		return nil, err
	}
	if !known || !slices.Equal(next.Ignored, t.files.Ignored) {
		next.print = treePrint(began, t, rules, next.Ignored, next.listing)
	}
	return next, nil
}

// find reads the repository afresh and returns one checkout. With distrust, which every change
// uses, git itself is asked about that checkout and the one that holds the default branch.
func (r *repo) find(ctx context.Context, ref string, distrust bool) (survey, tree, error) {
	if err := r.refresh(ctx, reading{relist: distrust, trees: none}); err != nil {
		return survey{}, tree{}, err
	}
	now := r.current()
	found, err := now.named(ref)
	if err != nil {
		return now, found, err
	}
	wanted := func(t tree) bool { return t.Path == found.Path || distrust && t.Branch == now.trunk.name }
	if err := r.refresh(ctx, reading{trees: wanted, distrust: distrust}); err != nil {
		return now, found, err
	}
	now = r.current()
	found, err = now.named(found.Path)
	return now, found, err
}
