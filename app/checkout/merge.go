package checkout

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"foredeck/app/api"
	"foredeck/app/git"
)

// Merge lands a checkout's branch. The commit is made in the worktree and the default branch is
// then only fast-forwarded, so the main checkout is never half merged and its own work is never in reach.
func (s *Service) Merge(ctx context.Context, project, ref string, request api.Merge) (api.Outcome, error) {
	return s.operate(ctx, project, ref, "Merging", func(op *operation) (api.Outcome, error) {
		if request.Strategy == api.OpenPR {
			return op.propose(request)
		}
		if request.Remove {
			if reason := cmp.Or(op.row().RemoveBlocked, op.submodules(op.ctx, op.tree)); reason != "" {
				return api.Outcome{}, op.refusal("removed after the merge, so nothing was merged", reason)
			}
		}
		outcome, err := op.merge(request, nil)
		if err != nil || !request.Remove {
			return outcome, err
		}
		removed := api.Outcome{}
		if err = op.reread(); err == nil {
			removed, err = op.remove(false)
		}
		if err != nil {
			return outcome, api.Conflict("%s The worktree stays: %v", outcome.Summary, err)
		}
		outcome.Summary += " " + removed.Summary
		return outcome, nil
	})
}

// allowed checks a strategy against the latest reading, and returns the message to use.
func (op *operation) allowed(request api.Merge) (string, error) {
	plan := op.row().Merge
	if plan == nil {
		return "", op.refusal("merged", "It is the main checkout")
	}
	if reason := choice(plan, request.Strategy).Blocked; reason != "" {
		return "", op.refusal("merged", reason)
	}
	if request.Strategy == api.MergeCommit {
		plan.Message = "Merge " + op.tree.name + ": " + plan.Message
	}
	return cmp.Or(strings.TrimSpace(request.Message), plan.Message), nil
}

// merge updates the checkout if need be, lets check judge it, and lands it.
func (op *operation) merge(request api.Merge, check func() error) (api.Outcome, error) {
	leave, err := op.awaitLanding()
	if err != nil {
		return api.Outcome{}, err
	}
	defer leave()
	// A checked merge updates whatever its strategy, so only what would stop a merge commit stops it here.
	first := request
	if check != nil {
		first.Strategy = api.MergeCommit
	}
	if _, err := op.allowed(first); err != nil {
		return api.Outcome{}, err
	}
	parent, err := op.parentFor(request.Strategy)
	if err != nil {
		return api.Outcome{}, err
	}
	if _, err := op.update(); err != nil {
		return api.Outcome{}, err
	}
	head, tip := op.tree.Head, op.now.trunk.tip
	if check != nil {
		if err := check(); err != nil {
			return api.Outcome{}, err
		}
		if err := op.reread(); err != nil {
			return api.Outcome{}, err
		}
	}
	message, err := op.allowed(request)
	if err != nil {
		return api.Outcome{}, err
	}
	t, trunk := op.tree, op.now.trunk
	if t.Head != head || trunk.tip != tip || t.history.behind > 0 {
		return api.Outcome{}, op.refusal("merged", "It or "+trunk.name+" moved meanwhile; try again")
	}
	commit := head
	if request.Strategy != api.FastForward {
		if commit, err = op.commit(request.Strategy, cmp.Or(parent, tip), message); err != nil {
			return api.Outcome{}, failure("The commit was refused, and "+trunk.name+" is as it was.", err)
		}
		// An agent that was prompted while the hooks ran may have staged work of its own into the commit.
		if reason := op.conditionsOf(op.now, t).quiet(); reason != "" {
			return api.Outcome{}, op.refusal("merged", reason)
		}
	}
	if err := op.land(landed{Name: t.name, Head: head, Branch: trunk.name, OldTip: tip, NewTip: commit}); err != nil {
		return api.Outcome{}, err
	}
	if commit != head {
		// What a hook reformatted has landed with the commit. If git cannot take it back out, it shows as a change.
		_ = op.here().Do(op.sure(), "read-tree", "-m", "-u", commit, head)
	}
	return api.Outcome{Summary: fmt.Sprintf("Merged %s into %s as %s.", t.name, trunk.name, short(commit)), Commit: commit}, nil
}

// parentFor returns the commit that a squash goes on, if that is not the default branch's tip.
// A branch may hold commits of the remote's that nobody has pulled, and those must stay whole.
func (op *operation) parentFor(strategy api.Strategy) (string, error) {
	trunk := op.now.trunk
	if strategy != api.Squash || trunk.remoteTip == "" || trunk.remoteTip == trunk.tip {
		return "", nil
	}
	shared, err := op.git.MergeBase(op.ctx, op.tree.Head, trunk.remoteTip)
	if err != nil || shared == "" || op.git.IsAncestor(op.ctx, shared, trunk.tip) {
		return "", err
	}
	if !op.git.IsAncestor(op.ctx, trunk.tip, shared) {
		return "", op.refusal("squashed", fmt.Sprintf("It holds commits of %s/%s that %[2]s lacks; pull first", trunk.remote, trunk.name))
	}
	return shared, nil
}

// commit makes the squash or merge commit through the user's own `git commit`, with its hooks and
// signing. The branch is up to date, so its files already are the result: only HEAD has to move.
func (op *operation) commit(strategy api.Strategy, parent, message string) (commit string, err error) {
	t := op.tree
	// A relative hooks folder, such as husky's, may be set up only in the main checkout.
	hooks, err := op.git.Line(op.ctx, "rev-parse", "--path-format=absolute", "--git-path", "hooks")
	if err != nil {
		return "", err
	}
	here := op.here().WithConfig("core.hooksPath=" + hooks)
	if err := op.intend(step{Kind: committing, Path: t.Path, Branch: t.Branch, From: parent}); err != nil {
		return "", err
	}
	op.change(func() { op.detached = true })
	defer func() {
		err = errors.Join(err, op.reattach(t.GitDir, t.Branch))
		op.change(func() { op.detached = false })
	}()
	if err := here.MoveRef(op.sure(), "HEAD", t.Head, parent, "begin the "+string(strategy)); err != nil {
		return "", err
	}
	if strategy == api.MergeCommit {
		for name, content := range map[string]string{"MERGE_MODE": "no-ff", "MERGE_HEAD": t.Head + "\n"} {
			if err := os.WriteFile(filepath.Join(t.GitDir, name), []byte(content), 0o666); err != nil {
				return "", err
			}
		}
		if err := here.Do(op.ctx, "hook", "run", "--ignore-missing", "pre-merge-commit"); err != nil {
			return "", err
		}
	}
	if err := here.WithInput(message).Do(op.ctx, "commit", "--quiet", "--cleanup=whitespace", "--file=-"); err != nil {
		return "", err
	}
	return here.Resolve(op.sure(), "HEAD")
}

// reattach puts a worktree's HEAD back on its branch, leaving its index and files alone.
func (op *operation) reattach(gitDir, branch string) error {
	for _, name := range []string{"MERGE_HEAD", "MERGE_MODE"} {
		if err := os.Remove(filepath.Join(gitDir, name)); err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
	}
	return op.here().Do(op.sure(), "symbolic-ref", "HEAD", git.Heads+branch)
}

func (op *operation) propose(request api.Merge) (api.Outcome, error) {
	if request.Remove {
		return api.Outcome{}, api.Invalid("a pull request needs its worktree until it is merged, so that cannot be removed now")
	}
	message, err := op.allowed(request)
	if err != nil {
		return api.Outcome{}, err
	}
	outcome, err := op.Forge.Propose(op.ctx, op.here(), op.now.trunk.remote, op.tree.Branch, op.now.trunk.name, message)
	if err != nil {
		return outcome, err
	}
	op.readPull(op.ctx, op.now.trunk, op.tree.Branch)
	return outcome, nil
}
