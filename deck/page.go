package deck

import (
	"cmp"
	"fmt"
	"slices"

	"foredeck/app/api"
)

// taskPage gives the whole deck to one task, and to its ask if it has one.
func (l *layout) taskPage() {
	task, pages := l.world.tasks[l.view.task], pagesOf(l.model)
	ask, asking := l.focus()
	inWindow := action{verb: show, task: task.ID, ask: ask.ID}
	switch {
	case !asking:
		l.use(pages.task)
		status := l.taskFace(task)
		l.put(whoRole, key{face: status})
		detail := prose(cmp.Or(task.Detail, task.Label))
		l.onKeys(detail, inWindow)
		l.onStrip(face{title: task.Title, footer: status.footer}, detail)
	case ask.Kind == api.Questions && ask.Answerable && len(l.view.form.done) < len(ask.Questions):
		l.question(ask, inWindow)
	default:
		l.use(pages.ask)
		l.put(whoRole, l.who(ask))
		l.put(noteRole, key{face: noteFace(ask.Ask)})
		l.answers(ask.Ask, l.request(ask, requestText(ask.Ask), inWindow))
	}
	l.put(backRole, l.back(task, ask.Ask))
	l.put(showRole, button(plain, "Show", "in window", inWindow))
	l.put(stopRole, disabled("Stop"))
	if task.State == api.Working || task.State == api.Waiting {
		l.put(stopRole, button(plain, "Stop", "the turn", action{verb: interrupt, task: task.ID}))
	}
}

// back also says what waits behind the page, or what the page is about when no other key does.
func (l *layout) back(task api.Task, ask api.Ask) key {
	back := button(plain, "‹ Back", "", action{verb: goBack, part: len(l.view.form.done)})
	others := slices.DeleteFunc(slices.Clone(l.world.slots), func(id string) bool { return id == task.ID })
	switch other, count := l.world.mostUrgent(others); {
	case l.count(whoRole) == 0 && ask.Kind == api.Permission:
		back.footer = ask.Tool
	case l.count(whoRole) == 0:
		back.footer = task.Title
	case other.State == api.Waiting && task.State == api.Waiting:
		back.footer = fmt.Sprintf("◆ %d more", count)
	case other.State == api.Waiting:
		back.tone, back.footer = amber, fmt.Sprintf("◆ %d", count)
	}
	return back
}

func noteFace(ask api.Ask) face {
	if ask.Risk == api.Careful {
		return face{tone: red, title: "Careful: " + ask.RiskReason}
	}
	return face{title: ask.Headline, footer: ask.Subagent}
}

// question shows one part at a time. It takes a choice only with the text and all options whole.
func (l *layout) question(ask focus, inWindow action) {
	form, pages := l.view.form, pagesOf(l.model)
	part := len(form.done)
	question := ask.Questions[part]
	note := face{title: "Choose one"}
	l.use(pages.question)
	if question.Multi {
		note.title = "Choose any"
		l.use(pages.multi)
	}
	ask.Headline = note.title
	if len(ask.Questions) > 1 {
		note.footer = fmt.Sprintf("part %d/%d", part+1, len(ask.Questions))
		ask.Headline += ", " + note.footer
	}
	l.put(whoRole, l.who(ask))
	l.put(noteRole, key{face: note})
	l.put(denyRole, denyKey(ask.Ask))

	does := action{verb: pick, ask: ask.ID, request: question.Text, part: part}
	whole := l.request(ask, prose(question.Text), inWindow) && len(question.Options) > 0
	room := box{keyWidth, keyHeight, 13, 10}
	if question.Multi {
		room.height = footerTop - padding
	}
	var options []key
	for i, label := range question.Options {
		option := key{face{tone: primed}, does}
		option.does.number = i
		if question.Multi {
			option.footer = "○"
		}
		if slices.Contains(form.picked, i) {
			option.tone, option.footer = chosen, "✓ chosen"
		}
		bodies, fits := l.spread(prose(label), room, 1)
		option.body, whole = bodies[0], whole && fits
		options = append(options, option)
	}
	if !whole {
		l.put(optionRole, button(amber, "Answer…", "in window", inWindow))
		return
	}
	l.put(optionRole, pageOf(options, l.count(optionRole), form.page)...)

	finish := "Send"
	if part < len(ask.Questions)-1 {
		finish = "Next ›"
	}
	l.put(yesRole, disabled(finish))
	if does.verb = finishPart; len(form.picked) > 0 {
		l.put(yesRole, button(amber, finish, fmt.Sprintf("%d chosen", len(form.picked)), does))
	}
}

// pageOf returns the keys if they have room, or else one page of them and a key for the next.
func pageOf(keys []key, room, page int) []key {
	if len(keys) <= room {
		return keys
	}
	pages := slices.Collect(slices.Chunk(keys, room-1))
	page = wrapAround(page, len(pages))
	shown := make([]key, room-1, room)
	copy(shown, pages[page])
	return append(shown, moreKey(page, len(pages)))
}
