package changes

import (
	"context"
	"slices"
	"strings"

	"foredeck/app/api"
	"foredeck/app/checkout"
	"foredeck/app/git"
)

// start is a commit or tree that changes are measured from.
type start struct{ id, words string }

const sinceTask = "since the task began"

func startingPoint(ctx context.Context, scratch git.Tree, at checkout.Location, task *api.Task, uncommitted bool) (start, error) {
	branch, head := scratch.Head(ctx)
	if head == "" || !uncommitted && task != nil && task.Base == "" && !task.Worktree {
		empty, err := scratch.EmptyTree(ctx)
		return start{empty, "since the repository began"}, err
	}
	last := start{head, "since the last commit"}
	if uncommitted {
		return last, nil
	}
	fork := last
	onDefault := branch != "" && at.Branch == at.DefaultBranch
	if !onDefault {
		// The branch may have been updated from the remote's default branch, ahead of the local one.
		if id := newestShared(ctx, scratch, head, at.DefaultTip, at.RemoteTip); id != "" {
			fork = start{id, "on top of " + at.DefaultBranch}
		}
	}
	if task == nil || task.Base == "" {
		return fork, nil
	}
	if fork == last {
		if id := newestShared(ctx, scratch, head, task.Base); id != "" {
			return start{id, sinceTask}, nil
		}
		return last, nil
	}
	return taskStart(ctx, scratch, head, task.Base, fork)
}

// taskStart leaves out both what the branch had before the task, and what the default branch has brought it since.
func taskStart(ctx context.Context, scratch git.Tree, head, base string, fork start) (start, error) {
	if base == fork.id {
		return start{base, sinceTask}, nil
	}
	if scratch.IsAncestor(ctx, base, fork.id) || !stillHolds(ctx, scratch, head, base) {
		return fork, nil
	}
	if scratch.IsAncestor(ctx, fork.id, base) {
		return start{base, sinceTask}, nil
	}
	// No commit has both, so they are merged in the scratch store.
	tree, conflicts, err := scratch.MergeTree(ctx, base, fork.id)
	if len(conflicts) > 0 {
		return fork, nil
	}
	return start{tree, sinceTask}, err
}

// stillHolds reports whether head has all the commits of base, or rebased copies of them.
func stillHolds(ctx context.Context, tree git.Tree, head, base string) bool {
	missing, err := tree.Commits(ctx, "--cherry-pick", "--left-only", "--no-merges", "--max-count=1", base+"..."+head)
	return err == nil && len(missing) == 0
}

// newestShared returns the newest commit of head that any of the others has, or "".
func newestShared(ctx context.Context, tree git.Tree, head string, others ...string) string {
	others = slices.DeleteFunc(others, func(id string) bool { return id == "" })
	if len(others) == 0 {
		return ""
	}
	id, _ := tree.Run(ctx, append([]string{"merge-base", head}, others...)...) // it fails if there is none, or a commit has been pruned
	return strings.TrimSpace(id)
}
