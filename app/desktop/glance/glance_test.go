package glance

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"foredeck/app/api"
	"foredeck/native"
)

var start = time.Unix(1000, 0)

func permission(id, command string) api.Ask {
	return api.Ask{ID: id, Task: "t", Kind: api.Permission, Headline: "Wants to run a command", Detail: command, Risk: api.Normal, Answerable: true}
}

func careful(ask api.Ask) api.Ask {
	ask.Risk, ask.RiskReason = api.Careful, "deletes files"
	return ask
}

func question(id string, parts ...api.Question) api.Ask {
	return api.Ask{ID: id, Task: "t", Kind: api.Questions, Headline: "Has a question", Detail: parts[0].Text, Questions: parts, Answerable: true}
}

func asking(asks ...api.Ask) api.Update {
	update := api.Update{Asks: asks, Tasks: []api.Task{{ID: "t", Title: "Fix login", Project: "api", State: api.Waiting}}}
	for _, ask := range asks {
		update.Queue = append(update.Queue, ask.ID)
	}
	return update
}

func worldOf(update api.Update) *world {
	w := &world{settings: map[string]string{api.NotifyPermission: "true", api.NotifyQuestion: "true", api.NotifyError: "true", api.NotifyFinished: "true"}}
	w.apply(update, start)
	return w
}

func outline(items []native.Item, indent string) (text string) {
	for _, item := range items {
		text += indent + item.Label
		if answer, ok := item.Action.(decide); ok {
			text += fmt.Sprintf(" => %s %s", answer.decision, answer.ask)
		}
		if item.Label == "" {
			text += "--"
		}
		text += "\n" + outline(item.Items, indent+"  ")
	}
	return text
}

func approves(ask api.Ask) bool {
	return strings.Contains(outline(worldOf(asking(ask)).status().Menu, ""), "=> allow")
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n%v\nwant:\n%v", what, got, want)
	}
}

func TestTheMenu(t *testing.T) {
	test := permission("a", "npm test")
	test.AlwaysRule = "Bash(npm test *)"
	update := asking(test, careful(permission("b", "cd x\nrm y")), api.Ask{ID: "c", Task: "t", Kind: api.Dialog, Headline: "Asks for trust"})
	for id, state := range map[string]api.State{"Router": api.Done, "Images": api.Failed, "Limiter": api.Working, "Server": api.Idle} {
		update.Tasks = append(update.Tasks, api.Task{ID: id, Title: id, State: state})
	}
	w := worldOf(update)
	expect(t, "agents that need you", w.status().Count, 1)
	expect(t, "menu", outline(w.status().Menu, ""), `Needs you
Fix login: npm test
  Wants to run a command in api
  npm test
  --
  Allow => allow a
  Always Allow
    Bash(npm test *)
    --
    Yes, Always Allow => always a
  Deny => deny a
  --
  Open in Foredeck
Fix login: cd x rm y
  Wants to run a command in api
  cd x↵
  rm y
  --
  Allow (careful)
    Careful: deletes files
    --
    Yes, Allow (careful) => allow b
  Deny => deny b
  --
  Open in Foredeck
Fix login: Asks for trust
--
Router
Images
1 working
  Limiter
1 at rest
  Server
--
New Task…
Show Foredeck
Quit (agents keep running)
`)
	w.disconnect()
	expect(t, "without a backend", outline(w.status().Menu, ""), "The backend is not running\n--\nNew Task…\nShow Foredeck\nQuit (agents keep running)\n")
	expect(t, "count without a backend", w.status().Count, 0)
}

func TestTheMenuApprovesOnlyWhatItShowsWhole(t *testing.T) {
	expect(t, "the longest command", approves(permission("a", strings.Repeat("x", menuWidth*menuLines))), true)
	for _, command := range []string{"", strings.Repeat("x", menuWidth*menuLines+1), strings.Repeat("x\n", 11), strings.Repeat("y", 5<<20), "a" + strings.Repeat("\u0301", 9000) + "; rm x"} {
		expect(t, oneLine(command, 20), approves(permission("a", command)), false)
	}
	plan := api.Ask{ID: "p", Task: "t", Kind: api.Plan, Detail: "Title", Plan: "# Title\n\nOne step.", Answerable: true}
	expect(t, "a short plan", approves(plan), true)
	plan.Plan += strings.Repeat("\nAnother.", 20)
	expect(t, "a long plan", approves(plan), false)
}

func TestLiteralLinesDropNothing(t *testing.T) {
	for seed := range 300 {
		text := rapid.StringOfN(rapid.RuneFrom([]rune("ab_&  \n\t界é")), 1, 300, -1).Example(seed)
		if lines, whole := literalLines(text); whole {
			expect(t, "the lines, joined", strings.NewReplacer("↵", "\n", "⇥", "\t", "␣", " ").Replace(strings.Join(lines, "")), text)
		}
	}
}

func TestAQuestionLeadsFromPartToPart(t *testing.T) {
	ask := question("q", api.Question{Text: "Database?", Options: []string{"SQLite", "Postgres"}}, api.Question{Text: "Extras?", Options: []string{"Auth", "Logs"}, Multi: true})
	items := questionItems(ask, "")
	expect(t, "second part", outline(items[3].Items, ""), "Extras?\n--\nAuth => respond q\nLogs => respond q\nSeveral, or Other…\n")
	expect(t, "answer", fmt.Sprint(items[3].Items[2].Action.(decide).answer(ask).Answers), "[[Postgres] [Auth]]")

	ask.Questions = slices.Repeat(ask.Questions, 4)
	expect(t, "too many parts", outline(questionItems(ask, ""), ""), "Database?\n--\nAnswer in Foredeck…\n")
}

func TestManyAsksKeepTheMenuShort(t *testing.T) {
	var asks []api.Ask
	for i := range 50 {
		asks = append(asks, permission(fmt.Sprint(i), "ls"))
	}
	menu := worldOf(asking(asks...)).status().Menu
	expect(t, "the last line of asks", menu[longestList].Label, "39 more")
	expect(t, "answers", strings.Count(outline(menu, ""), "=> allow"), 50)
}

func TestShortcutsActOnlyOnWhatIsOnShow(t *testing.T) {
	dialog := api.Ask{ID: "d", Task: "t", Kind: api.Dialog}
	update := asking(dialog, permission("a", "ls"), permission("b", "ls"), careful(permission("c", "rm x")), question("q", api.Question{Text: "?"}))
	show := func(id string) action { return api.Show{Task: "t", Ask: id} }
	allow := func(id string) action { return decide{ask: id, decision: api.Allow} }
	deny := func(id string) action { return decide{ask: id, decision: api.Deny} }
	for onShow, want := range map[string][2]action{
		"": {show("a"), show("a")}, "a b": {show("a"), show("a")}, "gone": {show("a"), show("a")},
		"b": {allow("b"), deny("b")}, "c": {show("c"), deny("c")}, "q": {show("q"), deny("q")},
	} {
		update.OnShow = strings.Fields(onShow)
		w, at := worldOf(update), start.Add(native.Settling)
		expect(t, "on show: "+onShow, [2]action{w.pressed(api.ShortcutAllow, at), w.pressed(api.ShortcutDeny, at)}, want)
	}
	update.OnShow = []string{"b"}
	expect(t, "too soon", worldOf(update).pressed(api.ShortcutAllow, start.Add(native.Settling-1)), nil)
	expect(t, "no ask", worldOf(asking()).pressed(api.ShortcutAllow, start), nil)
}

func TestAShortcutDoesNotTrustWhatWasOnShowBeforeAStall(t *testing.T) {
	update := asking(permission("a", "ls"))
	update.OnShow = []string{"a"}
	w, at, allow := worldOf(update), start.Add(time.Minute), action(decide{ask: "a", decision: api.Allow})
	w.wentUnheard(at.Add(-time.Millisecond), at)
	expect(t, "after quick work", w.pressed(api.ShortcutAllow, at), allow)
	w.wentUnheard(at.Add(-time.Second), at)
	expect(t, "after a stall", w.pressed(api.ShortcutAllow, at), nil)
	expect(t, "once caught up", w.pressed(api.ShortcutAllow, at.Add(native.Settling)), allow)
}

func TestAWrapHidesNoSpace(t *testing.T) {
	head := "rm -r " + strings.Repeat("x", menuWidth-7)
	lines, _ := literalLines(head + " /y")
	expect(t, "the lines", strings.Join(lines, "|"), head+"␣|/y")
}

func TestANotificationAllowsOnlyAShortNormalRequest(t *testing.T) {
	for want, asks := range map[string][]api.Ask{
		"[Allow Deny]": {permission("a", "npm test -- auth")},
		"[Deny]":       {careful(permission("a", "rm x")), permission("a", "ls\nls"), permission("a", strings.Repeat("界", 31)), permission("a", "")},
		"[]":           {question("q", api.Question{Text: "?"}), {ID: "p", Kind: api.Plan, Detail: "Title", Answerable: true}, {ID: "a", Kind: api.Permission, Detail: "ls"}},
	} {
		for _, ask := range asks {
			expect(t, ask.Detail, fmt.Sprint(worldOf(asking(ask)).notices()[0].Buttons), want)
		}
	}
}

func TestNotificationsComeAndGo(t *testing.T) {
	old, a, b, c := permission("old", "old"), permission("a", "a"), permission("b", "b"), permission("c", "c")
	w, board, active := worldOf(asking(old)), noticeBoard{}, false
	review := func(what, want string) {
		t.Helper()
		post, withdraw := board.review(w, func() bool { return active })
		var got []string
		for _, n := range post {
			got = append(got, "+"+n.Body)
		}
		for _, id := range withdraw {
			got = append(got, "-"+strings.Fields(id)[0])
		}
		expect(t, what, strings.Join(got, " "), want)
	}
	after := func(what string, update api.Update, want string) {
		t.Helper()
		w.apply(update, start)
		review(what, want)
	}
	review("start-up", "")
	after("a new ask", asking(old, a), "+a")
	active = true
	after("an active window", asking(old, a, b), "")
	active = false
	w.disconnect()
	review("the backend goes", "-ask")
	after("it returns", asking(old, a, b), "+a")

	click := func(button native.Button, delay time.Duration) action {
		board.movedAt = start
		return board.responded(native.Responded{ID: "ask a", Button: button, At: start.Add(delay)})
	}
	expect[action](t, "Allow", click(allowButton, native.Settling), decide{ask: "a", decision: api.Allow})
	expect[action](t, "too soon", click(allowButton, native.Settling-1), open(a))
	expect[action](t, "a click", click(native.Clicked, time.Hour), open(a))
	after("settled", asking(), "-ask")
	expect(t, "a late Allow", click(allowButton, time.Hour), nil)

	w.settings[api.NotifyPermission] = "false"
	after("switched off", asking(c), "")
	task := func(task api.Task) api.Update {
		task.ID = "t"
		return api.Update{Tasks: []api.Task{task}}
	}
	after("a turn ends beside a background shell", task(api.Task{State: api.Working, FinishedAt: start, Detail: "built"}), "+built")
	after("the shell ends", task(api.Task{State: api.Done, FinishedAt: start}), "")
	after("it is read", task(api.Task{State: api.Idle}), "-notify.finished")
	after("a failure", task(api.Task{State: api.Failed, Since: start, Detail: "overloaded"}), "+overloaded")
}

func TestOnlyABusyAgentKeepsTheMachineAwake(t *testing.T) {
	for want, tasks := range map[bool][]api.Task{
		true:  {{State: api.Working, Busy: true}},
		false: {{State: api.Working}, {State: api.Waiting, Busy: true}},
	} {
		for _, task := range tasks {
			expect(t, string(task.State), worldOf(api.Update{Tasks: []api.Task{task}}).agentsWork(), want)
		}
	}
}
