package tui

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"foredeck/app/api"
	"foredeck/app/launch"
)

const retryEvery = time.Second

// KeepWatching opens a watch stream for follow, and another each time that follow returns,
// until ctx ends. It outlasts any absence of the backend, and never starts one.
func KeepWatching(ctx context.Context, client *api.Client, follow func(*api.Watch)) {
	for ctx.Err() == nil {
		watch, err := client.Watch(ctx)
		if err != nil {
			pause(ctx, retryEvery)
			continue
		}
		follow(watch)
		watch.Close()
		_ = launch.AwaitReturn(ctx, client) // a longer absence gets the slower retries above
	}
}

func pause(ctx context.Context, length time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(length):
	}
}

// Pane names the terminal of a task's current conversation.
func Pane(task api.Task) string {
	for _, conversation := range task.Conversations {
		if conversation.Current {
			return conversation.Pane
		}
	}
	return ""
}

type (
	updated struct {
		watch *api.Watch
		api.Update
	}
	disconnected struct{}
)

func (m *model) follow() tea.Msg {
	KeepWatching(m.ctx, m.client, func(watch *api.Watch) {
		for {
			update, err := watch.Next(m.ctx)
			if err != nil {
				m.send(disconnected{})
				return
			}
			m.send(updated{watch, update})
		}
	})
	return nil
}

func (m *model) takeUpdate(msg updated) {
	starting, place := m.board.asks == nil, m.board.index(m.selected.ID)
	if msg.watch != m.watch { // a stream opens with the whole state
		m.watch, m.board, m.lookingAt, m.notice = msg.watch, board{asks: map[string]api.Ask{}}, "", ""
	}
	m.begun = true
	m.board.apply(msg.Update)
	tasks := m.board.tasks
	switch now := m.board.index(m.selected.ID); {
	case now >= 0:
		m.selected = tasks[now]
	case place >= 0 && len(tasks) > 0:
		m.choose(tasks[min(place, len(tasks)-1)])
		m.deafen()
	case starting && len(tasks) > 0:
		m.choose(m.board.byNeed("")[0])
	default:
		m.chooseProject(max(m.board.projectIndex(m.selected.ProjectID), 0))
	}
	for id := range m.drafts {
		if !m.board.pending(id) {
			delete(m.drafts, id)
		}
	}
	if m.pane != nil && m.pane.problem != "" {
		m.pane.stale = true // whatever was wrong may have changed
	}
}

// announce tells the backend which task is in view.
func (m *model) announce() {
	if m.watch != nil && m.lookingAt != m.selected.ID {
		m.lookingAt = m.selected.ID
		ctx, cancel := context.WithTimeout(m.ctx, retryEvery)
		defer cancel()
		_ = m.watch.Look(ctx, api.Presence{Task: m.lookingAt}) // a failure ends the stream, and the next is told anew
	}
}
