package git

import (
	"context"
	"errors"
	"io/fs"
	"strings"
)

// WithIndexOf makes a new index at file, which holds a tree and keeps what the index in gitDir has cached.
// Unlike a scratch index, it leaves hooks on.
func (t Tree) WithIndexOf(ctx context.Context, gitDir, file, tree string) (Tree, error) {
	if err := copyIndex(gitDir+"/index", file); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return t, err
	}
	t = t.WithEnv("GIT_INDEX_FILE=" + file)
	return t, t.Do(ctx, "read-tree", "--reset", tree)
}

// Unstage takes paths out of the index, whether or not the working tree has them.
func (t Tree) Unstage(ctx context.Context, paths []string) error {
	return t.updateIndex(ctx, paths, "--force-remove")
}

// StagedPaths names the files in which the index differs from a tree.
func (t Tree) StagedPaths(ctx context.Context, tree string) ([]string, error) {
	return t.Fields(ctx, "diff-index", "--cached", "-z", "--name-only", "--no-renames", "--ita-invisible-in-index", "--ignore-submodules=none", tree, "--")
}

// AdoptCommit makes the index agree with a commit in the files that it changed from a parent, and nowhere else.
// The entries in keep stay as they are.
func (t Tree) AdoptCommit(ctx context.Context, parent, commit string, keep map[string]bool) error {
	items, err := t.Fields(ctx, "diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none", parent, commit, "--")
	if err != nil {
		return err
	}
	var entries strings.Builder
	for i := 0; i+1 < len(items); i += 2 {
		if keep[items[i+1]] {
			continue
		}
		raw := strings.Fields(items[i]) // the mode of a deleted file is 0, which removes its entry
		entries.WriteString(raw[1] + " " + raw[3] + "\t" + items[i+1] + "\x00")
	}
	if err := t.WithInput(entries.String()).Do(ctx, "update-index", "-z", "--index-info"); err != nil {
		return err
	}
	return t.Do(ctx, "update-index", "-q", "--unmerged", "--refresh")
}
