package checkout

import (
	"cmp"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"time"

	"foredeck/app/api"
	"foredeck/app/text"
)

const tidyAfter = 14 * 24 * time.Hour

// publish describes the repository, and tells watchers if that is news. It runs no git.
func (r *repo) publish() api.Repository {
	r.state.Lock()
	defer r.state.Unlock()
	now, tasks := r.survey, r.Tasks()
	view := api.Repository{
		Project: r.project.ID, Problem: now.problem, DefaultBranch: text.Visible(now.trunk.name), DefaultReason: now.trunk.reason,
		Remote: now.trunk.remote, WorktreesDir: now.worktreesDir, CreateBlocked: now.createBlocked(), Checkouts: []api.Checkout{},
		Discarded: []api.Discarded{}, Queue: append([]api.QueueItem{}, r.queue...),
	}
	for _, t := range now.trees {
		row := r.row(now, t, tasks)
		// A look at an old commit somewhere else has nothing to merge and nobody in it.
		if t.main || t.Branch != "" || len(row.Tasks) > 0 || t.origin != api.MadeByHand || filepath.Dir(t.Path) == now.worktreesDir {
			view.Checkouts = append(view.Checkouts, row)
		}
	}
	for path, op := range r.busy {
		if _, listed := now.at(path); !listed && op.activity == creating {
			view.Checkouts = append(view.Checkouts, api.Checkout{
				ID: ID(path), Name: filepath.Base(path), Path: path, DefaultBranch: view.DefaultBranch, Activity: creating,
				Origin: api.MadeByForedeck, Tasks: []string{}, ConflictsWith: []api.Clash{},
			})
		}
	}
	for _, work := range now.saved() {
		view.Discarded = append(view.Discarded, work.view())
	}
	if merge := now.lastMerge; merge != nil && now.refs[merge.ref()].ID == merge.NewTip {
		view.LastMerge = &api.LastMerge{Name: merge.Name, Commit: merge.NewTip, At: time.UnixMilli(merge.At), UndoBlocked: now.undoBlocked()}
	}
	if (len(now.trees) > 0 || now.problem != "") && !reflect.DeepEqual(view, r.published) {
		r.published = view
		r.Publish(view)
	}
	return view
}

// describe gives one checkout's row, with its tasks as they are at this moment.
func (r *repo) describe(now survey, t tree) api.Checkout {
	r.state.Lock()
	defer r.state.Unlock()
	return r.row(now, t, r.Tasks())
}

func (r *repo) row(now survey, t tree, tasks []api.Task) api.Checkout {
	row := api.Checkout{
		ID: ID(t.Path), Name: text.Visible(t.name), Path: t.Path, Branch: text.Visible(t.Branch), Main: t.main,
		DefaultBranch: text.Visible(now.trunk.name), Origin: t.origin, CreatedAt: t.created, Problem: t.problem,
		Tasks: []string{}, ConflictsWith: append([]api.Clash{}, t.clashes...), PullRequest: r.pulls[t.Branch],
	}
	c := r.conditionsAmong(now, t, tasks)
	for _, task := range c.tasks {
		row.Tasks = append(row.Tasks, task.ID)
	}
	if op := r.busy[t.Path]; op != nil {
		row.Activity = op.activity
	}
	row.Counted = t.files != nil && t.history != nil
	if row.Counted {
		row.Revision = fmt.Sprintf("%x-%.8s", t.files.print.sum, now.trunk.tip)
		row.Ahead, row.Behind, row.Changes = t.history.ahead, t.history.behind, len(t.files.Changed)
		row.Merged = t.history.merged && !t.main
		row.Tidy = t.Linked && !t.main && len(c.tasks) == 0 && t.stray == "" && (row.Merged && c.clean() == "" || time.Since(t.created) > tidyAfter)
		if t.Operation != "" {
			row.Stopped = &api.Stopped{Operation: t.Operation, Files: shown(t.files.Unmerged)}
		}
	}
	row.UpdateBlocked, row.RemoveBlocked = c.update(), cmp.Or(c.removal(), c.occupied())
	if !t.main {
		row.Merge = c.mergePlan(r.pulls[t.Branch])
	}
	row.Summary = summary(row)
	return row
}

func summary(row api.Checkout) string {
	var parts []string
	switch {
	case row.Problem != "":
		return text.Line(strings.Replace(row.Problem, "\n", ": ", 1), 200) // git gives the cause on the second line
	case !row.Counted:
		return ""
	case row.Stopped != nil && len(row.Stopped.Files) > 0:
		return "conflict in " + text.Count(len(row.Stopped.Files), "file")
	case row.Stopped != nil:
		return "resolved, ready to continue"
	case row.Ahead > 0 && row.Merged:
		parts = append(parts, "merged")
	case row.Ahead > 0:
		parts = append(parts, text.Count(row.Ahead, "commit"))
	}
	if row.Changes > 0 {
		parts = append(parts, text.Count(row.Changes, "change"))
	}
	if len(row.ConflictsWith) > 0 {
		parts = append(parts, "will conflict with "+row.ConflictsWith[0].Name)
	} else if row.Merge != nil && choice(row.Merge, api.Squash).Blocked == "" {
		parts = append(parts, "ready to merge")
	}
	return cmp.Or(strings.Join(parts, ", "), "clean")
}
