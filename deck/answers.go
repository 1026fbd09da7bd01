package deck

import (
	"cmp"
	"fmt"
	"slices"

	"foredeck/app/api"
	"foredeck/deck/typeset"
)

// who names the task that asks. With several asks, it moves to the next.
func (l *layout) who(ask focus) key {
	who := key{face: face{title: l.world.tasks[ask.Task].Title, footer: string(ask.Kind)}}
	if ask.Kind == api.Permission {
		who.footer = ask.Tool
	}
	if ask.Risk == api.Careful && l.count(noteRole) == 0 {
		who.tone = red
	}
	if ask.of > 1 {
		who.footer = fmt.Sprintf("%d/%d %s", ask.place, ask.of, who.footer)
		who.does = action{verb: stepAsk, number: 1}
	}
	return who
}

// request shows an ask's text on the page's keys and strip, and reports whether either has it whole.
func (l *layout) request(ask focus, what text, does action) bool {
	heading := face{tone: paper, title: l.world.tasks[ask.Task].Title + " · " + ask.Headline}
	if ask.Risk == api.Careful {
		heading.tone, heading.title = red, heading.title+" · Careful: "+ask.RiskReason
	}
	if ask.of > 1 {
		heading.footer = fmt.Sprintf("%d of %d", ask.place, ask.of)
	}
	onKeys, onStrip := l.onKeys(what, does), l.onStrip(heading, what)
	return onKeys || onStrip
}

func requestText(ask api.Ask) text {
	if ask.Kind == api.Permission {
		return text{ask.Detail, typeset.Mono}
	}
	return prose(cmp.Or(ask.Plan, ask.Detail, ask.Headline))
}

func decide(ask api.Ask, decision api.Decision) action {
	return action{verb: answer, ask: ask.ID, decision: decision, request: requestText(ask).words}
}

func allow(ask api.Ask) action {
	does := decide(ask, api.Allow)
	does.long = ask.Risk == api.Careful
	return does
}

func denyKey(ask api.Ask) key { return button(red, "Deny", "", decide(ask, api.Deny)) }

// answers fills Deny, Always and Allow. Only a request that is shown whole can be approved.
func (l *layout) answers(ask api.Ask, whole bool) {
	inWindow := action{verb: show, task: ask.Task, ask: ask.ID}
	l.put(alwaysRole, disabled("Always"))
	if !ask.Answerable {
		l.put(denyRole, disabled("Deny"))
		l.put(yesRole, button(amber, "Answer…", "in terminal", action{verb: show, task: ask.Task}))
		return
	}
	l.put(denyRole, denyKey(ask))

	yes, title, held := allow(ask), "Allow", "Hold to allow"
	if ask.Kind == api.Plan {
		title, held = "Approve", "Hold to approve"
		// Few plans fit on keys, so one counts as shown while a screen shows it.
		if !whole && slices.Contains(l.world.onShow, ask.ID) {
			whole, yes.long = true, true
		}
	}
	switch {
	case !whole || ask.Kind == api.Questions:
		l.put(yesRole, button(amber, "Read all", "in window", inWindow))
		return
	case yes.long:
		l.put(yesRole, button(primed, held, "", yes))
	default:
		l.put(yesRole, button(amber, title, "", yes))
	}

	if ask.AlwaysRule == "" {
		return
	}
	// The rule grants more than the request, so it must be shown whole too.
	rule, fits := l.inset(text{ask.AlwaysRule, requestText(ask).font})
	if !fits {
		l.put(alwaysRole, button(plain, "Always…", "in window", inWindow))
		return
	}
	always := decide(ask, api.Always)
	always.long, always.request = true, always.request+ask.AlwaysRule
	l.put(alwaysRole, key{face{title: "Always", body: rule, footer: "hold"}, always})
}

// pedal has no display: left denies and right allows the one ask that a screen shows, and the
// middle shows the next. While no screen shows one, or two screens differ, each shows the oldest.
func (l *layout) pedal() {
	asks := l.world.queue("")
	if len(asks) == 0 {
		return
	}
	showing := func(ask api.Ask) action { return action{verb: show, task: ask.Task, ask: ask.ID} }
	deny, next, yes := showing(asks[0]), showing(asks[0]), showing(asks[0])
	if len(l.world.onShow) == 1 {
		if at := indexOf(asks, l.world.onShow[0]); at >= 0 {
			deny, next, yes = decide(asks[at], api.Deny), showing(asks[(at+1)%len(asks)]), allow(asks[at])
			if asks[at].Kind == api.Questions {
				yes = showing(asks[at])
			}
		}
	}
	l.frame.keys = []key{{does: deny}, {does: next}, {does: yes}}
}
