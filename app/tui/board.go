package tui

import (
	"cmp"
	"maps"
	"slices"

	"foredeck/app/api"
)

// board is the backend's state, as the watch stream has told it.
type board struct {
	projects []api.Project
	tasks    []api.Task // the open ones, in the rail's order
	asks     map[string]api.Ask
	queue    []string
}

func (b *board) apply(update api.Update) {
	if update.Projects != nil {
		b.projects = update.Projects
	}
	for _, task := range update.Tasks {
		if i := b.index(task.ID); i >= 0 {
			b.tasks[i] = task
		} else {
			b.tasks = append(b.tasks, task)
		}
	}
	b.tasks = slices.DeleteFunc(b.tasks, func(task api.Task) bool { return task.Status == api.Closed })
	slices.SortStableFunc(b.tasks, func(x, y api.Task) int {
		return cmp.Or(b.projectIndex(x.ProjectID)-b.projectIndex(y.ProjectID), x.CreatedAt.Compare(y.CreatedAt))
	})
	for _, ask := range update.Asks {
		b.asks[ask.ID] = ask
	}
	b.queue = update.Queue
	maps.DeleteFunc(b.asks, func(id string, _ api.Ask) bool { return !b.pending(id) })
}

func (b *board) pending(ask string) bool { return slices.Contains(b.queue, ask) }

func (b *board) index(task string) int {
	return slices.IndexFunc(b.tasks, func(other api.Task) bool { return other.ID == task })
}

func (b *board) projectIndex(project string) int {
	return slices.IndexFunc(b.projects, func(other api.Project) bool { return other.ID == project })
}

// place gives the position of a task's oldest ask in the queue, or -1.
func (b *board) place(task string) int {
	return slices.IndexFunc(b.queue, func(id string) bool { return b.asks[id].Task == task })
}

// askOf returns a task's oldest ask.
func (b *board) askOf(task string) (ask api.Ask, found bool) {
	if i := b.place(task); i >= 0 {
		return b.asks[b.queue[i]], true
	}
	return ask, false
}

// byNeed lists the tasks of one project, or with "" of all, the most urgent first.
func (b *board) byNeed(project string) []api.Task {
	tasks := slices.DeleteFunc(slices.Clone(b.tasks), func(task api.Task) bool { return project != "" && task.ProjectID != project })
	slices.SortStableFunc(tasks, func(x, y api.Task) int {
		return cmp.Or(y.Urgency-x.Urgency, b.place(x.ID)-b.place(y.ID), slices.Index(api.States, x.State)-slices.Index(api.States, y.State))
	})
	return tasks
}

func (b *board) count(state api.State) (n int) {
	for _, task := range b.tasks {
		if task.State == state {
			n++
		}
	}
	return n
}

// around steps from i in a ring of n. From -1, which is nowhere, it reaches the first or the last.
func around(i, step, n int) int { return (max(i, min(-step, 0)) + step + n) % n }
