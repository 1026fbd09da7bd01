// Package watch holds the state that surfaces show, and tells each of them what has changed.
package watch

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"foredeck/app/api"
)

// Hub never waits for a watcher: a slow one gets only the latest of each thing.
type Hub struct {
	mu       sync.Mutex
	state    changes
	queue    []string
	watchers map[*Watcher]struct{}
}

type changes struct {
	projects     []api.Project
	settings     map[string]string
	tasks        map[string]api.Task
	asks         map[string]api.Ask
	repositories map[string]api.Repository
	onShow       []string
	decks        []api.Deck
	problems     []api.SettingProblem
	show         *api.Show
}

func noChanges() changes {
	return changes{tasks: map[string]api.Task{}, asks: map[string]api.Ask{}, repositories: map[string]api.Repository{}}
}

// NewHub returns a hub with nothing in it.
func NewHub() *Hub {
	h := &Hub{state: noChanges(), watchers: map[*Watcher]struct{}{}}
	h.state.onShow, h.state.decks, h.state.problems = []string{}, []api.Deck{}, []api.SettingProblem{}
	return h
}

// publish applies one change to the state, and to what each watcher has yet to be told.
func (h *Hub) publish(change func(*changes)) {
	change(&h.state)
	for w := range h.watchers {
		change(&w.unsent)
		select {
		case w.wake <- struct{}{}:
		default:
		}
	}
}

func (h *Hub) SetProjects(projects []api.Project) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.publish(func(c *changes) { c.projects = projects })
	maps.DeleteFunc(h.state.repositories, func(id string, _ api.Repository) bool {
		return !slices.ContainsFunc(projects, func(project api.Project) bool { return project.ID == id })
	})
}

func (h *Hub) SetSettings(settings map[string]string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.publish(func(c *changes) { c.settings = settings })
}

func (h *Hub) SetRepository(repository api.Repository) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.publish(func(c *changes) { c.repositories[repository.Project] = repository })
}

// SetWork publishes tasks and asks together, so that no watcher sees a waiting task without
// its ask. New asks join the end of the queue, and the settled ones leave it.
func (h *Hub) SetWork(tasks []api.Task, asks []api.Ask, settled []string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, ask := range asks {
		if !slices.Contains(h.queue, ask.ID) {
			h.queue = append(h.queue, ask.ID)
		}
	}
	h.queue = slices.DeleteFunc(h.queue, func(id string) bool { return slices.Contains(settled, id) })
	h.publish(func(c *changes) {
		for _, task := range tasks {
			c.tasks[task.ID] = task
		}
		for _, ask := range asks {
			c.asks[ask.ID] = ask
		}
		for _, id := range settled {
			delete(c.asks, id)
		}
	})
	maps.DeleteFunc(h.state.tasks, func(_ string, task api.Task) bool { return task.Status == api.Closed })
}

// Show passes a request on to the watchers of this moment.
func (h *Hub) Show(show api.Show) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.publish(func(c *changes) { c.show = &show })
	h.state.show = nil
}

// sumPresence publishes what all watchers have reported, if that has changed.
func (h *Hub) sumPresence() {
	onShow, decks, problems := []string{}, []api.Deck{}, []api.SettingProblem{}
	for w := range h.watchers {
		if w.presence.Ask != "" {
			onShow = append(onShow, w.presence.Ask)
		}
		decks = append(decks, w.presence.Decks...)
		problems = append(problems, w.presence.Problems...)
	}
	slices.Sort(onShow)
	onShow = slices.Compact(onShow)
	slices.SortFunc(decks, func(a, b api.Deck) int { return cmp.Compare(a.Serial, b.Serial) })
	if !slices.Equal(onShow, h.state.onShow) || !slices.Equal(decks, h.state.decks) {
		h.publish(func(c *changes) { c.onShow, c.decks = onShow, decks })
	}
	slices.SortFunc(problems, func(a, b api.SettingProblem) int { return cmp.Compare(a.Setting, b.Setting) })
	if !slices.Equal(problems, h.state.problems) {
		h.publish(func(c *changes) { c.problems = problems })
	}
}

// Current returns the open tasks and pending asks, each oldest first, with the projects and settings.
func (h *Hub) Current() api.Update {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.update(h.state)
}

func (h *Hub) update(c changes) api.Update {
	update := api.Update{
		Projects: c.projects, Settings: c.settings, OnShow: c.onShow, Decks: c.decks, Problems: c.problems, Show: c.show, Asks: []api.Ask{},
		Tasks: slices.AppendSeq([]api.Task{}, maps.Values(c.tasks)), Queue: append([]string{}, h.queue...),
		Repositories: slices.Collect(maps.Values(c.repositories)),
	}
	slices.SortFunc(update.Tasks, func(a, b api.Task) int { return cmp.Or(a.CreatedAt.Compare(b.CreatedAt), cmp.Compare(a.ID, b.ID)) })
	for _, id := range h.queue {
		if ask, changed := c.asks[id]; changed {
			update.Asks = append(update.Asks, ask)
		}
	}
	return update
}

// Watcher is one client's place in the stream.
type Watcher struct {
	hub      *Hub
	unsent   changes
	wake     chan struct{}
	presence api.Presence
}

// Watch returns a watcher whose first update is the whole state.
func (h *Hub) Watch() *Watcher {
	h.mu.Lock()
	defer h.mu.Unlock()
	w := &Watcher{hub: h, unsent: h.state, wake: make(chan struct{}, 1)}
	w.unsent.tasks, w.unsent.asks = maps.Clone(h.state.tasks), maps.Clone(h.state.asks)
	w.unsent.repositories = maps.Clone(h.state.repositories)
	w.wake <- struct{}{}
	h.watchers[w] = struct{}{}
	return w
}

// Next waits for a change.
func (w *Watcher) Next(ctx context.Context) (api.Update, error) {
	select {
	case <-ctx.Done():
		return api.Update{}, ctx.Err()
	case <-w.wake:
	}
	w.hub.mu.Lock()
	defer w.hub.mu.Unlock()
	update := w.hub.update(w.unsent)
	w.unsent = noChanges()
	return update, nil
}

// Report records what this watcher's client shows and drives.
func (w *Watcher) Report(presence api.Presence) {
	w.hub.mu.Lock()
	defer w.hub.mu.Unlock()
	w.presence = presence
	w.hub.sumPresence()
}

func (w *Watcher) Close() {
	w.hub.mu.Lock()
	defer w.hub.mu.Unlock()
	delete(w.hub.watchers, w)
	w.hub.sumPresence()
}
