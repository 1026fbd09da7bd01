package git

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// WithScratchIndex runs use on a copy of the index in gitDir, so that the real one is never written.
func (t Tree) WithScratchIndex(gitDir string, use func(Tree) error) error {
	dir, err := os.MkdirTemp("", "foredeck-index-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	scratch := filepath.Join(dir, "index")
	if err := copyIndex(filepath.Join(gitDir, "index"), scratch); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return use(t.WithEnv("GIT_INDEX_FILE="+scratch).WithConfig("core.splitIndex=false", "core.safecrlf=false", "core.hooksPath=/dev/null"))
}

// copyIndex keeps the index's time, by which git knows which cached entries to distrust.
func copyIndex(from, to string) error {
	file, err := os.Open(from)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	data, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	if err := os.WriteFile(to, data, 0o600); err != nil {
		return err
	}
	return os.Chtimes(to, info.ModTime(), info.ModTime())
}

// Stage makes the index hold what the working tree has at these paths, or that it has nothing.
func (t Tree) Stage(ctx context.Context, paths []string) error {
	// A link that has replaced a folder takes its files' place, and git refuses to look behind it.
	links := map[string]bool{}
	for _, path := range paths {
		info, err := os.Lstat(filepath.Join(t.Dir, path))
		links[path] = err == nil && info.Mode()&fs.ModeSymlink != 0
	}
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		for i, c := range path {
			if c == '/' && links[path[:i]] {
				return true
			}
		}
		return false
	})
	return t.updateIndex(ctx, paths, "--add", "--remove", "--replace", "--ignore-skip-worktree-entries")
}

func (t Tree) updateIndex(ctx context.Context, paths []string, options ...string) error {
	if len(paths) == 0 {
		return nil
	}
	return t.WithInput(strings.Join(paths, "\x00")+"\x00").Do(ctx, append(append([]string{"update-index"}, options...), "-z", "--stdin")...)
}

// StageAll stages every file that is not ignored, even those that git was told to overlook.
func (t Tree) StageAll(ctx context.Context) error {
	entries, err := t.Fields(ctx, "ls-files", "-v", "-z")
	if err != nil {
		return err
	}
	var overlooked []string
	for _, entry := range entries {
		// S is skip-worktree, and a small letter is assume-unchanged.
		if tag, path := entry[0], entry[2:]; (tag == 'S' || tag >= 'a') && exists(filepath.Join(t.Dir, path)) {
			overlooked = append(overlooked, path)
		}
	}
	for _, option := range []string{"--no-assume-unchanged", "--no-skip-worktree"} {
		if err := t.updateIndex(ctx, overlooked, option); err != nil {
			return err
		}
	}
	return t.Do(ctx, "add", "--all", "--sparse")
}
