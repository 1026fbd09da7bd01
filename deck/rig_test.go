package deck

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"foredeck/app/api"
	"foredeck/deck/hid"
	"foredeck/deck/typeset"
)

var (
	noon = time.Date(2026, 5, 4, 12, 0, 0, 0, time.UTC)
	// setter is shared, so the tests that use it do not run in parallel.
	setter = typeset.New()
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// fataler is a *testing.T or a *rapid.T.
type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

// rig is a panel with a clock that the test moves, and a list of what it has ordered.
type rig struct {
	*panel
	t      fataler
	now    time.Time
	orders []order
}

func newRig(t fataler, id string, tasks []api.Task, asks ...api.Ask) *rig {
	model, _ := hid.ByID(id)
	w := &world{}
	w.start(api.Update{Tasks: tasks, Settings: map[string]string{api.DeckBrightness: "70", api.DeckDimAfter: "10"}})
	r := &rig{panel: newPanel(painter{model, setter, 1}, w, noon), t: t, now: noon}
	r.pending(asks...)
	r.wait(settleTime)
	return r
}

// pending replaces the queue, and draws.
func (r *rig) pending(asks ...api.Ask) { r.update(asksUpdate(asks...)) }

func asksUpdate(asks ...api.Ask) api.Update {
	update := api.Update{Asks: asks}
	for _, ask := range asks {
		update.Queue = append(update.Queue, ask.ID)
	}
	return update
}

func (r *rig) update(update api.Update) change {
	r.world.apply(update)
	return r.wait(0)
}

func (r *rig) onShow(ids ...string) {
	update := asksUpdate(r.world.asks...)
	update.OnShow = append([]string{}, ids...)
	r.update(update)
	r.wait(settleTime)
}

func (r *rig) wait(d time.Duration) change {
	r.now = r.now.Add(d)
	changed, held := r.next(r.now)
	r.note(held)
	r.drawn(r.now)
	return changed
}

func (r *rig) note(o *order) {
	if o != nil {
		r.orders = append(r.orders, *o)
	}
}

func (r *rig) send(event hid.Event) {
	r.note(r.input(event, r.now))
	r.wait(0)
}

func (r *rig) down(key int) { r.send(hid.Event{Kind: hid.KeyDown, Index: key}) }
func (r *rig) up(key int)   { r.send(hid.Event{Kind: hid.KeyUp, Index: key}) }

// holdFor presses a key, lets go, and waits for the keys to settle.
func (r *rig) holdFor(key int, d time.Duration) {
	r.down(key)
	r.wait(d)
	r.up(key)
	r.wait(settleTime)
}

// index finds the first key whose words start so.
func (r *rig) index(words string) int {
	return slices.IndexFunc(r.frame.keys, func(k key) bool { return strings.HasPrefix(k.words(), words) })
}

func (r *rig) find(words string) int {
	r.t.Helper()
	if r.index(words) < 0 {
		r.t.Fatalf("%s has no key %q: %q", r.model.ID, words, r.labels())
	}
	return r.index(words)
}

func (r *rig) tap(words ...string) {
	r.t.Helper()
	for _, each := range words {
		r.holdFor(r.find(each), 0)
	}
}

// open goes to a task's page, wherever its key is.
func (r *rig) open(task string) {
	r.act(action{verb: openTask, task: task})
	r.wait(0)
	r.wait(settleTime)
}

func (r *rig) labels() (labels []string) {
	for _, key := range r.frame.keys {
		labels = append(labels, key.words())
	}
	return labels
}

// ordered checks the orders since the last check.
func (r *rig) ordered(want ...string) {
	r.t.Helper()
	var got []string
	for _, o := range r.orders {
		words := []string{map[verb]string{show: "show", interrupt: "interrupt"}[o.verb], string(o.decision), o.task, o.ask}
		if o.answers != nil {
			words = append(words, fmt.Sprint(o.answers))
		}
		got = append(got, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	if r.orders = nil; !slices.Equal(got, want) {
		r.t.Fatalf("%s ordered %q, want %q; it shows %q", r.model.ID, got, want, r.labels())
	}
}

func eachDisplay(t *testing.T, test func(t *testing.T, id string)) {
	for _, model := range hid.Models {
		if model.HasDisplay() {
			t.Run(model.ID, func(t *testing.T) { test(t, model.ID) })
		}
	}
}

func team() []api.Task {
	return []api.Task{
		{ID: "login", Title: "Fix login redirect", State: api.Waiting, Urgency: 3, Since: noon.Add(-41 * time.Second), Progress: api.Progress{Done: 3, Total: 7}},
		{ID: "limit", Title: "Rate limiter", State: api.Working, Detail: "Writing the token bucket", Progress: api.Progress{Done: 5, Total: 8}},
		{ID: "router", Title: "Upgrade router", State: api.Done, Urgency: 1},
		{ID: "cart", Title: "Cart persistence", State: api.Waiting, Urgency: 3, Since: noon.Add(-12 * time.Second)},
		{ID: "flaky", Title: "Flaky checkout test", State: api.Working},
		{ID: "image", Title: "Image pipeline", State: api.Failed, Urgency: 2},
		{ID: "dev", Title: "dev server", State: api.Idle, Agent: api.Shell},
	}
}

func crowd(count int) (tasks []api.Task) {
	for i := range count {
		tasks = append(tasks, api.Task{ID: fmt.Sprint("t", i), Title: fmt.Sprintf("Task %02d", i), State: api.Working})
	}
	return tasks
}

func command(id, text string) api.Ask {
	return api.Ask{ID: id, Task: "login", Kind: api.Permission, Headline: "Wants to run a command", Tool: "Bash", Detail: text, Risk: api.Normal, Answerable: true}
}

func careful(id, text string) api.Ask {
	ask := command(id, text)
	ask.Risk, ask.RiskReason = api.Careful, "rewrites history"
	return ask
}

func withRule(ask api.Ask, rule string) api.Ask {
	ask.AlwaysRule = rule
	return ask
}

func questions(parts ...api.Question) api.Ask {
	return api.Ask{ID: "q", Task: "cart", Kind: api.Questions, Headline: "Has a question", Detail: parts[0].Text, Questions: parts, Answerable: true}
}

func plan(text string) api.Ask {
	return api.Ask{ID: "p", Task: "login", Kind: api.Plan, Headline: "Has a plan to approve", Plan: text, Answerable: true}
}

var (
	database = api.Question{Text: "Which database should hold the cart?", Options: []string{"PostgreSQL (Recommended)", "SQLite", "Redis"}}
	checks   = api.Question{Text: "Which checks should run?", Options: []string{"Lint", "Unit tests", "Types", "Browser"}, Multi: true}
	dialog   = api.Ask{ID: "d", Task: "login", Kind: api.Dialog, Headline: "Waits in a dialog", Detail: "Do you trust the files in this folder?"}
	endless  = strings.Repeat("curl -fsS https://example.com/api/v2/orders?page=1 | jq .total && ", 40)
	longPlan = "# Keep returnTo\n" + strings.Repeat("Store the address before the cookie is rotated, then redirect to it. ", 40)
)
