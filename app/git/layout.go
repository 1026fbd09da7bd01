package git

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
)

// Layout says where a working tree and its repository lie. It is read from git's documented
// files, since a process for each of fifty worktrees would cost more than all the rest.
type Layout struct {
	Top       string // the working tree
	GitDir    string // its own HEAD and index
	CommonDir string // what all working trees of the repository share
}

// LayoutOf finds the working tree that holds dir.
func LayoutOf(dir string) (Layout, bool) {
	for top := dir; filepath.IsAbs(top); top = filepath.Dir(top) {
		if layout, found := LayoutAt(top); found || top == "/" {
			return layout, found
		}
	}
	return Layout{}, false
}

// LayoutAt reads the working tree whose top is exactly this folder.
func LayoutAt(top string) (Layout, bool) {
	gitDir := filepath.Join(top, ".git")
	if pointed := pointer(gitDir, "gitdir: "); pointed != "" {
		gitDir = pointed
	}
	gitDir, err := filepath.EvalSymlinks(gitDir)
	if err != nil || !exists(filepath.Join(gitDir, "HEAD")) {
		return Layout{}, false
	}
	layout := Layout{Top: top, GitDir: gitDir, CommonDir: gitDir}
	if common := pointer(filepath.Join(gitDir, "commondir"), ""); common != "" {
		layout.CommonDir = common
	}
	return layout, true
}

// Linked reports whether this is an added worktree, and not the repository's own.
func (l Layout) Linked() bool { return l.GitDir != l.CommonDir }

// MainTop is the repository's own working tree, or this one if the repository is bare.
func (l Layout) MainTop() string {
	if l.Linked() && filepath.Base(l.CommonDir) == ".git" && exists(filepath.Join(l.CommonDir, "index")) {
		return filepath.Dir(l.CommonDir)
	}
	return l.Top
}

// pointer reads a file that holds one path, which may be relative to the file.
func pointer(file, prefix string) string {
	path := strings.TrimPrefix(content(file), prefix)
	if path != "" && !filepath.IsAbs(path) {
		return filepath.Join(filepath.Dir(file), path)
	}
	return path
}

func content(file string) string {
	data, _ := os.ReadFile(file) // an absent file says nothing
	return strings.TrimRight(string(data), "\r\n")
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Operation names the command that has stopped half-way in a working tree, if one has,
// and for a rebase the branch that it will move.
func Operation(gitDir string) (operation, branch string) {
	if exists(filepath.Join(gitDir, "rebase-apply", "applying")) {
		return "am", ""
	}
	for _, dir := range []string{"rebase-merge", "rebase-apply"} {
		if exists(filepath.Join(gitDir, dir)) {
			branch, _ = BranchOf(content(filepath.Join(gitDir, dir, "head-name")))
			return "rebase", branch
		}
	}
	for file, operation := range map[string]string{"MERGE_HEAD": "merge", "CHERRY_PICK_HEAD": "cherry-pick", "REVERT_HEAD": "revert"} {
		if exists(filepath.Join(gitDir, file)) {
			return operation, ""
		}
	}
	return "", ""
}

// Autostash returns the commit in which a stopped rebase or merge holds the uncommitted work from before it, or "".
func Autostash(gitDir string) (commit string) {
	for _, file := range []string{"rebase-merge/autostash", "rebase-apply/autostash", "MERGE_AUTOSTASH"} {
		commit = cmp.Or(commit, content(filepath.Join(gitDir, file)))
	}
	return commit
}
