package glance

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"foredeck/app/api"
	"foredeck/native"
)

const (
	allowButton native.Button = "Allow"
	denyButton  native.Button = "Deny"
)

// notice is something that a notification could be about. Its ID lasts as long as its cause.
type notice struct {
	native.Notice
	setting string
	ask     string
	opens   api.Show
}

func (w *world) notices() (notices []notice) {
	const summaryWidth = 200
	heading := func(task api.Task, what string) string { return title(task, 30) + " · " + what }
	for _, id := range w.queue {
		ask := w.asks[id]
		n := notice{setting: api.NotifyPermission, ask: id, opens: open(ask)}
		n.Notice = native.Notice{ID: "ask " + id, Title: heading(w.tasks[ask.Task], ask.Headline), Body: oneLine(ask.Detail, summaryWidth)}
		switch {
		case ask.Kind == api.Questions || ask.Kind == api.Dialog:
			n.setting = api.NotifyQuestion
		case ask.Kind != api.Permission || !ask.Answerable:
		case ask.Risk == api.Normal && ask.Detail != "" && oneLine(ask.Detail, noticeWidth) == ask.Detail:
			n.Buttons = []native.Button{allowButton, denyButton}
		default:
			n.Buttons = []native.Button{denyButton}
		}
		notices = append(notices, n)
	}
	for _, task := range w.tasksIn(api.States...) {
		setting, what, when := api.NotifyFinished, "Finished", task.FinishedAt
		if failed(task) {
			setting, what, when = api.NotifyError, task.Label, task.Since
		}
		if !when.IsZero() {
			id := fmt.Sprint(setting, " ", task.ID, " ", when.UnixMilli())
			body := oneLine(cmp.Or(task.Detail, task.Project), summaryWidth)
			notices = append(notices, notice{Notice: native.Notice{ID: id, Title: heading(task, what), Body: body}, setting: setting, opens: api.Show{Task: task.ID}})
		}
	}
	return notices
}

// noticeBoard decides when notifications come and go.
type noticeBoard struct {
	// known is nil until the first look at the world, so that nothing old notifies.
	known  map[string]bool
	posted map[string]notice
	// movedAt is when one last came or went, and so moved another under the pointer.
	movedAt time.Time
}

// review returns what to post and what to withdraw. It asks whether the window is active only if that matters.
func (b *noticeBoard) review(w *world, active func() bool) (post []notice, withdraw []string) {
	if !w.online {
		// An ask's buttons would be dead. It is posted again if it still waits when the backend returns.
		for id, n := range b.posted {
			if n.ask != "" {
				withdraw = append(withdraw, id)
				delete(b.posted, id)
				delete(b.known, id)
			}
		}
		return nil, withdraw
	}
	current := map[string]bool{}
	for _, n := range w.notices() {
		current[n.ID] = true
		before, posted := b.posted[n.ID]
		if b.known != nil && !b.known[n.ID] && w.on(n.setting) {
			post = append(post, n)
		} else if posted && !slices.Equal(before.Buttons, n.Buttons) {
			withdraw = append(withdraw, n.ID) // it has been handed to the terminal
		}
	}
	if b.known = current; b.posted == nil {
		b.posted = map[string]notice{}
	}
	for id := range b.posted {
		if !current[id] {
			withdraw = append(withdraw, id)
		}
	}
	maps.DeleteFunc(b.posted, func(id string, _ notice) bool { return slices.Contains(withdraw, id) })
	if post != nil && active() {
		post = nil
	}
	for _, n := range post {
		b.posted[n.ID] = n
	}
	return post, withdraw
}

// responded says what a click does. One that comes too soon to be meant opens the request.
func (b *noticeBoard) responded(response native.Responded) action {
	n, posted := b.posted[response.ID]
	switch {
	case !posted && response.Button == native.Clicked:
		return raise{}
	case !posted:
		return nil
	case !slices.Contains(n.Buttons, response.Button) || response.At.Sub(b.movedAt) < native.Settling:
		return n.opens
	case response.Button == allowButton:
		return decide{ask: n.ask, decision: api.Allow}
	}
	return decide{ask: n.ask, decision: api.Deny}
}
