package glance

import (
	"cmp"
	"fmt"
	"slices"

	"foredeck/app/api"
	"foredeck/native"
)

const (
	// longestList keeps a menu on the screen. The rest of a list goes into a submenu.
	longestList = 12
	// mostAnswers bounds the submenus of a question, which multiply with each part.
	mostAnswers = 64
)

var separator = native.Item{}

// status is what the menu bar and the Dock show.
func (w *world) status() native.Status {
	status := native.Status{Count: len(w.tasksIn(api.Waiting)), Tooltip: "Foredeck"}
	switch {
	case !w.online:
		status.Menu = []native.Item{{Label: "The backend is not running"}}
	case len(w.queue) == 0:
		status.Menu = []native.Item{{Label: "Nothing needs you"}}
	default:
		status.Tooltip = fmt.Sprintf("Foredeck: %d waiting", status.Count)
		var asks []native.Item
		for _, id := range w.queue {
			asks = append(asks, w.askItem(w.asks[id]))
		}
		status.Menu = append([]native.Item{{Label: "Needs you"}}, shortList(asks)...)
	}
	if tasks := w.taskItems(); tasks != nil {
		status.Menu = append(append(status.Menu, separator), tasks...)
	}
	status.Menu = append(status.Menu, separator,
		native.Item{Label: "New Task…", Action: newTask, Shortcut: w.chord(api.ShortcutNewTask)},
		native.Item{Label: "Show Foredeck", Action: raise{}, Shortcut: w.chord(api.ShortcutShow)},
		native.Item{Label: "Quit (agents keep running)", Action: quit{}})
	return status
}

func shortList(items []native.Item) []native.Item {
	if len(items) <= longestList {
		return items
	}
	rest := items[longestList-1:]
	return append(slices.Clip(items[:longestList-1]), native.Item{Label: fmt.Sprintf("%d more", len(rest)), Items: rest})
}

// taskItems names the tasks that want a look, and folds the others away by state.
func (w *world) taskItems() []native.Item {
	item := func(task api.Task, mark native.Mark) native.Item {
		return native.Item{Label: title(task, menuWidth), Mark: mark, Action: api.Show{Task: task.ID}}
	}
	var done, broken, working, idle []native.Item
	for _, task := range w.tasksIn(api.States...) {
		switch {
		case task.State == api.Waiting:
		case task.State == api.Done:
			done = append(done, item(task, native.Tick))
		case failed(task):
			broken = append(broken, item(task, native.Cross))
		case task.State == api.Working || task.State == api.Starting:
			working = append(working, item(task, native.Dot))
		default:
			idle = append(idle, item(task, native.Ring))
		}
	}
	fold := func(items []native.Item, state string) []native.Item {
		if items == nil {
			return nil
		}
		return []native.Item{{Label: fmt.Sprintf("%d %s", len(items), state), Mark: items[0].Mark, Items: items}}
	}
	return slices.Concat(shortList(slices.Concat(done, broken)), fold(working, "working"), fold(idle, "at rest"))
}

func title(task api.Task, width int) string { return cmp.Or(oneLine(task.Title, width), "Untitled") }

func (w *world) askItem(ask api.Ask) native.Item {
	task := w.tasks[ask.Task]
	item := native.Item{Label: oneLine(title(task, menuWidth/2)+": "+cmp.Or(clip(ask.Detail, menuWidth), ask.Headline), menuWidth), Mark: native.Diamond}
	if !ask.Answerable {
		item.Action = open(ask)
		return item
	}
	item.Items = []native.Item{{Label: oneLine(ask.Headline+" in "+task.Project, menuWidth)}}
	deny := native.Item{Label: "Deny", Action: decide{ask: ask.ID, decision: api.Deny}}
	if ask.Kind == api.Questions {
		item.Items, deny.Label = append(item.Items, questionItems(ask, "")...), "Skip"
	} else {
		item.Items = append(item.Items, approvalItems(ask)...)
	}
	item.Items = append(item.Items, deny, separator, native.Item{Label: "Open in Foredeck", Action: open(ask)})
	return item
}

func captions(lines []string, literal bool) (items []native.Item) {
	for _, line := range lines {
		items = append(items, native.Item{Label: line, Literal: literal})
	}
	return items
}

// approvalItems shows a request, and approves it only if that is all of it.
func approvalItems(ask api.Ask) []native.Item {
	lines, whole := literalLines(ask.Detail)
	verb, always := "Allow", "Always Allow"
	if ask.Kind == api.Plan {
		lines, whole = proseLines(ask.Plan)
		verb, always = "Approve", "Approve With a Rule"
	}
	items := append(captions(lines, ask.Kind == api.Permission), separator)
	if !whole {
		return append(items, native.Item{Label: "Read All to " + verb + "…", Action: open(ask)})
	}

	// confirm puts an answer in a submenu, under what the person must know first.
	confirm := func(label string, warning []native.Item, decision api.Decision) native.Item {
		yes := native.Item{Label: "Yes, " + label, Action: decide{ask: ask.ID, decision: decision}}
		return native.Item{Label: label, Items: slices.Concat(warning, []native.Item{separator, yes})}
	}
	var warning []native.Item
	if ask.Risk == api.Careful {
		reason, _ := proseLines("Careful: " + ask.RiskReason)
		warning = captions(reason, false)
		items = append(items, confirm(verb+" (careful)", warning, api.Allow))
	} else {
		items = append(items, native.Item{Label: verb, Action: decide{ask: ask.ID, decision: api.Allow}})
	}
	if rule, whole := literalLines(ask.AlwaysRule); whole {
		items = append(items, confirm(always, slices.Concat(warning, captions(rule, true)), api.Always))
	}
	return items
}

// questionItems offers the part that follows the picks so far. Each option leads to the next part.
func questionItems(ask api.Ask, picks string) []native.Item {
	inWindow := native.Item{Label: "Answer in Foredeck…", Action: open(ask)}
	if len(ask.Questions) == 0 {
		return []native.Item{inWindow}
	}
	question := ask.Questions[len(picks)]
	lines, _ := proseLines(question.Text)
	items := append(captions(lines, false), separator)
	if !fitsMenu(ask.Questions) {
		return append(items, inWindow)
	}
	for i, option := range question.Options {
		item, picked := native.Item{Label: option}, picks+string(rune(i))
		if len(picked) < len(ask.Questions) {
			item.Items = questionItems(ask, picked)
		} else {
			item.Action = decide{ask.ID, api.Respond, picked}
		}
		items = append(items, item)
	}
	if inWindow.Label = "Other…"; question.Multi {
		inWindow.Label = "Several, or Other…"
	}
	return append(items, inWindow)
}

func fitsMenu(questions []api.Question) bool {
	answers := 1
	for _, question := range questions {
		_, whole := proseLines(question.Text)
		cut := slices.ContainsFunc(question.Options, func(option string) bool { return option == "" || oneLine(option, menuWidth) != option })
		if answers *= len(question.Options); !whole || cut || answers == 0 || answers > mostAnswers {
			return false
		}
	}
	return true
}
