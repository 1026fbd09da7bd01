package deck

import (
	"bytes"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"

	"foredeck/app/api"
	"foredeck/deck/hid"
)

func TestEveryPageHasARoleForEveryKey(t *testing.T) {
	eachDisplay(t, func(t *testing.T, id string) {
		model, _ := hid.ByID(id)
		p := pagesOf(model)
		for _, page := range []string{p.overview, p.task, p.ask, p.question, p.multi} {
			rows := strings.Fields(page)
			if len(rows) != model.Rows || slices.ContainsFunc(rows, func(row string) bool { return len(row) != model.Columns }) {
				t.Errorf("%q does not fit the grid", page)
			}
		}
	})
}

func TestOverview(t *testing.T) {
	got := newRig(t, mk2, team(), dialog, command("a", "npm test -- auth"), questions(database)).labels()
	want := []string{
		"Fix login redirect ◆ 0:41", "Rate limiter ● 5/8", "Upgrade router ✓ done", "Cart persistence ◆ 0:12", "Flaky checkout test ● working",
		"Image pipeline ✗ error", "dev server ○ shell", "", "", "",
		"Fix login redirect 1/2 Bash", "npm test -- auth", "Deny", "Always", "Allow",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestTasksKeepTheirKeys(t *testing.T) {
	tasks := crowd(5)
	r := newRig(t, mk2, tasks[:4])
	r.update(api.Update{Tasks: []api.Task{{ID: "t1", Status: api.Closed}}})
	r.world.start(api.Update{Tasks: []api.Task{tasks[2], tasks[3]}}) // the backend has restarted
	r.update(api.Update{Tasks: tasks[4:]})
	if got := []int{r.index("Task 00"), r.index("Task 01"), r.index("Task 02"), r.index("Task 03"), r.index("Task 04")}; !slices.Equal(got, []int{-1, -1, 2, 3, 0}) {
		t.Errorf("the tasks are on the keys %v", got)
	}
}

func TestPagingReachesEveryTaskAndPointsToAWaitingOne(t *testing.T) {
	eachDisplay(t, func(t *testing.T, id string) {
		tasks := append(crowd(49), api.Task{ID: "w", Title: "Last", State: api.Waiting, Urgency: 3})
		r := newRig(t, id, tasks)
		more := max(r.index("More"), r.index("Next tasks"))
		if r.frame.keys[more].tone != amber {
			t.Error("nothing says that a task waits on another page")
		}
		for _, task := range tasks {
			if r.index(task.Title) < 0 {
				r.holdFor(more, 0)
			}
			r.find(task.Title)
		}
	})
}

func TestANewPageDoesNotMoveTheOpenOne(t *testing.T) {
	r := newRig(t, mk2, crowd(18))
	r.tap("More", "More")
	r.update(api.Update{Tasks: crowd(19)})
	r.find("Task 00")
}

func TestTheOpenPageStaysWhileAnEarlierOneEmptiesAndFills(t *testing.T) {
	tasks := crowd(6)
	r := newRig(t, "mini", tasks)
	r.tap("More")
	tasks[0].Status, tasks[1].Status = api.Closed, api.Closed
	for _, changed := range [][]api.Task{tasks[:2], team()[:1]} {
		r.update(api.Update{Tasks: changed})
		if got := r.index("Task 02"); got != 0 {
			t.Fatalf("the open page became %q", r.labels())
		}
	}
}

func TestATasksPageSaysThatAnotherWaits(t *testing.T) {
	r := newRig(t, mk2, team())
	if r.tap("Rate limiter"); r.frame.keys[r.find("‹ Back ◆ 2")].tone != amber {
		t.Error("Back is not amber")
	}
}

func TestARequestThatIsNotShownWholeCannotBeApproved(t *testing.T) {
	eachDisplay(t, func(t *testing.T, id string) {
		for _, detail := range []string{endless, "echo \U000e0fff\U0003fffd", "ls" + strings.Repeat(" ", 1<<20) + "; rm x"} {
			r := newRig(t, id, team(), withRule(command("a", detail), "Bash(*)"))
			r.onShow("a")
			for _, page := range []string{"", "login"} {
				r.open(page)
				if slices.ContainsFunc(r.frame.keys, func(k key) bool { return k.does.verb == answer && k.does.decision != api.Deny }) {
					t.Errorf("%.20q can be approved on %q", detail, r.labels())
				}
				r.tap("Read all")
				r.ordered("show login a")
			}
		}
	})
}

func TestALongerRequestIsApprovedOnItsPage(t *testing.T) {
	const detail = "go test -race ./app/... ./deck/... && go vet ./... && make lint"
	for _, id := range []string{"mini", mk2} {
		r := newRig(t, id, team(), command("a", detail))
		r.tap("Review…", "Allow")
		r.ordered("allow a")
		if r.pending(); r.view.task != "" {
			t.Error("the page stayed open after its last ask")
		}
	}
}

// choose turns the pages of options until it finds each.
func (r *rig) choose(options ...string) {
	r.t.Helper()
	for _, option := range options {
		if r.index(option) < 0 {
			r.tap("More")
		}
		r.tap(option)
	}
}

func TestQuestions(t *testing.T) {
	eachDisplay(t, func(t *testing.T, id string) {
		r := newRig(t, id, team(), questions(database, checks))
		r.tap("Answer…", "Redis", "‹ Back", "SQLite", "Send")
		r.ordered()
		r.choose("Browser", "Lint", "Unit tests", "Lint", "Types", "Send")
		r.ordered("respond q [[SQLite] [Unit tests Types Browser]]")

		r = newRig(t, id, team(), questions(api.Question{Text: longPlan, Options: []string{"Yes", "No"}}))
		r.tap("Answer…", "Answer… in window")
		r.ordered("show cart q")
	})
}

func TestPlans(t *testing.T) {
	eachDisplay(t, func(t *testing.T, id string) {
		r := newRig(t, id, team(), plan("Fix it"))
		r.tap("Approve")
		r.ordered("allow p")

		r = newRig(t, id, team(), plan(longPlan))
		r.tap("Read all")
		r.onShow("p")
		r.tap("Hold to approve")
		r.ordered("show login p")
		r.holdFor(r.find("Hold to approve"), holdTime)
		r.ordered("allow p")
	})
}

func TestADialogLeadsToTheTerminal(t *testing.T) {
	eachDisplay(t, func(t *testing.T, id string) {
		r := newRig(t, id, team(), dialog)
		r.tap("Allow", "Deny", "Fix login", "Deny", "Answer… in terminal")
		r.ordered("show login")
	})
}

func TestATasksPageStopsAndShowsIt(t *testing.T) {
	eachDisplay(t, func(t *testing.T, id string) {
		r := newRig(t, id, team())
		r.tap("Rate limiter", "Stop", "Show")
		r.ordered("interrupt limit", "show limit")
		r.update(api.Update{Tasks: []api.Task{{ID: "limit", Status: api.Closed}}})
		r.find("Allow")
	})
}

func TestRenderDrawsEveryModel(t *testing.T) {
	update := asksUpdate(command("a", "ls"))
	update.Tasks = team()
	for _, model := range hid.Models {
		picture, err := png.Decode(bytes.NewReader(Render(model, update, noon)))
		if err != nil {
			t.Fatal(err)
		}
		inFirstKey := 2*(model.KeySize/7) + model.KeySize*2/3
		if got := picture.At(inFirstKey+model.KeySize/4, inFirstKey); model.HasDisplay() && color.RGBAModel.Convert(got) != amber.palette().fill {
			t.Errorf("%s: the waiting task's key is %v", model.ID, got)
		}
	}
}
