package checkout

import (
	"context"
	"encoding/json"
	"log/slog"
	"slices"
	"strings"

	"foredeck/app/api"
	"foredeck/app/settings"
)

func unfinished(item api.QueueItem) bool {
	return item.Status == api.QueueWaiting || item.Status == api.QueueRunning
}

// Enqueue adds checkouts to the merge queue. Each in turn is updated, checked and merged;
// one that fails is set aside, and the rest go on.
func (s *Service) Enqueue(ctx context.Context, project string, request api.NewQueue) (api.Repository, error) {
	r, err := s.open(project)
	if err != nil {
		return api.Repository{}, err
	}
	if err := r.refresh(ctx, reading{relist: true, trees: none}); err != nil {
		return api.Repository{}, err
	}
	var items []api.QueueItem
	for _, ref := range request.Checkouts {
		t, err := r.current().named(ref)
		if err != nil {
			return api.Repository{}, err
		}
		if t.main {
			return api.Repository{}, api.Invalid("the main checkout cannot be merged")
		}
		items = append(items, api.QueueItem{Checkout: ID(t.Path), Name: t.name, Strategy: request.Strategy, Status: api.QueueWaiting})
	}
	r.editQueue(func() {
		if !r.queueRuns {
			r.queue, r.queueRuns = nil, true
			go r.runQueue()
		}
		for _, item := range items {
			if !slices.ContainsFunc(r.queue, func(other api.QueueItem) bool { return other.Checkout == item.Checkout && unfinished(other) }) {
				r.queue = append(r.queue, item)
			}
		}
	})
	return r.publish(), nil
}

// ClearQueue drops every item but the one that is running.
func (s *Service) ClearQueue(project string) error {
	r, err := s.open(project)
	if err == nil {
		r.editQueue(func() {
			r.queue = slices.DeleteFunc(r.queue, func(item api.QueueItem) bool { return item.Status != api.QueueRunning })
		})
	}
	return err
}

// editQueue changes the queue and stores it, so that it goes on after a restart.
func (r *repo) editQueue(edit func()) {
	r.change(func() {
		edit()
		items, err := json.Marshal(r.queue)
		if len(r.queue) == 0 {
			_, err = r.DB.Exec(`DELETE FROM merge_queues WHERE project_id = ?`, r.project.ID)
		} else if err == nil {
			_, err = r.DB.Exec(`REPLACE INTO merge_queues (project_id, items) VALUES (?, ?)`, r.project.ID, string(items))
		}
		if err != nil {
			slog.Error("store the merge queue", "error", err)
		}
	})
}

func (r *repo) resumeQueue() (err error) {
	var stored []string
	if err := r.DB.Select(&stored, `SELECT items FROM merge_queues WHERE project_id = ?`, r.project.ID); err != nil || len(stored) == 0 {
		return err
	}
	r.change(func() {
		if err = json.Unmarshal([]byte(stored[0]), &r.queue); slices.ContainsFunc(r.queue, unfinished) {
			r.queueRuns = true
			go r.runQueue()
		}
	})
	return err
}

func (r *repo) runQueue() {
	for r.ctx.Err() == nil {
		var item api.QueueItem
		r.editQueue(func() {
			i := slices.IndexFunc(r.queue, unfinished)
			if r.queueRuns = i >= 0; r.queueRuns {
				r.queue[i].Status = api.QueueRunning
				item = r.queue[i]
			}
		})
		if item.Checkout == "" {
			return
		}
		outcome, err := r.operate(r.ctx, r.project.ID, item.Checkout, "In the merge queue", func(op *operation) (api.Outcome, error) {
			return op.mergeChecked(item.Strategy)
		})
		if r.ctx.Err() != nil {
			return // the next backend takes this item up again
		}
		item.Status, item.Detail = api.QueueMerged, outcome.Summary
		if err != nil {
			item.Status = api.QueueSetAside
			item.Detail, item.Output, _ = strings.Cut(err.Error(), "\n")
		}
		r.editQueue(func() {
			r.queue[slices.IndexFunc(r.queue, func(other api.QueueItem) bool { return other.Status == api.QueueRunning })] = item
		})
	}
}

func (op *operation) mergeChecked(strategy api.Strategy) (api.Outcome, error) {
	if row := op.row(); row.Merged && row.Changes == 0 && row.Stopped == nil {
		return api.Outcome{Summary: row.Name + " is already in " + row.DefaultBranch + "."}, nil
	}
	return op.merge(api.Merge{Strategy: strategy}, func() error {
		if err := op.runScript(settings.CheckCommand, "check", op.variables(op.tree.Path)); err != nil {
			return failure("The check command failed in "+op.tree.name+".", err)
		}
		return nil
	})
}
