package deck

import (
	"maps"
	"slices"
	"strconv"
	"time"

	"foredeck/app/api"
)

// world is what the watch stream has said so far.
type world struct {
	tasks map[string]api.Task
	// slots gives each task its key for life. One that closes leaves a gap for the next.
	slots      []string
	asks       []api.Ask // oldest first
	arrivals   int       // how many asks have come
	onShow     []string
	brightness int
	dimAfter   time.Duration // 0 for never
}

// start takes a stream's first update. Tasks that were known before keep their keys.
func (w *world) start(update api.Update) {
	w.tasks = map[string]api.Task{}
	w.apply(update)
}

func (w *world) apply(update api.Update) {
	for _, task := range update.Tasks {
		w.tasks[task.ID] = task
	}
	maps.DeleteFunc(w.tasks, func(_ string, task api.Task) bool { return task.Status == api.Closed })
	w.seat(update.Tasks)

	asks := map[string]api.Ask{}
	for _, ask := range w.asks {
		asks[ask.ID] = ask
	}
	for _, ask := range update.Asks {
		if _, known := asks[ask.ID]; !known {
			w.arrivals++
		}
		asks[ask.ID] = ask
	}
	w.asks = nil
	for _, id := range update.Queue {
		w.asks = append(w.asks, asks[id])
	}

	if update.OnShow != nil {
		w.onShow = update.OnShow
	}
	if update.Settings != nil { // whose values the backend has checked
		w.brightness, _ = strconv.Atoi(update.Settings[api.DeckBrightness])
		minutes, _ := strconv.Atoi(update.Settings[api.DeckDimAfter])
		w.dimAfter = time.Duration(minutes) * time.Minute
	}
}

func (w *world) seat(changed []api.Task) {
	for i, id := range w.slots {
		if _, open := w.tasks[id]; !open {
			w.slots[i] = ""
		}
	}
	for _, task := range changed {
		if task.Status == api.Closed || slices.Contains(w.slots, task.ID) {
			continue
		}
		if gap := slices.Index(w.slots, ""); gap >= 0 {
			w.slots[gap] = task.ID
		} else {
			w.slots = append(w.slots, task.ID)
		}
	}
	for len(w.slots) > 0 && w.slots[len(w.slots)-1] == "" {
		w.slots = w.slots[:len(w.slots)-1]
	}
}

// queue returns a task's asks or, for no task, all that a deck can answer.
func (w *world) queue(task string) (asks []api.Ask) {
	for _, ask := range w.asks {
		if ask.Task == task || task == "" && ask.Answerable {
			asks = append(asks, ask)
		}
	}
	return asks
}

// mostUrgent returns the one of these tasks that most wants a look, and how many share its state.
func (w *world) mostUrgent(ids []string) (first api.Task, count int) {
	for _, id := range ids {
		if task := w.tasks[id]; task.Urgency > first.Urgency {
			first = task
		}
	}
	for _, id := range ids {
		if task := w.tasks[id]; task.Urgency > 0 && task.Look() == first.Look() {
			count++
		}
	}
	return first, count
}

func indexOf(asks []api.Ask, id string) int {
	return slices.IndexFunc(asks, func(ask api.Ask) bool { return ask.ID == id })
}
