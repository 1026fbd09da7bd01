package glance

import (
	"time"

	"foredeck/app/api"
	"foredeck/native"
)

// An action is one of the types here. They are comparable, so that a menu can tell when one has gone.
type action any

// decide answers one ask.
type decide struct {
	ask      string
	decision api.Decision
	// picks has one byte for each part of a question: the index of its option.
	picks string
}

// command is run by the window, and named as in its table of commands.
type command string

const (
	newTask       command = "new-task"
	nextAttention command = "next-attention"
)

type (
	raise  struct{}
	toggle struct{}
	quit   struct{}
)

// open has the window show a request in full or, for one that only a terminal can settle, its task.
func open(ask api.Ask) api.Show {
	if !ask.Answerable {
		return api.Show{Task: ask.Task}
	}
	return api.Show{Task: ask.Task, Ask: ask.ID}
}

func (d decide) answer(ask api.Ask) api.Answer {
	answer := api.Answer{Decision: d.decision}
	for part, pick := range []byte(d.picks) {
		answer.Answers = append(answer.Answers, []string{ask.Questions[part].Options[pick]})
	}
	return answer
}

var shortcuts = []string{api.ShortcutShow, api.ShortcutNext, api.ShortcutNewTask, api.ShortcutAllow, api.ShortcutDeny}

// pressed says what a global shortcut does, if anything.
func (w *world) pressed(shortcut string, at time.Time) action {
	switch shortcut {
	case api.ShortcutShow:
		return toggle{}
	case api.ShortcutNext:
		return nextAttention
	case api.ShortcutNewTask:
		return newTask
	}
	if len(w.queue) == 0 {
		return nil
	}
	var ask api.Ask
	if len(w.onShow) == 1 {
		ask = w.asks[w.onShow[0]]
	}
	switch {
	case !ask.Answerable:
		return open(w.oldestAnswerable())
	case at.Sub(w.shownAt) < native.Settling:
		return nil
	case shortcut == api.ShortcutDeny:
		return decide{ask: ask.ID, decision: api.Deny}
	case ask.Kind == api.Questions || ask.Risk == api.Careful:
		return open(ask) // the window has the options and the confirmation
	}
	return decide{ask: ask.ID, decision: api.Allow}
}

// oldestAnswerable falls back on the oldest dialog.
func (w *world) oldestAnswerable() api.Ask {
	for _, id := range w.queue {
		if w.asks[id].Answerable {
			return w.asks[id]
		}
	}
	return w.asks[w.queue[0]]
}
