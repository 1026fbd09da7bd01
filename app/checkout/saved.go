package checkout

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"foredeck/app/api"
	"foredeck/app/git"
	"foredeck/app/store"
	"foredeck/app/text"
)

// Saved work is a commit like a stash's: its tree is the files, its first parent is HEAD, its
// second has the index, and its subject is a savedWork. No push or fetch covers these refs.
const (
	savedRefs = "refs/foredeck/saved/"
	savedFor  = 30 * 24 * time.Hour
)

type savedWork struct {
	Name    string    `json:"name"`
	Branch  string    `json:"branch"`
	Head    string    `json:"head"`
	Summary string    `json:"summary"`
	At      time.Time `json:"at"`

	id, commit string
}

func (w savedWork) view() api.Discarded {
	return api.Discarded{ID: w.id, Name: w.Name, Branch: w.Branch, Summary: w.Summary, At: w.At, Until: w.At.Add(savedFor)}
}

// saved lists the saved work, newest first.
func (s survey) saved() (list []savedWork) {
	for name, ref := range s.refs {
		var work savedWork
		if id, found := strings.CutPrefix(name, savedRefs); found && json.Unmarshal([]byte(ref.Subject), &work) == nil {
			work.id, work.commit = id, ref.ID
			list = append(list, work)
		}
	}
	slices.SortFunc(list, func(a, b savedWork) int { return b.At.Compare(a.At) })
	return list
}

// save keeps the checkout's commits, index and files under a private ref, and returns its id.
func (op *operation) save(name, summary string) (id string, err error) {
	t := op.tree
	work := savedWork{Name: name, Head: t.Head, Summary: summary}
	if name == t.name { // a copy under another name gets a branch of its own
		work.Branch = t.Branch
	}
	staged, files, err := op.snapshot(t)
	if err == nil {
		id, err = op.store(work, staged, files)
	}
	if err != nil {
		return "", failure("The work in "+t.name+" could not be saved, so it was left alone.", err)
	}
	return id, nil
}

// saveWhole is save for a checkout that is about to go. In mid-rebase, HEAD and the files are only
// a part of the branch, so it is saved as an abort would leave it.
func (op *operation) saveWhole(summary string) (id string, err error) {
	t := op.tree
	stash := git.Autostash(t.GitDir)
	if t.tip.ID == t.Head && stash == "" {
		return op.save(t.name, summary)
	}
	if _, err := op.saveStopped(); err != nil {
		return "", err
	}
	staged, files := t.tip.ID, t.tip.ID
	if stash != "" {
		staged, files = stash+"^2", stash
	}
	return op.store(savedWork{Name: t.name, Branch: t.Branch, Head: t.tip.ID, Summary: summary}, staged+"^{tree}", files+"^{tree}")
}

// saveStopped keeps what has been resolved so far, and returns the name that it has.
func (op *operation) saveStopped() (string, error) {
	t := op.tree
	name := t.name + "-aborted"
	_, err := op.save(name, "an aborted "+t.Operation+", "+text.Count(len(t.files.Changed), "changed file"))
	return name, err
}

// snapshot writes a checkout's index and its files as trees.
func (op *operation) snapshot(t tree) (staged, files string, err error) {
	here := op.here()
	if t.Missing {
		here = op.git
	}
	err = here.WithScratchIndex(t.GitDir, func(scratch git.Tree) (err error) {
		staged, _ = scratch.Line(op.ctx, "write-tree") // an index with conflicts is no tree; the files have them too
		if t.Missing {
			files = cmp.Or(staged, t.Head+"^{tree}")
		} else if err = scratch.StageAll(op.ctx); err == nil {
			files, err = scratch.Line(op.ctx, "write-tree")
		}
		return err
	})
	return cmp.Or(staged, files), files, err
}

func (op *operation) store(work savedWork, staged, files string) (id string, err error) {
	work.At = time.Now()
	subject, err := json.Marshal(work)
	if err != nil {
		return "", err
	}
	index, err := op.git.PrivateCommit(op.ctx, staged, "index", work.Head)
	if err != nil {
		return "", err
	}
	commit, err := op.git.PrivateCommit(op.ctx, files, string(subject), work.Head, index)
	if err != nil {
		return "", err
	}
	id = store.NewID()
	return id, op.git.MoveRef(op.ctx, savedRefs+id, "", commit, "save "+work.Name)
}

// expire lets go of work that has been saved for long enough.
func (op *operation) expire() {
	for _, work := range op.now.saved() {
		if time.Since(work.At) > savedFor {
			op.forget(work)
		}
	}
}

func (op *operation) forget(work savedWork) {
	if err := op.git.Do(op.sure(), "update-ref", "-d", savedRefs+work.id, work.commit); err != nil {
		slog.Warn("drop saved work", "error", err)
	}
}

// Restore brings saved work back as a worktree, with what was staged, unstaged and untracked
// as it was. ref is the id, or the name, branch or path that it had.
func (s *Service) Restore(ctx context.Context, project, ref string) (api.Checkout, error) {
	r, err := s.open(project)
	if err != nil {
		return api.Checkout{}, err
	}
	now, err := r.listed(ctx)
	if err != nil {
		return api.Checkout{}, err
	}
	saved := now.saved()
	i := slices.IndexFunc(saved, func(w savedWork) bool { return w.id == ref || w.Name == filepath.Base(ref) })
	if i < 0 {
		i = slices.IndexFunc(saved, func(w savedWork) bool { return w.Branch == ref && ref != "" })
	}
	if i < 0 {
		return api.Checkout{}, api.NotFound("nothing is saved as %q; `foredeck checkout saved` lists what is", ref)
	}
	name := saved[i].Name
	if !validName.MatchString(name) {
		name = slug(name)
	}
	op, err := r.reserve(ctx, name, true)
	if err != nil {
		return api.Checkout{}, err
	}
	err = op.restore(saved[i])
	op.end()
	if err != nil {
		return api.Checkout{}, err
	}
	location, err := s.Locate(ctx, project, op.tree.Path)
	return location.Checkout, err
}

func (op *operation) restore(work savedWork) error {
	branch, isNew := work.Branch, true
	_, held := op.now.holder(branch)
	switch at := op.now.refs[git.Heads+branch].ID; {
	case branch != "" && at == work.Head && !held:
		isNew = false
	case branch == "" || at != "":
		branch = branchPrefix + filepath.Base(op.tree.Path)
	}
	if err := op.add(branch, work.Head, isNew); err != nil {
		return err
	}
	if err := op.unpack(work); err != nil {
		return errors.Join(failure(work.Name+" could not be restored, and stays saved.", err), op.abandon())
	}
	op.done()
	// The copy goes only if the files prove to be the same. A filter or a disk that ignores case can change them.
	layout, _ := git.LayoutAt(op.tree.Path)
	op.tree.GitDir = layout.GitDir
	if _, files, err := op.snapshot(op.tree); err == nil {
		if differing, err := op.git.ChangedPaths(op.ctx, files, work.commit); err == nil && len(differing) == 0 {
			op.forget(work)
		}
	}
	return nil
}

// unpack writes saved files and their index into the new worktree.
func (op *operation) unpack(work savedWork) error {
	ctx, here := op.sure(), op.here().WithConfig("submodule.recurse=false")
	if err := here.Do(ctx, "read-tree", "--reset", "-u", work.commit); err != nil {
		return err
	}
	// That has left out those which lie outside a sparse checkout.
	changed, err := here.Run(ctx, "diff-tree", "-r", "-z", "--name-only", "--no-renames", "--diff-filter=d", work.Head, work.commit, "--")
	if err != nil {
		return err
	}
	if err := here.WithInput(changed).Do(ctx, "checkout-index", "--force", "--ignore-skip-worktree-bits", "-z", "--stdin"); err != nil {
		return err
	}
	return here.Do(ctx, "read-tree", "--reset", work.commit+"^2")
}
