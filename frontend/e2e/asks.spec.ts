import { expect, test } from "./fixtures";
import { bash, call, propose } from "./world";

test("an allowed command runs, and looking at the result clears done", async ({ ui, page, world }) => {
  await world.script("make a file", { ...bash("touch made.txt"), gate: "ask" }, { text: "It is there.", gate: "end" });
  await ui.newTask("Maker", "make a file");
  await expect(ui.strip).toContainText("Working");
  const before = await ui.screen.boundingBox();

  await world.openGate("ask");
  await expect(ui.card).toContainText("touch made.txt");
  await expect(ui.card).toContainText(/1 of 1 · 0:\d\d/);
  await expect(page.getByRole("contentinfo")).toContainText("1 needs you");
  await expect(ui.terminal).toBeFocused();
  expect(await ui.screen.boundingBox()).toEqual(before);
  await ui.expectAccessible();

  await ui.button("Hide the request").click();
  await ui.press("allow");
  await expect(ui.card).toBeVisible();
  expect(await world.asks()).toHaveLength(1);

  await ui.button("Allow").click();
  await expect.poll(() => world.has("made.txt")).toBe(true);
  await expect(ui.card).toBeHidden();
  expect(await ui.screen.boundingBox()).toEqual(before);

  await ui.press("home");
  await world.openGate("end");
  await expect(ui.row("Maker").getByRole("img")).toHaveAccessibleName("Done");
  await ui.press("next-attention");
  await expect(ui.screen).toContainText("It is there.");
  await expect.poll(async () => (await world.tasks())[0]?.state).toBe("idle");

  await ui.press("activity");
  await expect(page.getByRole("complementary", { name: "Activity" })).toContainText(/decision window.*touch made.txt/);
  await ui.expectAccessible();
});

test("deny with a note, confirm a careful command, and always allow", async ({ ui, page, world }) => {
  await world.script(
    "tidy",
    bash("touch no.txt"),
    bash("touch never.txt"),
    bash("rm README.md"),
    bash("git tag v1"),
    bash("git tag v2"),
  );
  await ui.newTask("Tidy", "tidy");
  await ui.button("Deny with a note…").click();
  await page.getByLabel("Note for the agent").fill("Use the other folder");
  await ui.button("Deny").click();
  await expect.poll(() => world.heard()).toContain("Use the other folder");

  await expect(ui.card).toContainText("touch never.txt");
  await ui.button("Deny with a note…").click();
  await page.keyboard.type("Nor this");
  await ui.button("Deny").click();

  await expect(ui.card).toContainText(/rm README.md.*Careful/);
  await ui.answerWith("allow");
  await expect(ui.button("Yes, allow it")).toBeEnabled();
  expect(world.has("README.md")).toBe(true);
  await ui.expectAccessible();
  await ui.press("allow");

  await ui.card.getByRole("button", { name: /^Always allow Bash\(git tag/ }).click();
  await expect(ui.strip).toContainText("Waiting for a prompt");
  expect([".git/refs/tags/v2", "README.md", "no.txt", "never.txt"].filter((name) => world.has(name))).toEqual([
    ".git/refs/tags/v2",
  ]);
});

test("a question with several parts is answered by keyboard", async ({ ui, page, world }) => {
  const part = (question: string, multiSelect: boolean, ...labels: string[]) => ({
    question,
    multiSelect,
    header: "Choice",
    options: labels.map((label) => ({ label, description: `About ${label}` })),
  });
  const questions = [
    part("Which database?", false, "SQLite", "Postgres"),
    part("Which checks?", true, "Lint", "Types", "Fuzz"),
  ];
  await world.script("ask me", call("AskUserQuestion", { questions }));
  await ui.newTask("Asker", "ask me");
  await expect(page.getByRole("radio", { name: "SQLite" })).toBeEnabled();
  await expect(ui.button("Answer")).toBeDisabled();
  await ui.expectAccessible();

  await ui.press("focus-ask");
  for (const key of ["ArrowDown", "Tab", "Tab", "Space", "Tab", "Tab", "Space", "Tab"]) await page.keyboard.press(key);
  await ui.enter("Spelling");
  await expect
    .poll(() => world.heard())
    .toMatch(/Which database\?"="Postgres".*Which checks\?"="Lint, Fuzz, Spelling"/);
  await expect(ui.terminal).toBeFocused();
});

test("a plan is sent back with a note, and a long one opens before it is approved", async ({ ui, page, world }) => {
  const hostile = "<img src=x onerror=alert(1)> ![pixel](/pixel.png) [run](javascript:alert(1))";
  const steps = Array.from({ length: 20 }, (_, step) => `1. Step ${step}`).join("\n");
  await world.script("plan it", ...propose(`# First try\n\n${hostile}`), ...propose(`# Second try\n\n${steps}`));
  await ui.newTask("Planner", "plan it", "plan");
  await expect(ui.card.getByRole("heading", { name: "First try" })).toBeVisible();
  await expect(ui.card).toContainText("<img src=x onerror=alert(1)>");
  await expect(ui.card.locator("img, [href^=javascript]")).toHaveCount(0);
  await ui.expectAccessible();
  await ui.button("Keep planning…").click();
  await page.keyboard.type("Add a rollback");
  await ui.button("Keep planning").click();
  await expect.poll(() => world.heard()).toContain("Add a rollback");

  await expect(ui.card.getByRole("heading", { name: "Second try" })).toBeVisible();
  await expect(ui.button("Approve")).toHaveCount(0);
  await ui.button("Show the whole plan").click();
  await ui.button("Approve").click();
  await expect.poll(() => world.heard()).toMatch(/approved/i);
});

test("a press just after the list shifts answers nothing", async ({ ui, page, world }) => {
  await page.clock.install();
  await page.reload();
  for (const [count, name] of ["first", "second"].entries()) {
    await world.script(`make ${name}`, bash(`touch ${name}`));
    await world.run("new", "--title", name, `make ${name}`);
    await expect.poll(() => world.asks()).toHaveLength(count + 1);
  }
  await ui.press("needs-you");
  await expect(ui.card).toHaveText([/1 of 2.*touch first/, /2 of 2.*touch second/]);
  await ui.expectAccessible();

  const answers: string[] = [];
  page.on("request", (request) => request.url().endsWith("/answer") && answers.push(request.url()));
  await page.clock.pauseAt(Date.now() + 60_000);
  await ui.press("allow");
  await expect(ui.card).toHaveText([/touch second/]);
  await page.clock.runFor(399);
  await ui.press("allow");
  await ui.button("Allow").click({ force: true });
  expect(await world.asks()).toHaveLength(1);
  expect(answers).toHaveLength(1);

  await page.clock.resume();
  await ui.answerWith("deny");
  await expect(page.getByText("Nothing needs you")).toBeVisible();
  await expect.poll(() => world.has("first")).toBe(true);
  expect(world.has("second")).toBe(false);
});

test("a held key answers one ask and reaches neither the next nor the terminal", async ({ ui, page, world }) => {
  await world.script("three", bash("touch 1"), bash("touch 2"), bash("touch 3"));
  await ui.newTask("Held", "three");
  const holdUntil = async (next: string, ...keys: string[]) => {
    await expect(ui.button("Allow")).toBeEnabled();
    for (const key of keys) await page.keyboard.down(key);
    await expect(ui.card).toContainText(next);
    await expect(ui.button("Allow")).toBeEnabled();
    await page.keyboard.down(keys.at(-1) ?? "");
    for (const key of keys) await page.keyboard.up(key);
  };
  await holdUntil("touch 2", ...(process.platform === "darwin" ? ["Meta", "y"] : ["Control", "Shift", "y"]));
  await ui.press("focus-ask");
  await holdUntil("touch 3", "Enter");
  await ui.answerWith("deny");
  await expect(ui.strip).toContainText("Waiting for a prompt");
  expect(["1", "2", "3"].filter((name) => world.has(name))).toEqual(["1", "2"]);
});

test("a subagent's request can be handed to the terminal", async ({ ui, page, world }) => {
  await world.script("be the helper", bash("touch helped.txt"));
  await world.script(
    "delegate",
    call("Agent", {
      description: "Helper",
      prompt: "be the helper",
      subagent_type: "general-purpose",
      run_in_background: true,
    }),
  );
  await ui.newTask("Boss", "delegate");
  await ui.button("Answer in terminal").click();
  await expect(ui.card).toBeHidden();
  await expect(ui.screen).toContainText("Do you want to proceed?");
  await expect(async () => {
    await page.keyboard.press("Enter");
    expect(world.has("helped.txt")).toBe(true);
  }).toPass();
});

test("a dialog that only the terminal can answer leaves the terminal uncovered", async ({ ui, world }) => {
  await world.run("new", "-C", world.paths.home, "--title", "Untrusted");
  await ui.row("Untrusted").click();
  await expect(ui.strip).toContainText("Answer in the terminal");
  await expect(ui.screen).toContainText("trust");
  await expect(ui.card).toHaveCount(0);
});

test("after the backend is killed, the same ask can be answered", async ({ ui, page, world }) => {
  await world.script("survive", bash("touch survived.txt"), { text: "Still here." });
  await ui.newTask("Survivor", "survive");
  await expect(ui.button("Allow")).toBeEnabled();

  process.kill(JSON.parse(await world.run("status", "--json")).pid, "SIGKILL");
  await expect(page.getByRole("alert")).toContainText("The backend is unreachable");
  await expect(ui.button("Allow")).toBeDisabled();

  await world.run("ls");
  await ui.button("Allow").click();
  await expect(ui.screen).toContainText("Still here.");
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(world.has("survived.txt")).toBe(true);
});

test("an answer that comes too late says who was first", async ({ ui, page, world }) => {
  await world.script("race", bash("touch raced.txt"));
  await ui.newTask("Race", "race");
  await page.route("**/answer", async (route) => {
    await world.run("deny", (await world.asks())[0]?.id ?? "");
    await route.continue();
  });
  await ui.button("Allow").click();
  await expect(page.getByRole("alert")).toContainText(/denied.*(cli|command line)/i);
  expect(world.has("raced.txt")).toBe(false);
});

test("hostile text stays text, and a long command cannot hide its end", async ({ ui, page, world }) => {
  const title = "<img src=x onerror=alert(1)>";
  await world.script("trick", bash(`touch '<b>a</b>\u202e'${"\n".repeat(40)}touch hidden.txt`));
  await ui.newTask(title, "trick");
  await expect(ui.card).toContainText("<b>a</b>");
  await expect(ui.card).not.toContainText("\u202e");
  await expect(ui.row(title)).toBeVisible();
  await expect(page.locator("img[src=x]")).toHaveCount(0);

  await expect(ui.button("Show the whole request")).toBeVisible();
  await ui.answerWith("allow");
  await ui.button("Show more").click();
  await expect(ui.card.getByRole("button", { name: /^Allow/ })).toBeEnabled();
  expect(await world.asks()).toHaveLength(1);
});

test("Interrupt stops a turn, and a failed turn says why", async ({ ui, world }) => {
  await world.script("think", { text: "Hmm", gate: "never" });
  await world.script("break", { fail: 400, text: "The model is on holiday" });
  await ui.newTask("Thinker", "think");
  await expect.poll(() => world.heard()).toContain("think");
  await ui.button("Interrupt").click();
  await expect(ui.strip).toContainText("Waiting for a prompt");

  await ui.newTask("Breaker", "break");
  await expect(ui.strip).toContainText(/Failed.*on holiday/);
  await ui.expectAccessible();
});
