import { readFileSync, statSync } from "node:fs";
import { expect, test, type Window } from "./fixtures";
import type { World } from "./world";

/** Starts a program that writes what it is sent to a file, and returns a reader of that. */
async function record(ui: Window, world: World, setUp = ""): Promise<() => string> {
  await ui.newShell();
  await ui.enter(`${setUp} stty raw -echo; : > keys; echo REC''ORDING; cat > keys`);
  await expect(ui.screen).toContainText("RECORDING");
  return () => readFileSync(world.file("keys"), "utf8");
}

test("Control keys, Escape and Shift+Enter reach the program, and shortcuts do not", async ({ ui, page, world }) => {
  const received = await record(ui, world, String.raw`printf '\e[?2004h';`);
  for (const key of ["Control+k", "Control+y", "Escape", "Tab", "Shift+Enter"]) await page.keyboard.press(key);
  await ui.press("allow");
  await ui.paste("one\x1b[201~\ntwo");
  await expect.poll(received).toBe("\x0b\x19\x1b\t\x1b\r\x1b[200~one[201~\rtwo\x1b[201~");
});

test("Korean typed as WebKit reports it arrives as whole syllables", async ({ ui, page, world }) => {
  const received = await record(ui, world);
  await ui.terminal.evaluate((field) => {
    for (const step of ["+ㅎ", "하", "한", "+ㄱ", "그", "글"]) {
      const inputType = step.startsWith("+") ? "insertText" : "insertReplacementText";
      field.dispatchEvent(new InputEvent("input", { inputType, data: step.slice(-1), bubbles: true }));
      field.dispatchEvent(new KeyboardEvent("keydown", { key: step.slice(-1), keyCode: 229, bubbles: true }));
    }
  });
  await expect(page.locator(".syllable")).toHaveText("글");
  await page.keyboard.press("Enter");
  await expect.poll(received).toBe("한글\r");
});

test("an 8 MB paste arrives whole, and a longer one is refused", async ({ ui, page, world }) => {
  await record(ui, world);
  await ui.paste("x".repeat((8 << 20) + 1));
  await expect(page.getByRole("alert")).toContainText("over the limit of 8 MB");
  await ui.paste("x".repeat(8 << 20));
  await expect.poll(() => statSync(world.file("keys")).size).toBe(8 << 20);
});

test("looking leaves a pane's size alone, and typing takes it", async ({ ui, page, world }) => {
  await world.run("new", "--shell", "--title", "Wide", "--size", "250x70");
  await ui.row("Wide").click();
  await world.run("keys", "Wide", "stty size\r");
  await expect(ui.screen).toContainText("70 250");
  const [screen, strip] = await Promise.all([ui.screen.boundingBox(), ui.strip.boundingBox()]);
  expect(screen && screen.x + screen.width).toBeLessThanOrEqual(1280);
  expect(screen && screen.y + screen.height).toBeLessThanOrEqual(strip?.y ?? 0);

  const rows = ui.screen.locator("> div");
  await page.keyboard.press("Space");
  await expect(rows).not.toHaveCount(70);
  const fitting = await rows.count();
  await ui.enter("stty size");
  await expect(ui.screen).toContainText(`${fitting} `);

  await ui.press("font-bigger");
  await expect.poll(() => rows.count()).toBeLessThan(fitting);
  expect(await world.run("config", "get", "terminal.font_size")).toBe("14");
  await page.setViewportSize({ width: 1280, height: 1100 });
  await expect.poll(() => rows.count()).toBeGreaterThan(fitting);
});

test("history survives a flood and a tab switch, and can be searched and copied", async ({ ui, page }) => {
  const sockets = new Set<unknown>();
  page.on("websocket", (socket) => {
    socket.on("framereceived", () => sockets.add(socket));
    socket.on("close", () => sockets.delete(socket));
  });
  await ui.newShell();
  await ui.enter("seq 400000; echo nee''dle; seq 5000; echo fini''shed");
  await expect(ui.screen).toContainText("finished");
  await ui.newShell();
  await expect.poll(() => sockets.size).toBe(1);
  await ui.press("tab-1");
  await expect(ui.screen).toContainText("finished");

  await ui.screen.hover({ force: true });
  await page.mouse.wheel(0, -100);
  await expect(ui.screen).not.toContainText("finished");
  await expect(ui.screen).toContainText("4990");
  await ui.press("tab-2");
  await expect(ui.screen).not.toContainText("4990");
  await ui.press("tab-1");

  await ui.press("find");
  await page.keyboard.type("needle");
  await expect(page.getByRole("search")).toContainText("1 of 1");
  await expect(ui.screen).toContainText("needle");
  await ui.expectAccessible();
  await page.keyboard.press("Escape");
  await expect(ui.terminal).toBeFocused();
  await ui.screen.getByText("needle").click({ button: "right", force: true });
  await page.getByRole("menuitem", { name: "Copy" }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe("needle");
});

test("web links open, plain or marked up, and other schemes do not", async ({ ui, page, world }) => {
  const address = `${world.paths.model_url}/heard`;
  const link = (target: string, text: string) => String.raw`\e]8;;${target}\a${text}\e]8;;\a\n`;
  await ui.newShell();
  await ui.enter(
    String.raw`printf '\e[H\e[2J${link(world.file("README.md").replace("/", "file:///"), "local")}${link(`${address}?marked`, "marked")}${address}?plain\n'`,
  );
  await expect(ui.screen).toHaveText(/^local/);
  const follow = async (row: number) => {
    const target = ui.screen.locator("> div").nth(row);
    await target.hover({ position: { x: 20, y: 8 }, force: true });
    await target.click({ position: { x: 12, y: 8 }, force: true, modifiers: ["ControlOrMeta"] });
  };
  for (const row of [0, 1, 2]) await follow(row);
  const opened = () =>
    page
      .context()
      .pages()
      .slice(1)
      .map((tab) => tab.url())
      .sort();
  await expect.poll(opened).toEqual([`${address}?marked`, `${address}?plain`]);
});

test("a task that was killed looks failed, and one that left does not", async ({ ui, page, world }) => {
  await ui.newShell();
  await ui.enter("exit");
  await expect(ui.strip).toHaveAttribute("data-state", "ended");
  await ui.newTask("Doomed", "");
  await expect(ui.strip).toHaveAttribute("data-state", "idle");
  const doomed = (await world.tasks()).find(({ title }) => title === "Doomed");
  process.kill(doomed?.pid ?? Number.NaN, "SIGKILL");
  await expect(ui.strip).toContainText("Ended with an error");
  for (const part of [ui.strip, ui.row("Doomed"), ui.tab("Doomed")]) {
    await expect(part.locator(".state-icon")).toHaveAttribute("data-state", "error");
  }
  await expect(ui.strip).toHaveAttribute("data-state", "error");
  await expect(page.getByRole("contentinfo")).toContainText("1 failed");
  await ui.expectAccessible();
});
