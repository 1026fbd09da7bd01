package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"foredeck/app/api"
	"foredeck/app/testkit"
)

func TestTUINavigates(t *testing.T) {
	t.Parallel()
	w := testkit.NewWorld(t)
	storefront, err := w.AddRepository("storefront")
	w.Check(err)
	start := func(dir, title string) api.Task {
		return w.New("-C", dir, "--shell", "--title", title, "--", "sh", "-c", `seq 100; echo "inside $0"; exec cat`, title)
	}
	start(w.Project, "alpha")
	beta := start(w.Project, "beta")
	start(storefront, "gamma")
	x := inTmux(t, w, 100, 30, "tui")
	x.shows("inside alpha", "1 checkout-api", "2 storefront", "○ beta")
	for _, step := range []struct{ keys, task string }{
		{"C-] j", "beta"}, {"C-] Down", "gamma"}, {"C-] j", "alpha"}, {"C-] k", "gamma"}, {"C-] Up", "beta"},
		{"C-] Right", "gamma"}, {"C-] Left", "alpha"}, {"C-] 2", "gamma"},
		{"C-] w BET Enter", "beta"}, {"C-] w Right Enter", "gamma"}, {"C-] w check Down Up Enter", "alpha"},
	} {
		x.press(strings.Fields(step.keys)...)
		x.shows("inside "+step.task, "/ "+step.task)
	}
	x.send("\x1b[<64;50;10M") // the wheel
	x.shows("History: line")
	x.press("Home")
	x.shows("line 1 of 101")
	x.press("Escape")
	x.shows("inside alpha")
	x.press("C-]", "?")
	x.shows("every task keeps running")
	x.press("Escape")
	x.hides("every task keeps running")
	x.send("\x1b[<0;6;5M\x1b[<0;6;5m") // a click on the rail
	x.shows("inside beta")

	start(storefront, "delta")
	x.shows("○ delta")
	x.press("C-]", "x")
	x.shows("End task “beta”?")
	x.press("n", "C-]", "x", "y")
	x.hides("beta")
	w.Wait(beta, api.Ended)
	x.resize(59, 20)
	x.hides("1 checkout-api")
	x.shows("inside gamma")

	w.Kill(w.Status().PID)
	x.shows("The backend is unreachable.")
	x.press("C-]", "r")
	x.hides("unreachable")
	w.Eventually("typing works again", func() bool {
		x.press("typed again", "Enter")
		return strings.Contains(x.screen(), "typed again")
	})
}

func TestTUIPassesInputInTheProgramsModes(t *testing.T) {
	t.Parallel()
	w := testkit.NewWorld(t)
	const input = "é\x1b[13;2u\x1b[27u\x1b[Z\x1b[99;5u\x1bb\x1b[A\x1b[<64;30;4M\x1d\x1d"
	startProgram(w, "plain", "")
	startProgram(w, "full", everyMode+`\033[>1u`)
	x := inTmux(t, w, 100, 30, "tui")
	x.shows("program is ready")
	x.send(input)
	x.paste("a\x1b[31m\x1db")
	x.shows("M-CM-)^[^M^[^[[Z^C^[b^[[A^]a^[[31m^]b")
	x.press("C-]", "j")
	x.hides("^]b")
	x.shows("/ full", "program is ready")
	x.send(input)
	x.paste("a")
	x.press("Escape")
	x.shows("M-CM-)^[[13;2u^[[27u^[[Z^[[99;5u^[b^[OA^[[<64;5;3M^]^[[200~a^[[201~^[")

	paste := strings.Repeat("0123456789 ünï\n", 5<<20/17)
	w.New("--shell", "--title", "sink", "--", "sh", "-c", "stty raw -echo; echo sink is ready; exec cat > pasted")
	x.shows("○ sink")
	x.press("C-]", "j")
	x.shows("sink is ready")
	x.paste(paste)
	w.Eventually("the paste has arrived whole", func() bool {
		pasted, _ := os.ReadFile(filepath.Join(w.Project, "pasted"))
		return string(pasted) == paste
	})
}

func TestTUIResizesOnlyOnceYouType(t *testing.T) {
	t.Parallel()
	w := testkit.NewWorld(t)
	task := startSizeReporter(w)
	x := inTmux(t, w, 100, 30, "tui")
	x.shows("size 40 120.", "cropped until you type")
	x.press("Enter")
	x.shows("size 27 75.")
	x.resize(50, 20)
	x.shows("size 17 50.")
	x.press("C-]", "q")
	w.Sees(task, "size 40 120.")
}

func TestTUIRestoresTheTerminal(t *testing.T) {
	t.Parallel()
	w := testkit.NewWorld(t)
	startProgram(w, "full", everyMode)
	for _, end := range []func(*tmux){
		func(x *tmux) { x.press("C-]", "q"); x.shows("exit status 0") },
		func(x *tmux) { x.signal(syscall.SIGTERM) },
		func(x *tmux) { x.signal(syscall.SIGHUP) },
		func(x *tmux) { x.signal(syscall.SIGQUIT) },
		func(x *tmux) { x.signal(syscall.SIGTSTP) },
		func(x *tmux) {
			raw := x.stty("-g")
			x.signal(syscall.SIGSTOP)
			x.stty(x.settings) // as a shell does
			x.signal(syscall.SIGCONT)
			w.Eventually("the TUI has the terminal again", func() bool { return x.stty("-g") == raw })
			x.shows("program is ready")
			x.press("C-]", "q")
		},
		func(x *tmux) { w.Kill(w.Status().PID); x.shows("unreachable"); x.press("C-]", "q") },
		func(x *tmux) { w.Kill(w.Status().HostPID); x.shows("– full"); x.press("C-]", "q") },
	} {
		x := inTmux(t, w, 100, 24, "tui")
		x.shows("program is ready")
		end(x)
		x.restored()
	}
}

// In the hints, "›" marks keys that have settled and will act.
func TestTUIAnswersPermissions(t *testing.T) {
	t.Parallel()
	w := testkit.NewWorld(t)
	w.Model.On("do the chores",
		testkit.Bash("touch first"), testkit.Bash("rm -rf first"), testkit.Bash("touch second"), testkit.Bash("touch third"),
		testkit.Bash("git tag release"), testkit.Step{Text: "Chores are done."})
	w.Must("project", "add")
	x := inTmux(t, w, 120, 40, "tui")
	x.shows("No task is open here.")
	x.press("C-]", "c", "do the chores", "Enter")
	x.shows("1 waiting", "Wants to run a command  touch first", "› Ctrl-] then  y allow")
	x.press("C-]", "y")

	x.shows("command  rm -rf first", "› Ctrl-] then  a review")
	x.press("C-]", "y")
	x.shows("Careful:", "› y allow")
	x.press("y")
	x.shows("› Enter allow it")
	if !w.Exists("first") {
		t.Fatal("the first command did not run, or the careful one ran unconfirmed")
	}
	x.press("Enter")

	x.shows("command  touch second", "› Ctrl-] then  y allow")
	x.press("C-]", "n")

	x.shows("command  touch third")
	x.press("C-]", "a", "m", "call it fourth")
	x.shows("› Enter deny with this note")
	x.press("Enter")
	w.Hears("call it fourth")

	x.shows("command  git tag release")
	rule := w.Asks(1)[0].AlwaysRule
	x.press("C-]", "a")
	x.shows("Always: "+rule, "› y allow  A always")
	x.press("A")
	x.shows("Chores are done.")
	w.Wait(w.Tasks()[0], api.Idle) // seen, so never done
	settings, _ := os.ReadFile(filepath.Join(w.Project, ".claude", "settings.local.json"))
	if w.Exists("first") || w.Exists("second") || w.Exists("third") || !strings.Contains(string(settings), "git tag") {
		t.Errorf("a decision had the wrong effect; the saved rules are %s", settings)
	}
}

func TestTUIAnswersQuestionsAndPlans(t *testing.T) {
	t.Parallel()
	w := testkit.NewWorld(t)
	plan := "# The plan\n"
	for i := range 40 {
		plan += fmt.Sprintf("- step %d\n", i+1)
	}
	w.Model.On("ask me", testkit.AskUser(
		testkit.Question("Which database?", false, "SQLite", "Postgres"),
		testkit.Question("What is kept?", true, "Coupons", "Addresses", "Cards"),
		testkit.Question("Which name?", false, "Cart", "Basket")))
	w.Model.On("plan it", append(testkit.ProposePlan(plan), testkit.Step{Text: "The plan is carried out."})...)
	w.New("--shell", "--title", "quiet")
	w.New("--title", "asker", "ask me")
	w.Asks(1)
	w.New("--title", "planner", "--permission-mode", "plan", "plan it")
	w.Asks(2)
	x := inTmux(t, w, 100, 30, "tui")
	x.shows("2 waiting", "/ asker")
	x.press("C-]", "a", "Down")
	x.shows("question · 1 of 3", "› Enter next")
	x.press("Enter", "Space", "3", "wish lists")
	x.shows("[x] Coupons", "[x] Cards", "› Enter next")
	x.press("Enter", "Trolley")
	x.shows("› Enter send")
	x.press("Enter")
	for _, answer := range []string{`="Postgres"`, "Coupons, Cards, wish lists", "Trolley"} {
		w.Hears(answer)
	}

	x.shows("1 waiting")
	x.press("C-]", "Tab", "C-]", "y")
	x.shows("# The plan", "› ↓ Space read on to approve")
	x.press("y", "Space")
	x.shows("step 40", "› y approve")
	w.Asks(1)
	x.press("y")
	x.shows("The plan is carried out.")
	x.hides("1 waiting")

	w.Eventually("typing reaches the agent", func() bool {
		x.press("one")
		return strings.Contains(x.screen(), "❯\u00a0one") || strings.Contains(x.screen(), "❯ one")
	})
	x.send("\x1b[13;2utwo")
	x.shows("  two")
	x.press("Enter")
	w.Hears("one\ntwo")
}

func TestTUIScrollsTheAgentAndReleasesASubagentsRequest(t *testing.T) {
	t.Parallel()
	w := testkit.NewWorld(t)
	step := testkit.Delegate("make the file")
	step.Text = "The first line.\n\n" + strings.Repeat("More.\n\n", 15) + "The last line."
	w.Model.On("delegate it", step)
	w.Model.On("make the file", testkit.Bash("touch by-subagent"))
	w.New("--size", "75x27", "delegate it")
	w.Asks(1)
	x := inTmux(t, w, 100, 30, "tui")
	x.shows("The last line.")
	x.hides("The first line.")
	w.Eventually("the wheel has scrolled to the top", func() bool {
		x.send("\x1b[<64;50;10M")
		return strings.Contains(x.screen(), "The first line.")
	})
	x.press("C-End", "C-]", "a")
	x.shows("asked by Helper 1", "› y allow", "t answer in terminal")
	x.press("t")
	x.shows("Do you want to proceed?")
}

func TestTUISendsALongPasteBeforeItQuits(t *testing.T) {
	t.Parallel()
	w := testkit.NewWorld(t)
	task := w.New("--shell", "--", "sh", "-c", `stty raw -echo; echo ready; head -c 5000000 | tr -d x; echo arrived; exec cat`)
	x := inTmux(t, w, 100, 24, "tui")
	x.shows("ready")
	x.paste(strings.Repeat("x", 5_000_000-3) + "end")
	x.press("C-]", "q")
	x.shows("exit status 0")
	w.Sees(task, "endarrived")
}
