package checkout

import (
	"encoding/json"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"foredeck/app/git"
)

// Recover deals with what the last backend left unfinished, in the background.
func (s *Service) Recover() error {
	var projects []string
	err := s.DB.Select(&projects, `SELECT project_id FROM git_steps UNION SELECT project_id FROM merge_queues`)
	for _, project := range projects {
		go func() { _, _ = s.open(project) }() // a removed project waits until it is added again
	}
	return err
}

func (r *repo) recover() {
	var rows []struct {
		ID, Step string
		PID      int
	}
	err := r.DB.Select(&rows, `SELECT id, step, pid FROM git_steps WHERE project_id = ?`, r.project.ID)
	for _, row := range rows {
		var left step
		if bad := json.Unmarshal([]byte(row.Step), &left); bad != nil {
			err = errors.Join(err, bad)
			continue
		}
		r.outlast(row.PID, left)
		op, busy := r.begin(left.Path, "Recovering")
		if busy != nil {
			continue
		}
		op.id = row.ID
		err = errors.Join(err, op.settle(left))
		op.end()
		slog.Info("dealt with an interrupted git step", "kind", left.Kind, "path", left.Path)
	}
	if err = errors.Join(err, r.resumeQueue()); err != nil {
		slog.Error("recover a repository", "project", r.project.Name, "error", err)
	}
}

// outlast waits for the git that the last backend started. A commit can safely be stopped
// at once; a command that writes files gets time to finish first.
func (r *repo) outlast(pid int, left step) {
	running := func() bool {
		if session, err := unix.Getsid(pid); pid <= 1 || err != nil || session != pid {
			return false
		}
		described, _ := r.Git.In("/").Exec(r.ctx, "/bin/ps", "-o", "stat=", "-o", "comm=", "-p", strconv.Itoa(pid))
		return !strings.HasPrefix(strings.TrimSpace(described), "Z") && strings.HasSuffix(strings.TrimSpace(described), "git")
	}
	for _, signal := range []syscall.Signal{0, syscall.SIGTERM, syscall.SIGKILL} {
		if signal == 0 && left.Kind == committing || !running() {
			continue
		}
		_ = syscall.Kill(-pid, signal) // it may have just gone
		for deadline := time.Now().Add(5 * time.Second); running() && time.Now().Before(deadline); {
			time.Sleep(20 * time.Millisecond)
		}
	}
}

// settle finishes or undoes an interrupted step. The user may have worked on since, so nothing goes unsaved.
func (op *operation) settle(left step) error {
	if layout, found := git.LayoutAt(left.Path); found {
		clearOwnLock(layout.GitDir, left)
	}
	if left.Kind == moving {
		return op.settleMove(left)
	}
	if op.reread() != nil { // the worktree is gone, or never was
		if left.Kind == adding || left.Kind == removing {
			return op.deleteBranch(left.Branch, left.From)
		}
		return nil
	}
	if t := op.tree; left.Kind == removing && t.stray == t.Path { // git had got as far as the link
		if err := errors.Join(os.WriteFile(filepath.Join(t.Path, ".git"), []byte("gitdir: "+t.GitDir+"\n"), 0o666), op.reread()); err != nil {
			return err
		}
	}
	switch t := op.tree; {
	case t.files == nil:
		return errors.New(t.problem)
	case left.Kind == committing && t.Branch == "":
		if t.Head != left.From {
			if _, err := op.save(t.name+"-interrupted", "what an interrupted commit left"); err != nil {
				return err
			}
		}
		return op.reattach(t.GitDir, left.Branch)
	case left.Kind == updating && t.Operation != "" && len(t.files.Unmerged) == 0:
		_, err := op.abort()
		return err
	case left.Kind == adding || left.Kind == removing:
		if len(t.files.Changed) > 0 || left.Kind == adding && t.Head != left.From {
			if _, err := op.save(t.name+"-interrupted", "what an interrupted "+left.Kind+" left"); err != nil {
				return err
			}
		}
		return op.delete(left, true)
	}
	return nil
}

// clearOwnLock removes the index lock that our git took at the start of a step and was killed with.
func clearOwnLock(gitDir string, left step) {
	lock := filepath.Join(gitDir, "index.lock")
	if info, err := os.Stat(lock); err == nil && info.ModTime().Sub(left.At).Abs() < 2*time.Second {
		_ = os.Remove(lock) // if it stays, git says so
	}
}
