package checkout

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"foredeck/app/api"
	"foredeck/app/git"
)

// plainly switches off the settings that would make a rebase or merge do more than it is asked.
func plainly(tree git.Tree, branch string) git.Tree {
	return tree.WithConfig("rebase.autoStash=false", "rebase.autoSquash=false", "rebase.updateRefs=false", "rebase.rebaseMerges=false",
		"rebase.backend=merge", "merge.autoStash=false", "rerere.autoUpdate=false", "submodule.recurse=false", "branch."+branch+".mergeOptions=")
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
	incoming, err := op.git.ChangedPaths(op.ctx, t.history.base, trunk.tip)
	if err != nil {
		return api.Outcome{}, err
	}
	if inTheWay := ignoredAmong(t, incoming); len(inTheWay) > 0 {
		return api.Outcome{}, op.refusal("updated", fmt.Sprintf("%s would overwrite the ignored %s; move that first", trunk.name, few(inTheWay)))
	}
	reason, err := op.whyNotRebase()
	if err != nil {
		return api.Outcome{}, err
	}
	landed, err := op.landedPart(op.ctx, trunk.tip, t.Head)
	if err == nil {
		err = op.intend(step{Kind: updating, Path: t.Path})
	}
	if err != nil {
		return api.Outcome{}, err
	}
	if reason != "" {
		return op.mergeIn(landed, "Merged "+trunk.name+" into "+t.name+", "+reason+".")
	}
	return op.advance(op.here(), "Rebased "+t.name+" onto "+trunk.name+".", true, "rebase", "--quiet", "--onto", trunk.tip, cmp.Or(landed, trunk.tip))
}

// whyNotRebase says what a rebase would harm, if anything.
func (op *operation) whyNotRebase() (string, error) {
	t, trunk := op.tree, op.now.trunk
	unpushed, err := op.git.Commits(op.ctx, "--no-merges", t.Head, "--not", trunk.tip, "--remotes")
	if err != nil || len(unpushed) < t.history.ahead {
		return "whose commits are pushed or hold a merge", err
	}
	own, err := op.git.Mainline(op.ctx, trunk.tip, t.Head, t.history.ahead)
	var replayed []string
	for _, commit := range own {
		replayed = append(replayed, commit.Paths...)
	}
	slices.Sort(replayed)
	if lost := ignoredAmong(t, slices.Compact(replayed)); len(lost) > 0 {
		return "since a rebase would delete the ignored " + few(lost), err
	}
	return "", err
}

// mergeIn merges the default branch into the checkout. If that has the work of its commit landed, this
// one command is told so by a graft. Git would otherwise bring back what the branch has taken out since.
func (op *operation) mergeIn(landed, summary string) (api.Outcome, error) {
	here, trunk, forward := op.here(), op.now.trunk, "--ff"
	if landed != "" && !op.git.IsAncestor(op.ctx, landed, trunk.tip) {
		grafts := "refs/foredeck/graft/" + op.id + "/"
		here, forward = here.WithEnv("GIT_REPLACE_REF_BASE="+grafts).WithConfig("core.useReplaceRefs=true"), "--no-ff"
		parents, err := op.git.Line(op.ctx, "rev-parse", trunk.tip+"^@")
		if err == nil {
			err = here.Do(op.ctx, slices.Concat([]string{"replace", "--graft", trunk.tip}, strings.Fields(parents), []string{landed})...)
		}
		if err != nil {
			return api.Outcome{}, err
		}
		defer func() { _ = op.git.Do(op.sure(), "update-ref", "-d", grafts+trunk.tip) }() // no other command reads it
	}
	return op.advance(here, summary, true, "merge", forward, "--no-edit", "-m", "Merge "+trunk.name+" into "+op.tree.Branch, trunk.tip)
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
func (op *operation) advance(here git.Tree, summary string, undo bool, args ...string) (api.Outcome, error) {
	ran := plainly(here, op.tree.Branch).Do(op.ctx, args...)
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
