package checkout

import (
	"context"
	"slices"
	"time"

	"foredeck/app/git"
)

// Moving the default branch is the one step that writes among the user's own uncommitted work.

// obstacle says why the default branch cannot go from one commit to another, by the latest reading.
func (op *operation) obstacle(from, to string) (string, error) {
	trunk := op.now.trunk
	if trunk.tip != from {
		return trunk.name + " moved meanwhile; try again", nil
	}
	paths, err := op.git.ChangedPaths(op.ctx, from, to)
	if holder, held := op.now.holder(trunk.name); held && holder.files != nil {
		if inTheWay := ignoredAmong(holder, paths); len(inTheWay) > 0 {
			return "It would overwrite the ignored " + few(inTheWay) + " in " + trunk.name + "; move that first", err
		}
	}
	return op.now.receptive(paths), err
}

func (op *operation) arrived(s step) bool {
	at, _ := op.repo.git.Resolve(op.sure(), git.Heads+s.Branch)
	return at == s.To
}

// fastForward can be cancelled, since a post-merge hook may hang, but git first gets time to write its files.
func (op *operation) fastForward(s step) error {
	ctx, stop := context.WithCancel(op.sure())
	defer stop()
	defer context.AfterFunc(op.ctx, func() {
		for deadline := time.Now().Add(time.Minute); ctx.Err() == nil && !op.arrived(s) && time.Now().Before(deadline); {
			time.Sleep(200 * time.Millisecond)
		}
		stop()
	})()
	return plainly(op.git.At(s.Path), s.Branch).Do(ctx, "merge", "--quiet", "--ff-only", "--no-overwrite-ignore", "--no-verify-signatures", s.To)
}

// move takes a branch, and its checkout if it has one, from one commit to another.
func (op *operation) move(s step) error {
	if s.Path != "" {
		if err := op.switchFiles(s.Path, s.From, s.To); err != nil {
			return err
		}
	}
	if err := op.git.MoveRef(op.sure(), git.Heads+s.Branch, s.From, s.To, "merge or undo "+s.Merge.Name); err != nil {
		return err
	}
	return op.record(*s.Merge)
}

// switchFiles works as a fast-forward does: git refuses if uncommitted work is in the way, and keeps whatever is not.
func (op *operation) switchFiles(path, from, to string) error {
	holder := op.git.At(path).WithConfig("submodule.recurse=false")
	_ = holder.Do(op.sure(), "update-index", "-q", "--refresh") // it fails for any modified file, which is fine
	return holder.Do(op.sure(), "read-tree", "-m", "-u", from, to)
}

// stageWritten stages the files that an unfinished move has written, so that they no longer look like someone's edits.
func (op *operation) stageWritten(s step) (begun bool, err error) {
	ctx, holder := op.sure(), op.git.At(s.Path)
	paths, err := op.git.ChangedPaths(ctx, s.From, s.To)
	if err != nil {
		return false, err
	}
	layout, _ := git.LayoutAt(s.Path)
	var differing []string
	err = holder.WithScratchIndex(layout.GitDir, func(scratch git.Tree) (err error) {
		if err = scratch.Stage(ctx, paths); err == nil {
			differing, err = scratch.Fields(ctx, "diff-index", "--cached", "-z", "--name-only", "--no-renames", s.To, "--")
		}
		return err
	})
	pending := setOf(differing)
	written := slices.DeleteFunc(paths, func(path string) bool { return pending[path] })
	if err != nil || len(written) == 0 {
		return false, err
	}
	return true, holder.Stage(ctx, written)
}

// takeBack undoes what a failed move wrote, and says how the branch stands then.
func (op *operation) takeBack(s step) string {
	if s.Path == "" {
		return "is as it was"
	}
	if begun, err := op.stageWritten(s); begun && err == nil {
		_ = op.switchFiles(s.Path, s.To, s.From) // the status tells how far that got
	}
	paths, _ := op.git.ChangedPaths(op.sure(), s.From, s.To)
	status, _ := op.git.At(s.Path).Status(op.sure())
	if left := footprintOf(status.Touched()).among(paths); len(left) > 0 {
		return "is left with changes in " + few(left)
	}
	return "is as it was"
}

// settleMove completes an interrupted move that has begun to write files.
func (op *operation) settleMove(left step) error {
	if op.arrived(left) {
		return op.record(*left.Merge)
	}
	if branch, at := op.here().Head(op.ctx); branch != left.Branch || at != left.From {
		return nil
	}
	if begun, err := op.stageWritten(left); !begun || err != nil {
		return err // if nothing was touched, the step never happened
	}
	return op.move(left)
}
