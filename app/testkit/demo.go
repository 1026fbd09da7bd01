package testkit

import (
	"path/filepath"

	"foredeck/app/api"
)

const callback = `export function callback(req: Request, res: Response) {
  const state = readState(req)
  rotateSession(req, res)
  res.redirect("/")
}
`

// demoTask is one task of the demo, and the state that it comes to rest in.
type demoTask struct {
	project, title, prompt, mode string
	state                        api.State
	steps                        []Step
}

func say(text string, step Step) Step {
	step.Text = text
	return step
}

func (w *World) demoTasks(storefront string) []demoTask {
	file := filepath.Join(w.Project, "src", "auth", "callback.ts")
	return []demoTask{
		{w.Project, "Fix login redirect", "After login, users land on / instead of the page they asked for.", "acceptEdits", api.Waiting, []Step{
			Call("Read", object{"file_path": file}),
			say("The callback drops `returnTo` when the cookie is rotated.", Call("Edit", object{
				"file_path": file, "old_string": `res.redirect("/")`, "new_string": `res.redirect(safeReturnTo(state) ?? "/")`,
			})),
			say("Now I will run the tests.", Bash("npm test -- auth")),
			{Text: "The redirect now keeps the page that the user asked for."},
		}},
		{w.Project, "Rate limiter", "Add a token bucket in front of the checkout routes.", "manual", api.Working, []Step{
			{Text: "Each API key gets a bucket that refills once a second. Writing it now.", Gate: "never"},
		}},
		{w.Project, "Upgrade router", "Move the routes to the new router.", "manual", api.Done, []Step{
			{Text: "All 14 routes are on the new router."},
		}},
		{storefront, "Cart persistence", "Keep the cart when a shopper comes back.", "manual", api.Waiting, []Step{
			AskUser(Question("Which database?", false, "SQLite", "Postgres"), Question("What else should be kept?", true, "Coupons", "Addresses")),
			{Text: "Carts now survive a return visit."},
		}},
		{storefront, "Search suggestions", "Plan suggestions for the search box.", "plan", api.Waiting, append(
			ProposePlan("# Search suggestions\n\n1. Build a trie of product names at start-up.\n2. Serve it from `GET /suggest`.\n3. Debounce the search box by **150 ms**.\n"),
			Step{Text: "Suggestions are in."},
		)},
		{storefront, "Image pipeline", "Resize product photos on upload.", "manual", api.Failed, []Step{
			{Fail: 529, Text: "Overloaded"},
		}},
	}
}

// StageDemo starts real Claude Code tasks in two projects, and waits until each is in a different spot.
func (w *World) StageDemo() error {
	storefront, err := w.AddRepository("storefront")
	if err != nil {
		return err
	}
	for path, text := range map[string]string{
		filepath.Join(w.Project, "src", "auth", "callback.ts"): callback,
		filepath.Join(w.Root, "tools", "npm"):                  "#!/bin/sh\necho 'auth: 12 passed'\n",
	} {
		if err := WriteFile(path, text); err != nil {
			return err
		}
	}
	for _, task := range w.demoTasks(storefront) {
		w.Model.On(task.prompt, task.steps...)
		if _, err := w.Run("new", "-C", task.project, "--title", task.title, "--permission-mode", task.mode, task.prompt); err != nil {
			return err
		}
		if _, err := w.Run("wait", task.title, "--state", string(task.state), "--timeout", patience.String()); err != nil {
			return err
		}
	}
	_, err = w.Run("new", "-C", storefront, "--shell", "--title", "dev server")
	return err
}
