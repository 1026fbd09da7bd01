package testkit

import (
	"errors"
	"path/filepath"

	"foredeck/app/api"
)

const callbackPath = "src/auth/callback.ts"

const callback = `export function callback(req: Request, res: Response) {
  const state = readState(req)
  rotateSession(req, res)
  res.redirect("/")
}
`

const returnTo = `export function safeReturnTo(state: State): string | undefined {
  if (!state.returnTo) return undefined
  const url = new URL(state.returnTo, origin)
  return url.origin === origin ? url.href : undefined
}
`

const authTest = `test("login returns to the page that was asked for", async () => {
  expect(await logIn("/orders/42")).toRedirectTo("/orders/42")
})

test("login never leaves the site", async () => {
  expect(await logIn("https://elsewhere.example")).toRedirectTo("/")
})
`

const routes = `export const router = createRouter({
  home: "/",
  callback: "/auth/callback",
  order: "/orders/:id",
})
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

// worktree gives the paths of files in one of the project's worktrees.
func (w *World) worktree(name string) func(file string) string {
	return func(file string) string { return filepath.Join(w.Project, ".claude", "worktrees", name, file) }
}

func write(path, content string) Step {
	return Call("Write", object{"file_path": path, "content": content})
}

// redirect rewrites the one line that two tasks both change, for the radar to find.
func redirect(in func(file string) string, line string) Step {
	return Call("Edit", object{"file_path": in(callbackPath), "old_string": `res.redirect("/")`, "new_string": line})
}

func (w *World) demoTasks(storefront string) []demoTask {
	login, limiter, router := w.worktree("fix-login-redirect"), w.worktree("rate-limiter"), w.worktree("upgrade-router")
	return []demoTask{
		{w.Project, "Fix login redirect", "After login, users land on / instead of the page they asked for.", "acceptEdits", api.Waiting, []Step{
			Call("Read", object{"file_path": login(callbackPath)}),
			write(login("src/auth/return-to.ts"), returnTo),
			write(login("test/auth.test.ts"), authTest),
			say("The callback drops `returnTo` when the cookie is rotated.", redirect(login, `res.redirect(safeReturnTo(state) ?? "/")`)),
			say("Now I will run the tests.", Bash("npm test -- auth")),
			{Text: "The redirect now keeps the page that the user asked for."},
		}},
		{w.Project, "Rate limiter", "Add a token bucket in front of the checkout routes.", "acceptEdits", api.Working, []Step{
			write(limiter("src/limits.ts"), "export const limits = { burst: 20, perSecond: 5 }\n"),
			{Text: "Each API key gets a bucket that refills once a second. Writing it now.", Gate: "never"},
		}},
		{w.Project, "Upgrade router", "Move the routes to the new router.", "acceptEdits", api.Done, []Step{
			Call("Read", object{"file_path": router(callbackPath)}),
			write(router("src/routes.ts"), routes),
			redirect(router, `return router.redirect("home")`),
			{Text: "All routes are on the new router."},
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
		filepath.Join(w.Project, callbackPath): callback,
		filepath.Join(w.Root, "tools", "npm"):  "#!/bin/sh\necho 'auth: 12 passed'\n",
	} {
		if err := WriteFile(path, text); err != nil {
			return err
		}
	}
	if err := w.sh(w.Project, "git add . && git commit -qm 'Add the login callback'"); err != nil {
		return err
	}
	for _, args := range [][]string{{"project", "add"}, {"config", "set", "-C", w.Project, "worktree.by_default", "true"}} {
		if _, err := w.Run(args...); err != nil {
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
	return errors.Join(err,
		w.sh(w.worktree("fix-login-redirect")("."), "git add src/auth/return-to.ts && git commit -qm 'Check where a login may return to'"),
		w.sh(w.worktree("upgrade-router")("."), "git add src/routes.ts && git commit -qm 'Add the router' && git commit -qam 'Redirect by name'"),
	)
}
