package deck

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"foredeck/app/api"
)

// overview shows every task, above the keys of one ask.
func (l *layout) overview() {
	l.use(pagesOf(l.model).overview)
	l.tasks()
	ask, found := l.focus()
	if !found {
		l.quiet()
		return
	}
	open := action{verb: openTask, task: ask.Task, ask: ask.ID}
	who := l.who(ask)
	if ask.of == 1 {
		who.does = open
	}
	l.put(whoRole, who)
	whole := l.request(ask, requestText(ask.Ask), open)
	if l.count(compactRole) > 0 {
		who.body, whole = l.inset(requestText(ask.Ask))
		l.put(compactRole, who)
	}
	l.answers(ask.Ask, whole)
	switch {
	case ask.Kind == api.Questions:
		l.put(yesRole, button(amber, "Answer…", "", open))
	case !whole && l.wholeOnItsPage(ask.Ask):
		l.put(yesRole, button(amber, "Review…", "", open))
	}
}

func (l *layout) wholeOnItsPage(ask api.Ask) bool {
	page := &layout{model: l.model, set: l.set, world: l.world, frame: frame{keys: make([]key, l.model.Keys())}}
	page.use(pagesOf(l.model).ask)
	return page.request(focus{Ask: ask}, requestText(ask), action{})
}

// quiet fills the ask's keys while there is none to answer.
func (l *layout) quiet() {
	counts := map[api.State]int{}
	for _, task := range l.world.tasks {
		counts[task.Look()]++
	}
	var parts []string
	for _, state := range api.States {
		if counts[state] > 0 {
			parts = append(parts, fmt.Sprintf("%s\u00a0%d\u00a0%s", lookOf(state).mark, counts[state], state))
		}
	}
	title := "Nothing needs you"
	switch {
	case len(l.world.tasks) == 0:
		title = "No tasks yet"
	case counts[api.Waiting] > 0:
		title = "Answer in the terminal"
	}
	note := key{face: face{tone: faded, title: title}}
	l.put(whoRole, note)
	l.put(compactRole, note)
	l.put(denyRole, disabled("Deny"))
	l.put(alwaysRole, disabled("Always"))
	l.put(yesRole, disabled("Allow"))
	l.onStrip(face{title: title}, prose(strings.Join(parts, "\u00a0\u00a0 ")))
}

// tasks gives each task its key. With too many, the touch keys or else the last key turn the page.
func (l *layout) tasks() {
	slots, perPage := l.world.slots, l.count(taskRole)
	if len(slots) > perPage && l.model.TouchKeys == 0 {
		perPage--
	}
	var pages [][]string // those with a task, and their numbers among all
	var numbers []int
	for number, ids := range slices.Collect(slices.Chunk(slots, perPage)) {
		if slices.Max(ids) != "" {
			pages, numbers = append(pages, ids), append(numbers, number)
		}
	}
	if len(pages) == 0 {
		return
	}
	open, _ := slices.BinarySearch(numbers, l.view.taskPage)
	at := wrapAround(open+l.view.turns, len(pages))
	l.frame.taskPage = numbers[at]
	keys := make([]key, perPage)
	for i, id := range pages[at] {
		if id != "" {
			keys[i] = key{l.taskFace(l.world.tasks[id]), action{verb: openTask, task: id}}
		}
	}
	if len(pages) > 1 {
		more := moreKey(at, len(pages))
		light := pageLit
		if task, count := l.world.mostUrgent(slices.Concat(slices.Concat(pages[:at]...), slices.Concat(pages[at+1:]...))); count > 0 {
			look := lookOf(task.Look())
			more.tone, more.footer = look.tone, fmt.Sprintf("%s %d · %s", look.mark, count, more.footer)
			if look.tone == amber {
				light = amber
			}
		}
		keys = append(keys, more)
		for i := range l.model.TouchKeys {
			l.frame.keys[l.model.Keys()+i] = button(light, []string{"Previous tasks", "Next tasks"}[i], "", action{verb: turnPage, number: 2*i - 1})
		}
	}
	l.put(taskRole, keys...)
}

func moreKey(page, pages int) key {
	return button(plain, "More ›", fmt.Sprintf("%d/%d", page+1, pages), action{verb: turnPage, number: 1})
}

type look struct {
	tone tone
	mark string
}

func lookOf(state api.State) look {
	switch state {
	case api.Waiting:
		return look{amber, "◆"}
	case api.Working, api.Starting:
		return look{blue, "●"}
	case api.Done:
		return look{green, "✓"}
	case api.Failed:
		return look{red, "✗"}
	case api.Ended:
		return look{plain, "–"}
	case api.Unknown:
		return look{plain, "?"}
	}
	return look{plain, "○"}
}

func (l *layout) taskFace(task api.Task) face {
	look, status := lookOf(task.Look()), string(task.State)
	f := face{tone: look.tone, title: task.Title}
	if steps := task.Progress; steps.Total > 0 && (task.State == api.Working || task.State == api.Waiting) {
		f.progress, status = float64(steps.Done)/float64(steps.Total), fmt.Sprintf("%d/%d", steps.Done, steps.Total)
	}
	switch {
	case task.State == api.Waiting:
		status = clock(l.now.Sub(task.Since))
	case task.State == api.Idle && task.Agent == api.Shell:
		status = api.Shell
	}
	f.footer = look.mark + " " + status
	return f
}

func clock(waited time.Duration) string {
	seconds := max(0, int(waited.Seconds()))
	if waited >= time.Hour {
		return fmt.Sprintf("%d h", seconds/3600)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
