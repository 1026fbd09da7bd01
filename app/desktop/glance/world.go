package glance

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"foredeck/app/api"
	"foredeck/native"
	"foredeck/native/chord"
)

// world is what the watch stream has said so far. Without a backend it has only the settings.
type world struct {
	online   bool
	tasks    map[string]api.Task
	asks     map[string]api.Ask
	queue    []string
	settings map[string]string
	onShow   []string
	shownAt  time.Time // when onShow changed
}

func (w *world) apply(update api.Update, now time.Time) {
	if !w.online {
		w.online, w.tasks, w.asks = true, map[string]api.Task{}, map[string]api.Ask{}
	}
	for _, task := range update.Tasks {
		if w.tasks[task.ID] = task; task.Status == api.Closed {
			delete(w.tasks, task.ID)
		}
	}
	for _, ask := range update.Asks {
		w.asks[ask.ID] = ask
	}
	w.queue = update.Queue
	maps.DeleteFunc(w.asks, func(id string, _ api.Ask) bool { return !slices.Contains(w.queue, id) })
	if update.Settings != nil {
		w.settings = update.Settings
	}
	if update.OnShow != nil && !slices.Equal(update.OnShow, w.onShow) {
		w.onShow, w.shownAt = update.OnShow, now
	}
}

// wentUnheard notes a span in which no update was taken. After a long one, such as a notification
// service that hangs, another ask may be on show, so shortcuts wait for the stream to catch up.
func (w *world) wentUnheard(from, to time.Time) {
	if to.Sub(from) >= native.Settling {
		w.shownAt = to
	}
}

func (w *world) disconnect() { *w = world{settings: w.settings} }

func (w *world) on(setting string) bool { return w.settings[setting] == "true" }

func (w *world) chord(setting string) chord.Chord {
	c, _ := chord.Parse(w.settings[setting]) // the backend has checked it
	return c
}

// tasksIn returns the tasks that are in one of the states, oldest first.
func (w *world) tasksIn(states ...api.State) (tasks []api.Task) {
	for _, task := range w.tasks {
		if slices.Contains(states, task.State) {
			tasks = append(tasks, task)
		}
	}
	slices.SortFunc(tasks, func(a, b api.Task) int { return cmp.Or(a.CreatedAt.Compare(b.CreatedAt), cmp.Compare(a.ID, b.ID)) })
	return tasks
}

// agentsWork leaves out a task that only a background shell, such as a dev server, keeps working.
func (w *world) agentsWork() bool {
	return slices.ContainsFunc(w.tasksIn(api.Working), func(task api.Task) bool { return task.Busy })
}

func failed(task api.Task) bool {
	return task.State == api.Failed || task.State == api.Ended && task.Urgency > 0
}
