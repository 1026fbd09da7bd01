package checkout

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"foredeck/app/api"
	"foredeck/app/git"
	"foredeck/app/text"
)

// plainly switches off the settings that would make a rebase or merge do more than it is asked.
func plainly(tree git.Tree, branch string) git.Tree {
	return tree.WithConfig("rebase.autoStash=false", "rebase.autoSquash=false", "rebase.updateRefs=false", "rebase.rebaseMerges=false",
		"rebase.backend=merge", "merge.autoStash=false", "submodule.recurse=false", "branch."+branch+".mergeOptions=")
}

// Update brings a checkout up to date with the default branch. A conflict stops there.
func (s *Service) Update(ctx context.Context, project, ref string) (api.Outcome, error) {
	return s.operate(ctx, project, ref, "Updating", (*operation).update)
}

func (op *operation) update() (api.Outcome, error) {
	t, trunk := op.tree, op.now.trunk
	if reason := op.row().UpdateBlocked; reason != "" {
		return api.Outcome{}, op.refusal("updated", reason)
	}
	if t.history.behind == 0 {
		return api.Outcome{Summary: t.name + " is up to date with " + trunk.name + ".", Commit: t.Head}, nil
	}
	args, summary, err := op.updateCommand()
	if err == nil {
		err = op.intend(step{Kind: updating, Path: t.Path})
	}
	if err != nil {
		return api.Outcome{}, err
	}
	return op.advance(summary, true, args...)
}

// updateCommand rebases, unless that would rewrite pushed commits or drop what a merge resolved.
func (op *operation) updateCommand() (args []string, summary string, err error) {
	t, trunk := op.tree, op.now.trunk
	incoming, err := op.git.ChangedPaths(op.ctx, t.history.base, trunk.tip)
	if err != nil {
		return nil, "", err
	}
	if inTheWay := ignoredAmong(t, incoming); len(inTheWay) > 0 {
		return nil, "", op.refusal("updated", fmt.Sprintf("%s would overwrite the ignored %s; move that first", trunk.name, few(inTheWay)))
	}
	unpushed, err := op.git.Commits(op.ctx, "--no-merges", t.Head, "--not", trunk.tip, "--remotes")
	if err != nil {
		return nil, "", err
	}
	if len(unpushed) < t.history.ahead {
		return []string{"merge", "--ff", "--no-edit", "-m", "Merge " + trunk.name + " into " + t.Branch, trunk.tip},
			"Merged " + trunk.name + " into " + t.name + ", whose commits are pushed or hold a merge.", nil
	}
	landed, err := op.landedPart(op.ctx, trunk.tip, t.Head)
	return []string{"rebase", "--quiet", "--onto", trunk.tip, cmp.Or(landed, trunk.tip)}, "Rebased " + t.name + " onto " + trunk.name + ".", err
}

// ignoredAmong returns the paths at which a checkout has an ignored file. Git overwrites those without a word.
func ignoredAmong(t tree, paths []string) []string {
	return slices.DeleteFunc(footprintOf(t.files.Ignored).among(paths), func(path string) bool {
		_, err := os.Lstat(filepath.Join(t.Path, path))
		return errors.Is(err, os.ErrNotExist)
	})
}

// advance runs a command that may stop on a conflict. If it fails for any other reason
// and undo is set, the checkout is put back as it was.
func (op *operation) advance(summary string, undo bool, args ...string) (api.Outcome, error) {
	ran := plainly(op.here(), op.tree.Branch).Do(op.ctx, args...)
	now, t, err := op.find(op.sure(), op.tree.Path, true)
	if err != nil {
		return api.Outcome{}, errors.Join(ran, err)
	}
	op.now, op.tree = now, t
	defer op.done()
	switch {
	case t.files != nil && len(t.files.Unmerged) > 0:
		return api.Outcome{}, api.Conflict("The %s stopped in %s on a conflict in %s. Resolve it there and continue, or abort.",
			t.Operation, t.name, few(t.files.Unmerged))
	case ran == nil:
		return api.Outcome{Summary: summary, Commit: t.Head}, nil
	case undo && t.Operation != "":
		if err := op.here().Do(op.sure(), t.Operation, "--abort"); err != nil {
			return api.Outcome{}, errors.Join(ran, err)
		}
	}
	return api.Outcome{}, failure(fmt.Sprintf("The %s failed, and %s is as it was.", args[0], t.name), ran)
}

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

// Continue goes on after a conflict, taking each file as it now is. It may stop again.
func (s *Service) Continue(ctx context.Context, project, ref string) (api.Outcome, error) {
	return s.operate(ctx, project, ref, "Continuing", func(op *operation) (api.Outcome, error) {
		if err := op.stopped("continued"); err != nil {
			return api.Outcome{}, err
		}
		t := op.tree
		marked := slices.DeleteFunc(slices.Clone(t.files.Changed), func(path string) bool {
			content, _ := os.ReadFile(filepath.Join(t.Path, path)) // deleting it is a resolution too
			return !bytes.Contains(content, []byte("\n=======")) || !conflictMarker.Match(content)
		})
		if len(marked) > 0 {
			return api.Outcome{}, op.refusal("continued", "Conflict markers remain in "+few(marked))
		}
		if err := op.here().Do(op.ctx, "add", "--update"); err != nil {
			return api.Outcome{}, failure("The resolved files could not be staged.", err)
		}
		return op.advance("Finished the "+t.Operation+" in "+t.name+".", false, t.Operation, "--continue")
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
	name := t.name + "-aborted"
	if _, err := op.save(name, "an aborted "+t.Operation+", "+text.Count(len(t.files.Changed), "changed file")); err != nil {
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
