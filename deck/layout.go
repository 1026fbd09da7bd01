package deck

import (
	"strings"
	"time"

	"foredeck/app/api"
	"foredeck/deck/hid"
	"foredeck/deck/typeset"
)

// A role is what a key is for on a page.
const (
	taskRole    = 't'
	whoRole     = 'w' // whose ask it is; moves to the next
	textRole    = 'r' // the request
	compactRole = 'c' // who and the request on one key
	noteRole    = 'n' // the risk, or what is wanted
	backRole    = 'b'
	showRole    = 's'
	stopRole    = 'x'
	denyRole    = 'd'
	alwaysRole  = 'a'
	yesRole     = 'y' // allow, approve or send
	optionRole  = 'o'
)

// pages gives the role of every key, row by row. A strip shows the request too.
type pages struct{ overview, task, ask, question, multi string }

func pagesOf(model hid.Model) pages {
	switch model.Keys() {
	case 6:
		return pages{
			overview: "ttt cdy",
			task:     "bws rrx",
			ask:      "brr rdy",
			question: "brr ooo",
			multi:    "bry ooo",
		}
	case 8:
		return pages{
			overview: "tttt wday",
			task:     "bwxs ....",
			ask:      "bwxs nday",
			question: "bw.s oooo",
			multi:    "bwys oooo",
		}
	case 15:
		return pages{
			overview: "ttttt ttttt wrday",
			task:     "bw.xs rrrrr .....",
			ask:      "bwnxs rrrrr rrday",
			question: "bwnxs rrrrr oooo.",
			multi:    "bwnxs rrrrr ooooy",
		}
	case 32:
		return pages{
			overview: "tttttttt tttttttt tttttttt wrrrrday",
			task:     "bw....xs rrrrrrrr ........ ........",
			ask:      "bwn...xs rrrrrrrr rrrrrrrr rrrrrday",
			question: "bwn...xs rrrrrrrr oooooooo .....d..",
			multi:    "bwn...xs rrrrrrrr oooooooo .....d.y",
		}
	}
	return pages{
		overview: "ttttttttt ttttttttt ttttttttt wrrrrrday",
		task:     "bw.....xs rrrrrrrrr ......... .........",
		ask:      "bwn....xs rrrrrrrrr rrrrrrrrr rrrrrrday",
		question: "bwn....xs rrrrrrrrr ooooooooo ......d..",
		multi:    "bwn....xs rrrrrrrrr ooooooooo ......d.y",
	}
}

// layout works out one frame. It changes nothing but the frame.
type layout struct {
	model hid.Model
	set   *typeset.Setter
	world *world
	view  view
	now   time.Time

	roles string
	frame frame
}

func compose(model hid.Model, set *typeset.Setter, w *world, v view, now time.Time) frame {
	l := &layout{model: model, set: set, world: w, view: v, now: now, frame: frame{keys: make([]key, model.Buttons()), taskPage: v.taskPage}}
	for i := model.Keys(); i < model.Buttons(); i++ {
		l.frame.keys[i].tone = unlit
	}
	switch {
	case !model.HasDisplay():
		l.pedal()
	case v.task == "":
		l.overview()
	default:
		l.taskPage()
	}
	return l.frame
}

func (l *layout) use(page string) { l.roles = strings.ReplaceAll(page, " ", "") }

func (l *layout) count(role rune) int { return strings.Count(l.roles, string(role)) }

// put fills the keys of a role in order, as far as the page has any.
func (l *layout) put(role rune, keys ...key) {
	for i, has := range l.roles {
		if has == role && len(keys) > 0 {
			l.frame.keys[i], keys = keys[0], keys[1:]
		}
	}
}

// focus is the ask on the answer keys, with its place among those that the page moves through.
type focus struct {
	api.Ask
	place, of int
}

func (l *layout) focus() (focus, bool) {
	asks := l.world.queue(l.view.task)
	if at := indexOf(asks, l.view.ask); at >= 0 {
		return focus{asks[at], at + 1, len(asks)}, true
	}
	return focus{}, false
}
