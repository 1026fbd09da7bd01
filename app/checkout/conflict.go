package checkout

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"foredeck/app/api"
)

func (op *operation) stopped(verb string) error {
	row := op.row()
	if row.Stopped == nil {
		return op.refusal(verb, cmp.Or(row.Problem, "No rebase or merge has stopped in it"))
	}
	if reason := op.conditionsOf(op.now, op.tree).quiet(); reason != "" {
		return op.refusal(verb, reason)
	}
	return nil
}

var conflictMarker = regexp.MustCompile(`(?m)^(<{7}|>{7}) `)

// largestText is the largest file that is searched for markers.
const largestText = 64 << 20

// unresolved says which conflicts are still open.
func unresolved(t tree) string {
	marked := slices.DeleteFunc(slices.Clone(t.files.Changed), func(path string) bool {
		file := filepath.Join(t.Path, path)
		if info, err := os.Lstat(file); err != nil || !info.Mode().IsRegular() || info.Size() > largestText {
			return true // deleting it is a resolution too
		}
		content, _ := os.ReadFile(file)
		return !bytes.Contains(content, []byte("\n=======")) || !conflictMarker.Match(content)
	})
	if len(marked) > 0 {
		return "Conflict markers remain in " + few(marked)
	}
	// A binary file, or one that a side has deleted, gets no markers. Taking it as it is would silently pick a side.
	stop, err := os.Stat(filepath.Join(t.GitDir, "MERGE_MSG"))
	untouched := slices.DeleteFunc(slices.Clone(t.files.Unmerged), func(path string) bool {
		info, gone := os.Lstat(filepath.Join(t.Path, path))
		return err != nil || gone != nil || info.ModTime().After(stop.ModTime())
	})
	if len(untouched) > 0 {
		return "Nobody has resolved " + few(untouched) + "; edit or delete it, or keep it as it is with `git add`"
	}
	return ""
}

// Continue goes on after a conflict, taking each file as it now is. It may stop again.
func (s *Service) Continue(ctx context.Context, project, ref string) (api.Outcome, error) {
	return s.operate(ctx, project, ref, "Continuing", func(op *operation) (api.Outcome, error) {
		if err := op.stopped("continued"); err != nil {
			return api.Outcome{}, err
		}
		t := op.tree
		if reason := unresolved(t); reason != "" {
			return api.Outcome{}, op.refusal("continued", reason)
		}
		// A submodule that git has left behind would take back the default branch's change to it.
		add := []string{"add", "--update", "--", "."}
		for _, path := range t.files.Changed {
			if t.isSubmodule(path) && !slices.Contains(t.files.Unmerged, path) {
				add = append(add, ":(exclude,literal)"+path)
			}
		}
		if err := op.here().Do(op.ctx, add...); err != nil {
			return api.Outcome{}, failure("The resolved files could not be staged.", err)
		}
		return op.advance(op.here(), "Finished the "+t.Operation+" in "+t.name+".", false, t.Operation, "--continue")
	})
}

// Abort puts a stopped checkout back as it was. Whatever was resolved so far is saved first.
func (s *Service) Abort(ctx context.Context, project, ref string) (api.Outcome, error) {
	return s.operate(ctx, project, ref, "Aborting", func(op *operation) (api.Outcome, error) {
		if err := op.stopped("aborted"); err != nil {
			return api.Outcome{}, err
		}
		return op.abort()
	})
}

func (op *operation) abort() (api.Outcome, error) {
	t := op.tree
	name, err := op.saveStopped()
	if err != nil {
		return api.Outcome{}, err
	}
	if err := op.here().Do(op.sure(), t.Operation, "--abort"); err != nil {
		return api.Outcome{}, failure("The "+t.Operation+" could not be aborted.", err)
	}
	return api.Outcome{Summary: fmt.Sprintf("Aborted the %s in %s. Its files are saved as %s.", t.Operation, t.name, name)}, nil
}

// Resolver describes the task that lets an agent resolve a checkout's conflict.
func (s *Service) Resolver(ctx context.Context, project, ref string) (api.NewTask, error) {
	location, err := s.Locate(ctx, project, ref)
	if err != nil {
		return api.NewTask{}, err
	}
	if location.Stopped == nil {
		return api.NewTask{}, api.Conflict("no rebase or merge has stopped in %s", location.Name)
	}
	request := api.NewTask{
		Dir:   location.Path,
		Title: fmt.Sprintf("Resolve the %s conflicts in %s", location.Stopped.Operation, location.Name),
		Prompt: fmt.Sprintf("A git %s has stopped on conflicts in this checkout. Resolve each one so that what both sides meant to do survives, "+
			"and carry the %[1]s through to its end. Run the tests. Push nothing. Then tell me what you decided.", location.Stopped.Operation),
	}
	if location.Main {
		request.Place = api.InMain
	}
	return request, nil
}
