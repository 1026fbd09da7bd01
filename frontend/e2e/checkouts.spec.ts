import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator } from "@playwright/test";
import { test as base, expect, type Window } from "./fixtures";
import { bash, call, type World } from "./world";

/** The side panel, and the repository behind it. */
class Side {
  readonly panel: Locator;
  readonly chip: Locator;
  readonly toast: Locator;

  constructor(
    private readonly ui: Window,
    private readonly world: World,
  ) {
    this.panel = ui.page.getByRole("complementary", { name: "Side panel" });
    this.chip = this.panel.getByRole("button", { name: "Checkout:" });
    this.toast = ui.page.locator(".toast");
  }

  /** A file in a worktree. */
  path(name: string, file = ""): string {
    return this.world.file(join(".claude/worktrees", name, file));
  }

  sh(script: string, cwd = this.world.paths.project): string {
    const env = Object.fromEntries(this.world.paths.env.map((entry) => entry.split(/=(.*)/s)));
    return execFileSync("/bin/sh", ["-ec", script], { cwd, env, encoding: "utf8", stdio: "pipe" }).trim();
  }

  /** Makes a worktree with one commit, which writes its name to `file`. */
  async worktree(name: string, file = `${name}.txt`): Promise<void> {
    await this.world.run("checkout", "new", name);
    this.sh(`echo ${name} > ${file}; git add .; git commit -qm 'Add ${name}'`, this.path(name));
  }

  show(tab: string): Promise<void> {
    return this.panel.getByRole("tab", { name: tab }).click();
  }

  row(name: string): Locator {
    return this.panel.getByRole("listitem", { name, exact: true });
  }

  shelf(title: string): Locator {
    return this.panel.getByLabel(title, { exact: true });
  }

  /** Presses one of the buttons that a row shows under the pointer. */
  async act(name: string, action: string): Promise<void> {
    await this.row(name).locator(".checkout-summary").hover();
    await this.ui.button(action, this.row(name)).click();
  }

  async submit(): Promise<void> {
    await this.ui.dialog.locator("[type=submit]").click();
  }

  /** The button fades in once it takes presses, and axe must not judge its contrast half-way. */
  async expectReadyAndAccessible(): Promise<void> {
    await expect(this.ui.dialog.locator("[type=submit]")).toBeEnabled();
    await this.ui.expectAccessible();
  }

  /** Submits the dialog, and waits until that has succeeded. */
  async confirm(): Promise<void> {
    await this.submit();
    await expect(this.ui.dialog).toBeHidden();
  }
}

const test = base.extend<{ side: Side }>({ side: ({ ui, world }, provide) => provide(new Side(ui, world)) });

test("two agents in worktrees go through a predicted conflict to both merged", async ({ ui, page, world, side }) => {
  const readme = (name: string) => ({ file_path: side.path(name, "README.md") });
  const retitle = (name: string, content: string) => [
    call("Read", readme(name)),
    call("Write", { ...readme(name), content }),
  ];
  await world.script("Say fast", ...retitle("fast", "# fast\n"), bash("git commit -qam 'Say fast'"), { text: "Said." });
  await world.script("Say safe", ...retitle("safe", "# safe\n"), {
    gate: "safe",
    ...bash("git commit -qam 'Say safe'"),
  });
  await world.script("has stopped on conflicts", bash("echo '# fast and safe' > README.md"));
  writeFileSync(
    join(world.paths.home, ".claude/settings.json"),
    JSON.stringify({ permissions: { defaultMode: "default", allow: ["Bash"] } }),
  );

  await ui.button("Main").click();
  await page.getByRole("menuitemradio", { name: "Own worktree" }).click();
  await expect(ui.button("Worktree")).toBeVisible();
  await ui.newTask("Fast", "Say fast", "acceptEdits");
  await expect(ui.row("Fast")).toContainText("1 commit, ready to merge");
  await expect(ui.tab("Fast").getByRole("img", { name: "in a worktree" })).toBeVisible();
  await ui.newTask("Safe", "Say safe", "acceptEdits");

  // The radar knows while the second agent still works, with nothing committed.
  await expect(side.chip).toContainText("safe");
  await expect(side.panel.locator(".card")).toHaveText("Will conflict with FastREADME.md");
  await expect(ui.button("Merge…", side.panel)).toBeDisabled();
  await expect(side.panel).toContainText("1 uncommitted change in README.md");
  await expect(side.panel).toContainText((await world.tasks())[1]?.ports.join("") ?? "no ports");
  await ui.expectAccessible();
  await world.openGate("safe");

  await ui.tab("Fast").click();
  await expect(side.chip).toContainText("fast");
  await ui.button("Merge…", side.panel).click();
  await expect(ui.dialog.getByRole("checkbox", { name: "still running in it" })).toBeDisabled();
  await side.confirm();
  await expect(side.toast).toContainText("Merged fast into main");

  await ui.tab("Safe").click();
  await expect(side.panel).toContainText("Will conflict with main");
  await ui.press("merge");
  await side.submit();
  await expect(ui.dialog.getByRole("alert")).toContainText("stopped in safe on a conflict in README.md");
  await expect(ui.button("Open a shell", ui.dialog)).toBeEnabled();
  await ui.expectAccessible();
  await ui.button("Let an agent resolve it", ui.dialog).click();
  await expect(ui.dialog).toBeHidden();
  await expect(ui.tab("Resolve")).toBeVisible();
  await expect(ui.strip).toContainText("Done.");
  await ui.button("Continue", side.panel).click();
  await ui.button("Merge…", side.panel).click();
  await side.confirm();
  await expect(side.toast).toContainText("Merged safe into main");
  expect(readFileSync(world.file("README.md"), "utf8")).toBe("# fast and safe\n");
  expect(side.sh("git log --format=%s")).toBe("Safe\nFast\nStart the project");

  await side.show("Checkouts");
  await expect(side.row("safe")).toContainText("merged");
  await ui.button("End Fast", side.row("fast")).click();
  await expect(ui.dialog.getByRole("checkbox", { name: "the branch worktree-fast" })).toBeChecked();
  await side.confirm();
  await expect(side.row("fast")).toBeHidden();
  await side.shelf("Recently closed").locator("summary").click();
  await side.shelf("Recently closed").getByRole("button", { name: "Fast" }).click();
  await expect(ui.dialog).toContainText("Removed fast");
  await ui.expectAccessible();
});

test("the place of new tasks follows a setting that is changed elsewhere", async ({ ui, page, world }) => {
  await expect(ui.button("Main")).toBeEnabled();
  await world.run("config", "set", "-C", ".", "worktree.by_default", "true");
  await expect(ui.button("Worktree")).toBeVisible();
  await ui.newTask("Apart", "");

  await ui.press("new-task");
  await expect(page.getByRole("radio", { name: "Own worktree" })).toBeChecked();
  await world.run("config", "set", "-C", ".", "worktree.by_default", "false");
  await expect(page.getByRole("radio", { name: "Main checkout" })).toBeChecked();
  await ui.button("Start task").click();
  await expect(page.locator(".tab")).toHaveCount(2);
  await expect(ui.button("Main")).toBeVisible();
  expect((await world.tasks()).map(({ worktree }) => Boolean(worktree))).toEqual([true, false]);
});

test("beside the panel, an ask's buttons wrap as a group and the strip's stay in reach", async ({
  ui,
  page,
  world,
  side,
}) => {
  const options = ["Yes", "No"].map((label) => ({ label, description: label }));
  const questions = ["Lint?", "Fuzz?"].map((question) => ({ question, header: "Check", options, multiSelect: false }));
  await world.script("ask me", call("AskUserQuestion", { questions }));
  await ui.newTask("Asker", "ask me");
  const top = async (name: string) => (await ui.button(name, ui.card).boundingBox())?.y;

  await page.setViewportSize({ width: 1024, height: 700 });
  await expect(side.panel).toBeVisible();
  await expect.poll(async () => (await top("Deny")) === (await top("Answer"))).toBe(true);
  await page.setViewportSize({ width: 820, height: 700 });
  await expect.poll(async () => (await top("Deny")) === (await top("Deny with a note…"))).toBe(true);

  const end = ui.button("End task", ui.strip);
  await expect(end).toBeInViewport({ ratio: 1 });
  await ui.card.getByRole("button", { name: "Hide" }).click();
  await expect(ui.button("Show request")).toBeInViewport({ ratio: 1 });
  await expect(end).toBeInViewport({ ratio: 1 });
  await ui.expectAccessible();
});

test("the panel follows the active task unless pinned, and resizes the terminal", async ({ ui, page, world, side }) => {
  await side.worktree("first");
  await world.run("config", "set", "-C", ".", "worktree.base", "origin");
  await ui.newShell();
  await ui.press("palette");
  await ui.enter("checkout first");
  await expect(side.chip).toContainText("first");
  await expect(side.panel).toContainText("first.txt");

  await page.keyboard.press("ArrowLeft");
  await side.chip.press("Enter");
  await expect(page.getByRole("menuitemradio", { name: "first" })).toBeChecked();
  await ui.expectAccessible(".menu");
  await page.getByRole("menuitem", { name: "New checkout…" }).press("Enter");
  await expect(page.getByLabel("Name")).toBeFocused();
  await page.keyboard.type("no spaces");
  await ui.button("Just create").click();
  await expect(ui.dialog.getByRole("alert")).toContainText("cannot name a checkout");
  await expect(page.getByRole("radio", { name: "no remote" })).toBeDisabled();
  await expect(page.getByRole("radio", { name: "From the local HEAD" })).toBeChecked();
  await page.getByLabel("Name").fill("second");
  await page.getByRole("radio", { name: "From first" }).check();
  await ui.expectAccessible();
  await ui.button("Just create").click();
  await expect(side.row("second")).toContainText("1 commit, ready to merge");

  await page.reload();
  await expect(side.chip).toContainText("first");
  await expect(side.row("second")).toBeVisible();
  await world.run("checkout", "rm", "first", "--discard");
  await expect(side.chip).toContainText("main");

  const columns = async () => {
    const [shell] = await world.tasks();
    const tty = side.sh(`ps -o tty= -p ${shell?.pid}`);
    return Number(side.sh(`stty size < /dev/${tty}`).split(" ")[1]);
  };
  const narrow = await columns();
  await ui.press("toggle-panel");
  await expect.poll(columns).toBeGreaterThan(narrow);
  const wide = await columns();
  await page.reload();
  await expect(ui.terminal).toBeFocused();
  await expect(side.panel).toBeHidden();
  await ui.press("focus-panel");
  await expect(page.getByRole("tab", { name: "Checkouts" })).toBeFocused();
  await expect.poll(columns).toBeLessThan(wide);

  await side.row("main").getByRole("button").first().focus();
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByLabel("Name")).toBeFocused();
  await ui.enter("third");
  await expect(side.row("third").locator(".checkout-task")).toBeVisible();
  await expect(side.chip).toContainText("third");
});

test("a merge follows its checks, shows a hook's refusal, and is undone", async ({ ui, page, world, side }) => {
  const hook = (script: string) =>
    writeFileSync(world.file(".git/hooks/pre-commit"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  await side.worktree("feature");
  side.sh("echo .env >> .git/info/exclude; git commit -qm Move --allow-empty");
  side.sh("touch .env loose.txt", side.path("feature"));
  await side.show("Checkouts");
  await side.act("feature", "Merge…");
  await expect(ui.dialog).toContainText("1 uncommitted change in loose.txt");
  await expect(ui.dialog.locator("[type=submit]")).toBeDisabled();
  side.sh("git add .; git commit -qm 'Add the rest'", side.path("feature"));
  await expect(ui.dialog.getByRole("img", { name: "passed" })).toHaveCount(3);
  await expect(page.getByRole("radio", { name: "main has moved by 1 commit" })).toBeDisabled();

  hook("sleep 600");
  await side.submit();
  await ui.button("Cancel", ui.dialog.locator(".checkout-progress")).click();
  await expect(ui.dialog.getByRole("alert")).toBeVisible();

  hook("echo '<b>lint</b> failed'; exit 1");
  await page.getByLabel("Commit message").fill("Ship the feature");
  await page.getByLabel("Remove the worktree afterwards").check();
  await expect(ui.dialog).toContainText(".env");
  await side.submit();
  await expect(ui.dialog.locator("pre")).toContainText("<b>lint</b> failed");
  await expect(ui.dialog.locator("pre")).toBeInViewport();
  await side.expectReadyAndAccessible();

  hook("true");
  await side.confirm();
  await expect(side.row("feature")).toBeHidden();
  expect(side.sh("git log -1 --format=%s")).toBe("Ship the feature");

  await ui.button("Undo…").click();
  await side.expectReadyAndAccessible();
  await side.confirm();
  await expect(side.row("feature")).toContainText("2 commits, ready to merge");
  expect(side.sh("git log -1 --format=%s")).toBe("Move");
});

test("a stopped update is aborted, or resolved in a shell and continued", async ({ ui, page, side }) => {
  await side.worktree("mine", "README.md");
  side.sh("echo theirs > README.md; git commit -qam Theirs");
  await side.show("Checkouts");
  const row = side.row("mine");
  await expect(row).toContainText("will conflict with main");
  await side.act("mine", "Update");
  await expect(row).toContainText("The rebase stopped on these filesREADME.md");
  await ui.button("Continue").click();
  await expect(row.getByRole("alert")).toContainText("README.md");
  await expect(ui.button("Continue")).toBeEnabled();
  await ui.expectAccessible();
  await ui.button("Abort…").click();
  await side.confirm();
  await expect(row).toContainText("1 commit");
  await expect(row.getByRole("alert")).toBeHidden();

  await row.click({ button: "right" });
  await page.getByRole("menuitem", { name: "Update" }).click();
  await ui.button("Open a shell", row).click();
  await expect(ui.screen).toContainText("mine $");
  await ui.enter("echo both > README.md && echo sav''ed");
  await expect(ui.screen).toContainText("saved");
  await ui.press("merge");
  await ui.button("Continue", ui.dialog).click();
  await expect(ui.dialog.getByRole("img", { name: "passed" })).toHaveCount(3);
  await page.keyboard.press("Escape");
  await expect(row).toContainText("1 commit, ready to merge");
  expect(side.sh("git show worktree-mine:README.md")).toBe("both");
});

test("the queue sets a failure aside, and what it merged is tidied", async ({ ui, page, world, side }) => {
  for (const name of ["bad", "good", "better"]) await side.worktree(name);
  await side.show("Checkouts");
  await ui.button("Change…").click();
  await expect(page.getByLabel("Default branch")).toBeFocused();
  await page.getByLabel("Check command").fill("! cat bad.txt 2>/dev/null");
  await page.getByLabel("Ports").fill("many");
  await side.submit();
  await expect(ui.dialog.getByRole("alert")).toContainText("tasks.ports takes a range");
  await ui.expectAccessible();
  await page.getByLabel("Ports").fill("5100-5199");
  await side.confirm();
  expect(await world.run("config", "get", "-C", ".", "tasks.ports")).toBe("5100-5199");
  expect(await world.run("config", "get", "tasks.ports")).toBe("4100-4999");

  await ui.button("Merge several…").click();
  for (const name of ["good", "bad", "better"]) await page.getByRole("checkbox", { name }).check();
  await side.expectReadyAndAccessible();
  await side.confirm();
  const queue = side.shelf("Merge queue");
  await expect(queue).toContainText("2 of 3 merged");
  await expect(queue.getByRole("listitem").nth(1)).toContainText("set aside");
  await expect(queue.locator("pre")).toHaveText("bad");
  expect(side.sh("git log --format=%s")).toBe("Add better\nAdd good\nStart the project");
  await expect(side.shelf("To tidy")).toContainText("To tidy · 2");
  await ui.expectAccessible();
  await ui.button("Clear").click();
  await expect(queue).toBeHidden();

  await ui.button("Remove…", side.shelf("To tidy")).first().click();
  await expect(ui.dialog).toContainText("merged and clean");
  await side.confirm();
  await expect(side.shelf("To tidy")).toContainText("To tidy · 1");
});

test("unmerged work goes only when asked twice, and comes back", async ({ ui, page, side }) => {
  await side.worktree("draft");
  side.sh("echo .env >> .git/info/exclude; git worktree add -q ../outside -b topic");
  side.sh("echo key > .env; echo half > notes.txt", side.path("draft"));
  await side.show("Checkouts");
  await expect(side.row("outside")).toContainText("by hand");
  await side.act("draft", "Discard…");
  await expect(ui.dialog).toContainText("1 unmerged commit and 1 changed file");
  await expect(ui.dialog).toContainText("go for good.env");
  await side.expectReadyAndAccessible();
  await side.confirm();
  await expect(side.row("draft")).toBeHidden();
  await side.shelf("Saved work").locator("summary").click();
  await ui.button("Restore").click();
  await expect(side.toast).toContainText("Restored draft");
  expect(readFileSync(side.path("draft", "notes.txt"), "utf8")).toBe("half\n");

  await side.act("draft", "New task here…");
  await expect(page.getByRole("radio", { name: "In draft" })).toBeChecked();
  await ui.expectAccessible();
  await side.confirm();
  await expect(ui.button("Discard…", side.row("draft"))).toHaveAccessibleDescription(/still running in it/);
  await ui.press("end-task");
  await expect(ui.dialog).toContainText("kept unless you discard");
  await page.getByRole("checkbox", { name: "Remove the worktree" }).check();
  await ui.expectAccessible();
  await expect(ui.dialog.locator("[type=submit]")).toBeDisabled();

  // With the page's clock stopped, the press falls within the guard however slow the machine is.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.getByRole("checkbox", { name: "Discard the unmerged work too" }).check();
  await page.keyboard.press("Control+Enter");
  await page.clock.resume();
  await expect(ui.dialog.locator("[type=submit]")).toBeEnabled();
  expect(existsSync(side.path("draft"))).toBe(true);
  await side.confirm();
  await expect(side.row("draft")).toBeHidden();
  expect(existsSync(side.path("draft"))).toBe(false);
});

test("a pull request is left to finish in the browser, or shows its checks", async ({ ui, page, world, side }) => {
  await side.worktree("proposal");
  // The remote's name is a host's, while pushes go to a folder.
  side.sh(`git init -q --bare ../origin.git; git remote add origin https://github.invalid/acme/api.git
    git remote set-url --push origin "$HOME/origin.git"; git config protocol.https.allow never; git push -q origin main`);
  await page.evaluate(() => {
    window.open = (url) => {
      document.body.dataset.opened = String(url);
      return null;
    };
  });
  const propose = async () => {
    await side.act("proposal", "Merge…");
    await page.getByRole("radio", { name: "Pull request" }).check();
    await side.confirm();
  };
  await side.show("Checkouts");
  await propose();
  await expect(page.locator("body")).toHaveAttribute("data-opened", /acme\/api\/compare\/main\.\.\.worktree-proposal/);

  const checks = [
    { name: "test", conclusion: "SUCCESS" },
    { name: "lint", conclusion: "FAILURE" },
  ];
  const pulls = [{ number: 7, url: "https://github.invalid/7", state: "OPEN", statusCheckRollup: checks }];
  writeFileSync(join(world.paths.home, "../tools/gh"), `#!/bin/sh\necho '${JSON.stringify(pulls)}'\n`, { mode: 0o755 });
  await propose();
  await side.row("proposal").getByText("1 failed, 1 passed").click();
  await expect(side.row("proposal").getByRole("img", { name: "failed" })).toBeVisible();
  await ui.expectAccessible();
  await ui.button("Pull request #7").click();
  await expect(page.locator("body")).toHaveAttribute("data-opened", "https://github.invalid/7");
});

test("a plain folder, no commits and an unreachable backend each give their reason", async ({
  ui,
  page,
  world,
  side,
}) => {
  side.sh("mkdir ../plain");
  await world.run("project", "add", "../plain");
  await page.getByRole("main").getByRole("button", { name: "Menu of plain" }).click();
  await page.getByRole("menuitem", { name: "Show its checkouts" }).click();
  await expect(side.panel).toContainText("plain is not a git repository");
  await expect(ui.button("New…")).toBeDisabled();
  await ui.expectAccessible();

  side.sh("git init -q ../plain");
  await expect(side.panel).toContainText("no commit yet");
  await side.act("main", "New task here…");
  await expect(page.getByRole("radio", { name: "no commit yet" })).toBeDisabled();
  await page.keyboard.press("Escape");

  await ui.button("Pinned. Follow the active task again").click();
  await expect(ui.button("New…")).toBeEnabled();
  await world.run("shutdown");
  await expect(side.panel).toContainText("may be out of date");
  await expect(ui.button("New…")).toHaveAccessibleDescription("The backend is unreachable");
  await ui.expectAccessible();
  await world.run("project", "ls");
  await expect(ui.button("New…")).toBeEnabled();
});

test("the backend hears of a project only while its checkouts are in sight", async ({ ui, page }) => {
  let project: string | undefined;
  page.on("websocket", (socket) => {
    socket.on("framesent", ({ payload }) => {
      if (socket.url().endsWith("/watch")) project = JSON.parse(String(payload)).project;
    });
  });
  const setHidden = (hidden: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    }, hidden);
  await page.reload();
  await expect.poll(() => project).toBeDefined();
  await setHidden(true);
  await expect.poll(() => project).toBeUndefined();
  await setHidden(false);
  await expect.poll(() => project).toBeDefined();
  await ui.press("toggle-panel");
  await expect.poll(() => project).toBeUndefined();
});
