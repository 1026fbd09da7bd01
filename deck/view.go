package deck

import (
	"slices"

	"foredeck/app/api"
)

// view is where a person has gone on one deck.
type view struct {
	task     string // whose page is open; empty for the overview
	ask      string // the ask on the answer keys
	taskPage int    // counts empty pages too, so that it holds while others empty and fill
	turns    int    // how far the next layout is to move from taskPage
	form     form
}

// form is a question that is being answered.
type form struct {
	done   [][]string // the answers to the parts before this one
	picked []int      // the options of this part
	page   int
}

// follow moves on from what has closed or been settled.
func (v view) follow(w *world) view {
	if _, open := w.tasks[v.task]; !open {
		v.task = ""
	}
	asks := w.queue(v.task)
	if indexOf(asks, v.ask) >= 0 {
		return v
	}
	if v.ask != "" && len(asks) == 0 { // the page's work is done
		v.task, asks = "", w.queue("")
	}
	v.ask, v.form = "", form{}
	if len(asks) > 0 {
		v.ask = asks[0].ID
	}
	return v
}

func (v view) overview() view { return view{taskPage: v.taskPage} }

// order is something for the backend to do.
type order struct {
	action
	answers [][]string
	pressed action // the meaning of the key that gave it
}

// act carries out an action. What reaches beyond the deck comes back as an order.
func (v view) act(w *world, does action) (view, *order) {
	asks := w.queue(v.task)
	at := indexOf(asks, v.ask)
	switch does.verb {
	case nothing:
	case openTask:
		v.task, v.ask, v.form = does.task, does.ask, form{}
	case goBack:
		if len(v.form.done) == 0 {
			return v.overview(), nil
		}
		v.form = form{done: v.form.done[:len(v.form.done)-1]}
	case turnPage:
		if v.task == "" {
			v.turns += does.number
		} else {
			v.form.page += does.number
		}
	case stepAsk:
		if len(asks) > 1 {
			v.ask, v.form = asks[wrapAround(at+does.number, len(asks))].ID, form{}
		}
	case pick, finishPart:
		if at >= 0 && does.ask == v.ask && does.part == len(v.form.done) {
			return v.fill(asks[at], does)
		}
	default:
		return v, &order{action: does, pressed: does}
	}
	return v, nil
}

func (v view) fill(ask api.Ask, does action) (view, *order) {
	question, picked := ask.Questions[does.part], slices.Clone(v.form.picked)
	switch at := slices.Index(picked, does.number); {
	case !question.Multi:
		picked = []int{does.number}
	case does.verb == pick && at >= 0:
		v.form.picked = slices.Delete(picked, at, at+1)
		return v, nil
	case does.verb == pick:
		v.form.picked = slices.Concat(picked, []int{does.number})
		return v, nil
	}
	var labels []string
	for _, option := range slices.Sorted(slices.Values(picked)) {
		labels = append(labels, question.Options[option])
	}
	answers := append(slices.Clone(v.form.done), labels)
	if len(answers) == len(ask.Questions) {
		return v, &order{action{verb: answer, ask: ask.ID, decision: api.Respond}, answers, does}
	}
	v.form = form{done: answers}
	return v, nil
}

func wrapAround(index, count int) int { return (index%count + count) % count }
