package git

import (
	"context"
	"os"
	"path/filepath"
	"strings"
)

// Worktree is one entry of `git worktree list`.
type Worktree struct {
	Path, GitDir string
	Head         string // empty before the first commit
	Branch       string // during a rebase, the branch that is being rebased
	Operation    string
	Linked       bool
	Missing      bool // its folder is gone
	Damaged      bool // git cannot read its HEAD or branch
	Locked       bool
	LockReason   string
}

// Worktrees lists the working trees of the repository whose layout is given.
func (t Tree) Worktrees(ctx context.Context, layout Layout) ([]Worktree, error) {
	lines, err := t.Fields(ctx, "worktree", "list", "--porcelain", "-z")
	if err != nil {
		return nil, err
	}
	gitDirs := linkedGitDirs(layout.CommonDir)
	var list []Worktree
	var w Worktree
	bare := false
	for _, line := range lines {
		switch key, value, _ := strings.Cut(line, " "); key {
		case "worktree":
			w, bare = Worktree{Path: value, Damaged: true}, false
		case "HEAD":
			if strings.Trim(value, "0") != "" {
				w.Head = value
			}
		case "branch":
			w.Branch, _ = BranchOf(value)
			w.Damaged = false
		case "detached":
			w.Damaged = false
		case "locked":
			w.Locked, w.LockReason = true, value
		case "bare":
			bare = true
		case "":
			if !bare {
				list = append(list, w.located(layout, gitDirs))
			}
		}
	}
	return list, nil
}

func (w Worktree) located(layout Layout, gitDirs map[string]string) Worktree {
	if w.GitDir, w.Linked = gitDirs[w.Path]; !w.Linked {
		w.GitDir = layout.CommonDir
		if !layout.Linked() {
			w.Path = layout.Top // in a submodule, git names the repository's folder here
		}
	}
	if resolved, err := filepath.EvalSymlinks(w.Path); err == nil {
		w.Path = resolved
	}
	found, _ := LayoutAt(w.Path)
	w.Missing = found.GitDir != w.GitDir
	var rebasing string
	if w.Operation, rebasing = Operation(w.GitDir); rebasing != "" {
		w.Branch = rebasing
	}
	return w
}

// linkedGitDirs maps each added worktree to its own folder in the repository.
func linkedGitDirs(commonDir string) map[string]string {
	dirs := map[string]string{}
	entries, _ := os.ReadDir(filepath.Join(commonDir, "worktrees")) // absent until the first is added
	for _, entry := range entries {
		dir := filepath.Join(commonDir, "worktrees", entry.Name())
		dirs[filepath.Dir(pointer(filepath.Join(dir, "gitdir"), ""))] = dir
	}
	return dirs
}
