package checkout

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"foredeck/app/api"
	"foredeck/app/git"
	"foredeck/app/text"
)

// Removal says what removing a checkout would take away.
func (s *Service) Removal(ctx context.Context, project, ref string) (api.Removal, error) {
	r, err := s.open(project)
	if err != nil {
		return api.Removal{}, err
	}
	now, t, err := r.find(ctx, ref, true)
	if err != nil {
		return api.Removal{}, err
	}
	return r.removal(ctx, now, t), nil
}

func (r *repo) removal(ctx context.Context, now survey, t tree) api.Removal {
	removal := api.Removal{Blocked: r.conditionsOf(now, t).removal(), Ignored: []string{}}
	if t.files == nil || t.history == nil {
		return removal
	}
	if removal.Blocked == "" {
		removal.Blocked = cmp.Or(indexLock(t), r.submodules(ctx, t))
	}
	removal.Changes, removal.Ignored = len(t.files.Changed), shown(t.files.Ignored)
	if !t.history.merged {
		removal.Commits = max(t.history.ahead, 1)
	}
	if r.ownsBranch(ctx, now, t) {
		removal.Branch = t.Branch
	}
	var lost []string
	if removal.Commits > 0 {
		lost = append(lost, text.Count(removal.Commits, "unmerged commit"))
	}
	if removal.Changes > 0 {
		lost = append(lost, text.Count(removal.Changes, "changed file"))
	}
	if t.Operation != "" {
		lost = append(lost, "an unfinished "+t.Operation)
	}
	removal.NeedsDiscard, removal.Summary = len(lost) > 0, cmp.Or(strings.Join(lost, " and "), "merged and clean")
	return removal
}

// ownsBranch reports whether the branch came with a worktree of ours, and so goes with it.
// One that was there before, and was merely checked out in it, stays.
func (r *repo) ownsBranch(ctx context.Context, now survey, t tree) bool {
	if t.origin != api.MadeByForedeck || t.Branch == "" || t.Branch == now.trunk.name {
		return false
	}
	if t.Branch == branchPrefix+filepath.Base(t.Path) {
		return true
	}
	log, _ := r.git.Run(ctx, "reflog", "show", "--no-show-signature", "--date=unix", "--format=%gd %gs", git.Heads+t.Branch, "--")
	var made int64
	first := log[strings.LastIndex(log, "@{")+1:]
	_, err := fmt.Sscanf(first, "{%d} branch: Created", &made)
	return err == nil && made > t.created.Unix()
}

func needsDiscard(removal api.Removal, discard bool) string {
	if removal.NeedsDiscard && !discard {
		return "It has " + removal.Summary + "; discard it to remove it anyway, which keeps a copy for 30 days"
	}
	return ""
}

// Remove removes a worktree after saving all of it that git does not ignore.
func (s *Service) Remove(ctx context.Context, project, ref string, discard bool) (api.Outcome, error) {
	return s.operate(ctx, project, ref, "Removing", func(op *operation) (api.Outcome, error) { return op.remove(discard) })
}

func (op *operation) remove(discard bool) (api.Outcome, error) {
	t := op.tree
	removal := op.removal(op.ctx, op.now, t)
	if reason := cmp.Or(op.row().RemoveBlocked, removal.Blocked, needsDiscard(removal, discard)); reason != "" {
		return api.Outcome{}, op.refusal("removed", reason)
	}
	id, err := op.saveWhole(removal.Summary)
	if err != nil {
		return api.Outcome{}, err
	}
	gone := step{Kind: removing, Path: t.Path, Branch: removal.Branch, From: op.now.refs[git.Heads+t.Branch].ID}
	if err = op.intend(gone); err == nil {
		err = op.delete(gone, removal.NeedsDiscard)
	}
	if err != nil {
		if _, whole := git.LayoutAt(t.Path); whole && op.reread() == nil && op.tree.files != nil && len(op.tree.files.Changed) == removal.Changes {
			_ = op.git.Do(op.sure(), "update-ref", "-d", savedRefs+id) // a spare copy does no harm
		}
		return api.Outcome{}, failure("Git refused to remove "+t.name+".", err)
	}
	op.expire()
	summary := "Removed " + t.name + "."
	if removal.NeedsDiscard {
		summary = fmt.Sprintf("Discarded %s with %s. It can be restored for 30 days.", t.name, removal.Summary)
	}
	if len(t.files.Ignored) > 0 {
		summary += " Ignored files went with it: " + few(t.files.Ignored) + "."
	}
	return api.Outcome{Summary: summary}, nil
}

// indexLock refuses a worktree in which git is at work, as in a commit whose editor is open. Git's own removal does not look.
func indexLock(t tree) string {
	lock := filepath.Join(t.GitDir, "index.lock")
	if _, err := os.Lstat(lock); err != nil || t.Missing {
		return ""
	}
	return fmt.Sprintf("A git command is running in it; if none is, delete %q", lock)
}

// submodules refuses a worktree whose submodules may hold commits that exist nowhere else.
func (r *repo) submodules(ctx context.Context, t tree) string {
	if entries, _ := os.ReadDir(filepath.Join(t.GitDir, "modules")); len(entries) > 0 {
		return "It has submodules, whose work cannot be saved; once that is pushed, run `git worktree remove --force`"
	}
	entries, _ := r.git.At(t.Path).Fields(ctx, "ls-files", "-z", "--format=%(objectmode) %(path)") // nothing, if the folder is gone
	for _, entry := range entries {
		if path, found := strings.CutPrefix(entry, "160000 "); found {
			if _, populated := git.LayoutAt(filepath.Join(t.Path, path)); populated {
				return "It holds the repository " + few([]string{path}) + ", which cannot be saved; move that first"
			}
		}
	}
	return ""
}

// delete has git remove the worktree, and then its branch. Git's refusal is final.
func (op *operation) delete(s step, force bool) error {
	if op.tree.Locked {
		if err := op.git.Do(op.sure(), "worktree", "unlock", "--", s.Path); err != nil {
			return err
		}
	}
	args := []string{"worktree", "remove", "--", s.Path}
	if force {
		args = []string{"worktree", "remove", "--force", "--", s.Path}
	}
	if err := op.git.WithConfig("status.showUntrackedFiles=all").Do(op.sure(), args...); err != nil {
		return err
	}
	return op.deleteBranch(s.Branch, s.From)
}
