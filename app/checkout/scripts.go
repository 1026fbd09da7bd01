package checkout

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"foredeck/app/git"
)

// The scripts here are the user's own settings, never a repository's files.

// variables tell a script or an agent where it is.
func (r *repo) variables(path string) []string {
	variables := []string{"FOREDECK_PROJECT_ROOT=" + r.project.Dir}
	if path != r.project.Dir {
		variables = append(variables, "FOREDECK_WORKTREE="+path, "FOREDECK_WORKTREE_SLUG="+filepath.Base(path))
	}
	return variables
}

func (r *repo) logFile(kind, path string) string {
	return r.Home.Path("logs", kind+"-"+slug(r.project.Name)+"-"+slug(filepath.Base(path))+".log")
}

// runScript runs the script of a setting, if there is one, in the operation's checkout.
// All that it prints goes to a log, and an error carries the end of that.
func (op *operation) runScript(setting, kind string, variables []string) error {
	script := op.setting(setting)
	if script == "" {
		return nil
	}
	log, err := os.OpenFile(op.logFile(kind, op.tree.Path), os.O_RDWR|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	cmd, err := op.here().WithEnv(variables...).Command(op.ctx, "/bin/sh", "-e", "-c", script)
	if err != nil {
		return err
	}
	cmd.Stdout, cmd.Stderr = log, log
	if err = cmd.Run(); err == nil || cmd.ProcessState == nil {
		return err
	}
	if op.ctx.Err() != nil {
		return context.Cause(op.ctx)
	}
	size, _ := log.Seek(0, io.SeekEnd)
	end, _ := io.ReadAll(io.NewSectionReader(log, max(0, size-(16<<10)), size))
	return &git.Error{Command: "the " + kind + " script", Status: cmd.ProcessState.ExitCode(), Output: git.Tail(string(end))}
}

// copyIncluded copies the untracked files that .worktreeinclude matches into the new worktree.
func (op *operation) copyIncluded() error {
	const rules = ".worktreeinclude"
	if _, err := os.Stat(filepath.Join(op.project.Dir, rules)); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	paths, err := op.git.Fields(op.ctx, "ls-files", "-z", "--others", "--ignored", "--exclude-from="+rules)
	if err != nil {
		return err
	}
	target, err := os.OpenRoot(op.tree.Path) // so that a link in the repository cannot lead a copy elsewhere
	if err != nil {
		return err
	}
	defer target.Close()
	for _, path := range paths {
		if strings.HasSuffix(path, "/") { // another repository or worktree
			continue
		}
		if err := copyInto(target, path, filepath.Join(op.project.Dir, path)); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return nil
}

func copyInto(target *os.Root, path, source string) error {
	if err := target.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if link, err := os.Readlink(source); err == nil {
		return target.Symlink(link, path)
	}
	in, err := os.Open(source)
	if err != nil {
		return err
	}
	defer in.Close()
	info, err := in.Stat()
	if err != nil {
		return err
	}
	out, err := target.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, out.Close())
}
