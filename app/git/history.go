package git

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// MergeBase returns the newest common ancestor, or "" if the histories share none.
func (t Tree) MergeBase(ctx context.Context, a, b string) (string, error) {
	base, err := t.Line(ctx, "merge-base", a, b)
	if saidNo(err) {
		return "", nil
	}
	return base, err
}

// IsAncestor reports whether descendant contains ancestor.
func (t Tree) IsAncestor(ctx context.Context, ancestor, descendant string) bool {
	return t.Do(ctx, "merge-base", "--is-ancestor", ancestor, descendant) == nil
}

// Distance counts the commits that only head has, and those that only other has.
func (t Tree) Distance(ctx context.Context, head, other string) (ahead, behind int, err error) {
	out, err := t.Line(ctx, "rev-list", "--left-right", "--count", head+"..."+other, "--")
	if err == nil {
		_, err = fmt.Sscan(out, &ahead, &behind)
	}
	return ahead, behind, err
}

// Commits lists the ids that rev-list gives for these arguments, newest first.
func (t Tree) Commits(ctx context.Context, args ...string) ([]string, error) {
	out, err := t.Run(ctx, slices.Concat([]string{"rev-list"}, args, []string{"--"})...)
	return strings.Fields(out), err
}

// ChangedPaths lists the files that differ between two commits. A rename counts as both its names.
func (t Tree) ChangedPaths(ctx context.Context, from, to string) ([]string, error) {
	return t.Fields(ctx, "diff-tree", "-r", "-z", "--name-only", "--no-renames", from, to, "--")
}

// NewLines returns, trimmed, the lines of which an edited file has more at one commit than at another.
func (t Tree) NewLines(ctx context.Context, from, to, path string) ([]string, error) {
	patch, err := t.Run(ctx, "diff-tree", "-r", "-U0", "--no-renames", "--diff-filter=M", from, to, "--", ":(literal)"+path)
	_, hunks, _ := strings.Cut(patch, "\n@@")
	gained := map[string]int{}
	for line := range strings.Lines(hunks) {
		switch line[0] {
		case '+':
			gained[strings.TrimSpace(line[1:])]++
		case '-':
			gained[strings.TrimSpace(line[1:])]--
		}
	}
	maps.DeleteFunc(gained, func(_ string, count int) bool { return count <= 0 })
	return slices.Sorted(maps.Keys(gained)), err
}

// WithoutLacking drops the commits that have a file at path, but not this text in it.
func (t Tree) WithoutLacking(ctx context.Context, commits []Change, path, text string) ([]Change, error) {
	args := []string{"grep", "--files-without-match", "-z", "--text", "--no-color", "--no-recurse-submodules", "--fixed-strings", "-e", text}
	for _, commit := range commits {
		args = append(args, commit.ID)
	}
	files, err := t.Fields(ctx, append(args, "--", ":(literal)"+path)...)
	if err != nil && !saidNo(err) {
		return nil, err
	}
	slices.Sort(files)
	return slices.DeleteFunc(commits, func(commit Change) bool {
		_, lacking := slices.BinarySearch(files, commit.ID+":"+path)
		return lacking
	}), nil
}

// Change is one commit with the files that it changed from its first parent.
type Change struct {
	ID, Tree string
	Time     int64
	Paths    []string
}

// Mainline returns up to limit first-parent commits after base up to tip, oldest first.
func (t Tree) Mainline(ctx context.Context, base, tip string, limit int) ([]Change, error) {
	ids, err := t.Commits(ctx, "--first-parent", "--reverse", base+".."+tip)
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	ids = ids[:min(len(ids), limit)]
	// A path never starts with a slash, so that marks each commit's heading.
	items, err := t.WithInput(strings.Join(ids, "\n")+"\n").Fields(ctx,
		"diff-tree", "--stdin", "-r", "-z", "--name-only", "--no-renames", "--diff-merges=first-parent", "--format=/%H %T %ct")
	var changes []Change
	for _, item := range items {
		if heading, found := strings.CutPrefix(item, "/"); found {
			parts := strings.Fields(heading)
			seconds, _ := strconv.ParseInt(parts[2], 10, 64)
			changes = append(changes, Change{ID: parts[0], Tree: parts[1], Time: seconds})
		} else if last := len(changes) - 1; last >= 0 {
			if len(changes[last].Paths) == 0 {
				item = strings.TrimPrefix(item, "\n")
			}
			changes[last].Paths = append(changes[last].Paths, item)
		}
	}
	return changes, err
}

// MergeTree merges two commits without touching any index or working tree.
// It returns the resulting tree and the files that conflict.
func (t Tree) MergeTree(ctx context.Context, a, b string) (tree string, conflicts []string, err error) {
	items, err := t.Fields(ctx, "merge-tree", "--write-tree", "-z", "--name-only", "--no-messages", a, b)
	if len(items) == 0 || err != nil && !saidNo(err) {
		return "", nil, err
	}
	return items[0], slices.DeleteFunc(items[1:], func(path string) bool { return path == "" }), nil
}

// WithoutMergeDrivers merges line by line even where the user has set a driver, which may just keep one side.
func (t Tree) WithoutMergeDrivers(ctx context.Context) Tree {
	drivers, _ := t.Fields(ctx, "config", "-z", "--name-only", "--get-regexp", `^merge\..*\.driver$`) // it fails if there is none
	for _, driver := range drivers {
		t = t.WithConfig(driver + "=git merge-file %A %O %B")
	}
	return t
}

// PrivateCommit makes a commit that no branch will hold, so it needs no identity, hook or signature.
func (t Tree) PrivateCommit(ctx context.Context, tree, message string, parents ...string) (string, error) {
	args := []string{"commit-tree", "--no-gpg-sign", tree}
	for _, parent := range parents {
		args = append(args, "-p", parent)
	}
	return t.WithEnv("GIT_AUTHOR_NAME=Foredeck", "GIT_AUTHOR_EMAIL=foredeck@localhost", "GIT_COMMITTER_NAME=Foredeck", "GIT_COMMITTER_EMAIL=foredeck@localhost").
		WithConfig("i18n.commitEncoding=UTF-8").WithInput(message).Line(ctx, args...)
}
