// Package changes shows a checkout's files and what has changed in them, and commits them.
// Showing writes nothing to the repository.
package changes

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"foredeck/app/api"
	"foredeck/app/checkout"
	"foredeck/app/git"
	"foredeck/app/project"
)

// mostListed is how many changed files, or entries of a folder, one answer holds.
const mostListed = 5000

// Service answers for every project.
type Service struct {
	Checkouts *checkout.Service
	Projects  *project.Store
	// Task finds a task by its id.
	Task func(id string) (api.Task, error)

	committing sync.Map // the paths of the checkouts in which a commit is under way
}

// locate finds a checkout that can be read.
func (s *Service) locate(ctx context.Context, project, ref string) (checkout.Location, error) {
	at, err := s.Checkouts.Locate(ctx, project, ref)
	if err == nil && at.Problem != "" {
		err = api.Conflict("%s", at.Problem)
	}
	return at, err
}

// List names the changed files and counts their lines.
func (s *Service) List(ctx context.Context, project, ref string, span api.Span) (api.Changes, error) {
	at, err := s.locate(ctx, project, ref)
	if err != nil {
		return api.Changes{}, err
	}
	s.finishInterrupted(ctx, at)
	found, err := s.compare(ctx, at, span, git.Comparison{})
	if err != nil {
		return api.Changes{}, err
	}
	changes := api.Changes{Since: found.since, Files: []api.ChangedFile{}, More: max(0, len(found.files)-mostListed), CommitBlocked: s.commitBlocked(at, found.status)}
	for i, file := range found.files {
		changes.Added, changes.Removed = changes.Added+file.Added, changes.Removed+file.Removed
		if i < mostListed {
			changes.Files = append(changes.Files, found.describe(file))
		}
	}
	return changes, nil
}

// Diff compares the changed files at or under some paths. With whole, it gives every line, and images.
func (s *Service) Diff(ctx context.Context, project, ref string, span api.Span, paths []string, whole bool) ([]api.FileDiff, error) {
	at, err := s.locate(ctx, project, ref)
	if err != nil {
		return nil, err
	}
	wanted := git.Comparison{Context: 3}
	if whole {
		wanted.Context = api.LargestFile
	}
	if wanted.Paths, err = localPaths(at.Top, paths); err != nil {
		return nil, err
	}
	found, err := s.compare(ctx, at, span, wanted)
	if err != nil {
		return nil, err
	}
	if len(found.files) > mostListed {
		return nil, api.Invalid("%d files have changed, and at most %d are compared at once; name a folder", len(found.files), mostListed)
	}
	diffs := []api.FileDiff{}
	for _, file := range found.files {
		diff := api.FileDiff{ChangedFile: found.describe(file), Hunks: visibleHunks(file.Hunks)}
		if whole && file.Binary {
			if diff.Before, diff.After, err = previews(ctx, at, file); err != nil {
				return nil, err
			}
		}
		diffs = append(diffs, diff)
	}
	return diffs, nil
}

// comparison is a checkout set against a starting point.
type comparison struct {
	since                string
	files                []git.Difference
	status               git.Status
	uncommitted, clashes map[string]bool
}

func (s *Service) compare(ctx context.Context, at checkout.Location, span api.Span, wanted git.Comparison) (found comparison, err error) {
	var task *api.Task
	if span.Task != "" {
		named, err := s.Task(span.Task)
		if err != nil {
			return found, err
		}
		if named.Checkout == at.ID { // its starting point says nothing about another checkout
			task = &named
		}
	}
	var reading sync.WaitGroup
	var status git.Status
	var statusErr error
	reading.Go(func() { status, statusErr = at.Git.Status(ctx) })
	err = at.Git.WithScratchRepository(at.Layout, func(scratch git.Tree) error {
		from, err := startingPoint(ctx, scratch, at, task, span.Uncommitted)
		if err != nil {
			return err
		}
		found.since, wanted.From, wanted.Largest = from.words, from.id, api.LargestFile
		found.files, err = withUntracked(ctx, scratch, wanted)
		return err
	})
	reading.Wait()
	found.status, found.uncommitted, found.clashes = status, setOf(status.Touched()), setOf(status.Unmerged)
	return found, cmp.Or(err, statusErr)
}

// withUntracked has git compare untracked files too, so that it also finds renames that were never staged.
func withUntracked(ctx context.Context, scratch git.Tree, wanted git.Comparison) ([]git.Difference, error) {
	untracked, err := scratch.Untracked(ctx, wanted.Paths)
	if err != nil {
		return nil, err
	}
	var comparable []string
	unread := map[string]git.Difference{} // what git would refuse, or spend long on
	for _, path := range untracked {
		switch info, err := os.Lstat(filepath.Join(scratch.Dir, path)); {
		case err != nil: // it has just gone
		case info.IsDir():
			unread[path] = git.Difference{Path: path, OldPath: path, OldMode: git.ModeAbsent, Mode: git.ModeSubmodule}
		case info.Size() > api.LargestFile:
			unread[path] = git.Difference{Path: path, OldPath: path, OldMode: git.ModeAbsent, Mode: git.ModeFile, Binary: true}
		default:
			comparable = append(comparable, path)
		}
	}
	if len(comparable) > 0 {
		if err := scratch.Intend(ctx, comparable); err != nil {
			return nil, err
		}
	}
	files, err := scratch.Diff(ctx, wanted)
	for _, file := range files {
		delete(unread, file.Path)
	}
	for _, file := range unread {
		files = append(files, file)
	}
	slices.SortFunc(files, func(a, b git.Difference) int { return strings.Compare(a.Path, b.Path) })
	return files, err
}

var modeNames = map[string]string{git.ModeFile: "file", git.ModeExecutable: "file", git.ModeLink: "link", git.ModeSubmodule: "submodule"}

func (c comparison) describe(d git.Difference) api.ChangedFile {
	kind, oldKind := modeNames[d.Mode], modeNames[d.OldMode]
	file := api.ChangedFile{
		Path: quoted(d.Path), Status: "modified", Kind: cmp.Or(kind, oldKind), Added: d.Added, Removed: d.Removed, Binary: d.Binary,
		Uncommitted: c.uncommitted[d.Path] || c.uncommitted[d.OldPath],
	}
	switch {
	case c.clashes[d.Path]:
		file.Status = "conflicted"
	case oldKind == "":
		file.Status = "added"
	case kind == "":
		file.Status = "deleted"
	case d.OldPath != d.Path:
		file.Status, file.OldPath = "renamed", quoted(d.OldPath)
	}
	switch {
	case isNested(d):
		file.Kind, file.Note = api.NestedRepository, "a repository of its own"
	case kind != "" && oldKind != "" && kind != oldKind:
		file.Note = "was a " + oldKind + ", now a " + kind
	case d.Mode == git.ModeExecutable && d.OldMode == git.ModeFile:
		file.Note = "made executable"
	case d.Mode == git.ModeFile && d.OldMode == git.ModeExecutable:
		file.Note = "no longer executable"
	case d.Mode == git.ModeExecutable && oldKind == "":
		file.Note = "executable"
	case file.Kind != api.RegularFile:
		file.Note = file.Kind
	case d.Binary:
		file.Note = "binary"
	}
	return file
}

func isNested(d git.Difference) bool { return strings.HasSuffix(d.Path, "/") }

func setOf(items []string) map[string]bool {
	set := make(map[string]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}
