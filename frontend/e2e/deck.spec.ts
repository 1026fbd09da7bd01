import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./fixtures";
import { bash, call } from "./world";

const deckOf = (page: Page) => page.getByRole("region", { name: "Virtual deck" });

const key = (page: Page, name: string | RegExp) => deckOf(page).getByRole("button", { name, exact: true });

async function openDeck(page: Page, model: string): Promise<void> {
  await page.getByRole("contentinfo").getByRole("button", { name: "Virtual deck" }).click();
  await deckOf(page).getByLabel("Model").selectOption(model);
}

/** A key ignores presses for a moment after it changes, and gives no sign of that. */
async function pressUntil(pressed: Locator, outcome: () => unknown): Promise<void> {
  await expect(pressed).toBeVisible();
  await expect(async () => {
    if (await outcome()) return;
    await pressed.click({ timeout: 500 });
    expect(await outcome()).toBeTruthy();
  }).toPass({ intervals: [200] });
}

test("the virtual deck allows a command, and a careful one only with a long press", async ({ ui, page, world }) => {
  await world.script("tidy", bash("touch a"), bash("rm a"), bash("rm README.md"));
  await openDeck(page, "original-mk2");
  await world.run("new", "--title", "Tidy", "tidy");
  await expect(key(page, "touch a").locator("img")).toHaveJSProperty("naturalWidth", 144);
  await ui.expectAccessible();
  await pressUntil(key(page, "Allow"), () => world.has("a"));

  // Show proves that this page's keys take presses, and Back that the short press has been heard.
  const allow = key(page, "Hold to allow");
  await pressUntil(key(page, "rm a"), () => key(page, "Show in window").isVisible());
  await pressUntil(key(page, "Show in window"), () => ui.card.isVisible());
  await allow.click();
  await key(page, "‹ Back").click();
  await expect(key(page, "‹ Back")).toBeHidden();
  expect((await world.asks()).map(({ detail }) => detail)).toEqual(["rm a"]);
  await expect(ui.terminal).toBeFocused();

  await expect(async () => {
    await allow.click({ delay: 1100 });
    expect((await world.asks())[0]?.detail).not.toBe("rm a");
  }).toPass();
  await expect(ui.card).toContainText("rm README.md");
  expect(["a", "README.md"].filter((name) => world.has(name))).toEqual(["README.md"]);

  await ui.press("virtual-deck");
  for (const arrow of ["Down", "Down", "Right", "Right", "Right", "Right"]) await page.keyboard.press(`Arrow${arrow}`);
  await expect(allow).toBeFocused();
  await expect(async () => {
    await page.keyboard.press("Space", { delay: 1100 });
    expect(await world.asks()).toEqual([]);
  }).toPass({ intervals: [0] });
  await expect.poll(() => world.has("README.md")).toBe(false);
});

test("a Plus answers a question with its dial, strip and keys", async ({ ui, page, world }) => {
  const options = ["SQLite", "Postgres"].map((label) => ({ label, description: label }));
  const questions = [{ question: "Which database?", header: "Store", multiSelect: false, options }];
  await world.script("ask me", call("AskUserQuestion", { questions }));
  await world.script("make it", bash("touch made"));
  await openDeck(page, "plus");
  await world.run("new", "--title", "Maker", "make it");
  await expect(key(page, /^Strip: Maker/)).toBeVisible();
  await world.run("new", "--title", "Asker", "ask me");
  await expect(key(page, /^Strip: Maker.*1 of 2/)).toBeVisible();

  await key(page, "Asks dial: turn right").click();
  await key(page, /^Strip: Asker.*Which database\?/).click();
  await expect(ui.card).toContainText("Which database?");
  await ui.expectAccessible();
  await key(page, "Asks dial: press").click();
  await pressUntil(key(page, "Postgres"), () => ui.card.isHidden());
  await expect.poll(() => world.heard()).toContain('Which database?"="Postgres"');
});

test("the pedal acts only on the ask that the window shows whole", async ({ ui, page, world }) => {
  await world.script("first", bash("touch first"));
  await world.script("second", bash(`touch second${"\n".repeat(12)}touch end`));
  await world.run("new", "--title", "First", "first");
  await expect.poll(() => world.asks()).toHaveLength(1);
  await world.run("new", "--title", "Second", "second");
  await expect.poll(() => world.asks()).toHaveLength(2);
  await openDeck(page, "pedal");
  const hint = page.locator(".deck [role=status]");
  const expectOnShow = (title?: string) => expect(hint).toContainText(title ?? "No request is in full view");

  await expectOnShow();
  await pressUntil(key(page, "Deny"), () => ui.card.isVisible());
  await expectOnShow("First");

  await ui.press("palette");
  await expectOnShow();
  await page.keyboard.press("Escape");
  await expectOnShow("First");

  const setHidden = (value: boolean) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await setHidden(true);
  await expectOnShow();
  await setHidden(false);
  await expectOnShow("First");

  const grip = key(page, /^Virtual deck: drag/);
  await grip.dragTo(ui.card.getByRole("heading"));
  await expectOnShow();
  await ui.answerWith("allow");
  await expect(ui.card).toContainText("Bring all of this request into view");
  await grip.dragTo(ui.tab("First"));
  await expectOnShow("First");

  await ui.button("Hide the request").click();
  await expectOnShow();
  await pressUntil(key(page, "Allow"), () => ui.card.isVisible());
  await expectOnShow("First");

  await ui.row("Second").click();
  await expect(ui.button("Show the whole request")).toBeVisible();
  await expectOnShow();

  // In the list it is the outlined card, also when the window has lost the focus.
  await ui.press("needs-you");
  await ui.card.first().dispatchEvent("focusout");
  await grip.dragTo(ui.button("Settings"));
  await expectOnShow("First");
  expect(await world.asks()).toHaveLength(2);

  await pressUntil(key(page, "Next"), () => ui.terminal.isVisible());
  await grip.dragTo(ui.tab("First"));
  await expectOnShow("Second");
  await pressUntil(key(page, "Allow"), () => ui.card.isHidden());
  await expect.poll(() => world.has("end")).toBe(true);
  expect((await world.asks()).map(({ detail }) => detail)).toEqual(["touch first"]);
});

test("the deck is remembered, blank without a backend, and has no socket while closed", async ({ ui, page, world }) => {
  const sockets = new Set();
  page.on("websocket", (socket) => {
    if (!socket.url().includes("/deck/")) return;
    sockets.add(socket);
    socket.on("close", () => sockets.delete(socket));
  });
  await ui.press("palette");
  await ui.enter("virtual deck");
  await deckOf(page).getByLabel("Model").selectOption("neo");
  await key(page, /^Virtual deck: drag/).press("ArrowDown");
  const place = await deckOf(page).boundingBox();
  await page.reload();
  await expect(key(page, "No tasks yet")).toBeVisible();
  await expect(deckOf(page).locator("img")).toHaveCount(8 + 2 + 1);
  expect(await deckOf(page).boundingBox()).toEqual(place);

  process.kill(JSON.parse(await world.run("status", "--json")).pid, "SIGKILL");
  await expect(deckOf(page).locator("img")).toHaveCount(0);
  sockets.clear();
  await world.run("ls");
  await expect(key(page, "No tasks yet")).toBeVisible();

  expect(sockets.size).toBe(1);
  await ui.button("Close the virtual deck").click();
  await expect.poll(() => sockets.size).toBe(0);
});
