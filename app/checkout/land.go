package checkout

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"foredeck/app/api"
	"foredeck/app/git"
)

// landed is a merge that Foredeck made: Branch moved from OldTip to NewTip, which has the work of Head.
type landed struct {
	Name   string `json:"name"`
	Head   string `json:"head"`
	Branch string `json:"branch"`
	OldTip string `json:"old_tip" db:"old_tip"`
	NewTip string `json:"new_tip" db:"new_tip"`
	At     int64  `json:"-"`
	Undone bool   `json:"undone,omitempty"`
}

func (m landed) ref() string { return git.Heads + m.Branch }

func (r *repo) record(m landed) error {
	_, err := r.DB.Exec(`REPLACE INTO merges (project_id, name, head, branch, old_tip, new_tip, at, undone) VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
		r.project.ID, m.Name, m.Head, m.Branch, m.OldTip, m.NewTip, time.Now().UnixMilli(), m.Undone)
	return err
}

func (r *repo) lastMerge() (*landed, error) {
	var m landed
	err := r.DB.Get(&m, `SELECT name, head, branch, old_tip, new_tip, at FROM merges WHERE project_id = ? AND NOT undone ORDER BY id DESC LIMIT 1`, r.project.ID)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return &m, err
}

// landedByUs knows a squash even if a hook changed its content.
func (r *repo) landedByUs(ctx context.Context, tip, head string) bool {
	var commits []string
	_ = r.DB.Select(&commits, `SELECT new_tip FROM merges WHERE head = ?`, head) // the content is compared next anyway
	return slices.ContainsFunc(commits, func(commit string) bool { return r.git.IsAncestor(ctx, commit, tip) })
}

// land fast-forwards the default branch. Where that is checked out, git itself keeps all other work.
func (op *operation) land(m landed) error {
	// The hooks may have taken minutes.
	if err := op.reread(); err != nil {
		return err
	}
	reason, err := op.obstacle(m.OldTip, m.NewTip)
	if err != nil || reason != "" {
		return cmp.Or(err, op.refusal("merged", reason))
	}
	holder, held := op.now.holder(m.Branch)
	forward := step{Kind: moving, Path: holder.Path, Branch: m.Branch, From: m.OldTip, To: m.NewTip, Merge: &m}
	if err := op.intend(forward); err != nil {
		return err
	}
	defer op.done()
	switch {
	case held:
		err = op.fastForward(forward)
	case op.now.trunk.local:
		err = op.git.MoveRef(op.sure(), m.ref(), m.OldTip, m.NewTip, "merge "+m.Name)
	default:
		err = op.git.MoveRef(op.sure(), m.ref(), "", m.NewTip, "merge "+m.Name)
	}
	if err != nil && !op.arrived(forward) {
		return failure(m.Branch+" could not take the merge, and "+op.takeBack(forward)+".", err)
	}
	return op.record(m)
}

func (s survey) undoBlocked() string {
	m := s.lastMerge
	switch {
	case m == nil:
		return "Foredeck has made no merge here"
	case s.refs[m.ref()].ID != m.NewTip:
		return m.Branch + " has moved since the merge of " + m.Name
	}
	for name, ref := range s.refs {
		if strings.HasPrefix(name, git.Remotes) && strings.HasSuffix(name, "/"+m.Branch) && ref.ID == m.NewTip {
			return "The merge of " + m.Name + " has been pushed"
		}
	}
	return ""
}

// UndoMerge moves the default branch back to before the last merge, and brings back
// the merged worktree if that has been removed since.
func (s *Service) UndoMerge(ctx context.Context, projectID string) (api.Outcome, error) {
	project, err := s.Projects.Get(projectID)
	if err != nil {
		return api.Outcome{}, err
	}
	var savedAs string
	outcome, err := s.operate(ctx, projectID, project.Dir, "Undoing a merge", func(op *operation) (outcome api.Outcome, err error) {
		outcome, savedAs, err = op.undo()
		return outcome, err
	})
	if err != nil || savedAs == "" {
		return outcome, err
	}
	restored, err := s.Restore(ctx, projectID, savedAs)
	if err != nil {
		return outcome, api.Conflict("%s Its work is saved, but could not be restored: %v", outcome.Summary, err)
	}
	outcome.Summary += " Its work is back in " + restored.Name + "."
	return outcome, nil
}

// undo returns, if no branch has the merged work any more, the id under which that is saved.
func (op *operation) undo() (outcome api.Outcome, savedAs string, err error) {
	leave, err := op.awaitLanding()
	if err != nil {
		return outcome, "", err
	}
	defer leave()
	reason, err := op.whyNotUndo()
	if err != nil || reason != "" {
		return outcome, "", cmp.Or(err, api.Conflict("Nothing was undone. %s", reason))
	}
	m := *op.now.lastMerge
	m.Undone = true
	if savedAs, err = op.keep(m); err != nil {
		return outcome, "", err
	}
	holder, _ := op.now.holder(m.Branch)
	back := step{Kind: moving, Path: holder.Path, Branch: m.Branch, From: m.NewTip, To: m.OldTip, Merge: &m}
	if err := op.intend(back); err != nil {
		return outcome, "", err
	}
	if err := op.move(back); err != nil && !op.arrived(back) {
		return outcome, "", failure("The merge could not be undone, and "+m.Branch+" "+op.takeBack(back)+".", err)
	}
	return api.Outcome{Summary: fmt.Sprintf("Undid the merge of %s; %s is back at %s.", m.Name, m.Branch, short(m.OldTip)), Commit: m.OldTip}, savedAs, nil
}

func (op *operation) whyNotUndo() (string, error) {
	if reason := op.now.undoBlocked(); reason != "" {
		return reason, nil
	}
	m := op.now.lastMerge
	unpushed, err := op.git.Commits(op.ctx, "-1", m.NewTip, "--not", "--remotes=*/"+m.Branch)
	if err != nil || len(unpushed) == 0 {
		return "The merge of " + m.Name + " has been pushed", err
	}
	if m.Branch != op.now.trunk.name {
		return m.Branch + " is no longer the default branch", nil
	}
	return op.obstacle(m.NewTip, m.OldTip)
}

// keep makes sure that a merge's work stays reachable without the default branch.
func (op *operation) keep(m landed) (savedAs string, err error) {
	for name, ref := range op.now.refs {
		if strings.HasPrefix(name, git.Heads) && name != m.ref() && ref.ID == m.Head {
			return "", nil
		}
	}
	for _, work := range op.now.saved() {
		if work.Head == m.Head {
			return work.id, nil
		}
	}
	work := savedWork{Name: m.Name, Branch: branchPrefix + m.Name, Head: m.Head, Summary: "the work of an undone merge"}
	return op.store(work, m.Head+"^{tree}", m.Head+"^{tree}")
}
