package watch

import (
	"fmt"
	"testing"

	"foredeck/app/api"
)

func summary(t *testing.T, w *Watcher) string {
	update, err := w.Next(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var tasks, asks []string
	for _, task := range update.Tasks {
		tasks = append(tasks, task.ID+":"+task.Status+task.Title)
	}
	for _, ask := range update.Asks {
		asks = append(asks, ask.ID)
	}
	return fmt.Sprint(tasks, asks, update.Queue, update.OnShow, update.Show)
}

func TestASlowWatcherGetsTheLatestAndANewOneTheWhole(t *testing.T) {
	hub := NewHub()
	hub.SetWork([]api.Task{{ID: "a"}, {ID: "b"}, {ID: "c"}}, []api.Ask{{ID: "2"}}, nil)
	slow := hub.Watch()
	summary(t, slow)

	hub.SetWork([]api.Task{{ID: "a", Title: "old"}}, []api.Ask{{ID: "3"}, {ID: "1"}}, nil)
	hub.SetWork([]api.Task{{ID: "a", Title: "new"}, {ID: "b", Status: api.Closed}}, nil, []string{"3"})
	hub.Show(api.Show{Task: "a"})
	window := hub.Watch()
	window.Report(api.Presence{Ask: "2"})
	if got, want := summary(t, slow), "[a:new b:closed] [1] [2 1] [2] &{a }"; got != want {
		t.Errorf("the slow watcher got %s, want %s", got, want)
	}
	window.Close()
	if got, want := summary(t, hub.Watch()), "[a:new c:] [2 1] [2 1] [] <nil>"; got != want {
		t.Errorf("a new watcher got %s, want %s", got, want)
	}
}
