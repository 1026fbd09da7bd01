import { expect, test } from "./fixtures";

test("a task is renamed, outlives its tab and a reload, and ends after a confirmation", async ({ ui, page, world }) => {
  await ui.newShell();
  await ui.enter("echo remem''bered");
  await ui.press("rename");
  await expect(page.getByLabel("Title")).toBeFocused();
  await ui.enter("Server");
  await expect(ui.tab("Server")).toBeVisible();
  await ui.newShell();
  await ui.press("previous-tab");

  await page.reload();
  await expect(page.locator(".tab")).toHaveCount(2);
  await expect(ui.screen).toContainText("remembered");
  expect(new URL(page.url()).pathname).toBe("/");

  await ui.press("close-tab");
  await expect(ui.tab("Server")).toHaveCount(0);
  await ui.press("palette");
  await ui.expectAccessible();
  await ui.enter("server");
  await expect(ui.screen).toContainText("remembered");
  await expect(ui.terminal).toBeFocused();

  await ui.press("end-task");
  await expect(ui.dialog).toContainText("End “Server”?");
  expect(await world.tasks()).toHaveLength(2);
  await ui.button("End task", ui.dialog).click();
  await expect(ui.row("Server")).toHaveCount(0);
  await expect(page.locator(".tab")).toHaveCount(1);

  await expect(ui.terminal).toBeFocused();
  await ui.enter("echo last''words; exit");
  await expect(ui.strip).toContainText("Ended");
  await page.reload();
  await expect(ui.screen).toContainText("lastwords");
  await ui.enter("into the void");
  await ui.press("find");
  await page.keyboard.type("lastwords");
  await expect(page.getByRole("search")).toContainText("1 of 1");
});

test("a dismissed draft is kept", async ({ ui, page }) => {
  await ui.press("new-task");
  await expect(page.getByLabel("First prompt")).toBeFocused();
  await page.keyboard.type("Half a thought");
  await page.keyboard.press("Escape");
  await ui.press("new-task");
  await expect(page.getByLabel("First prompt")).toHaveValue("Half a thought");
  await ui.expectAccessible();
});

test("a dropped link does not replace the page", async ({ ui }) => {
  const followed = await ui.button("Home").evaluate((target) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.setData("text/uri-list", "file:///dropped.txt");
    return target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
  expect(followed).toBe(false);
});

test("a browser whose token is refused is told how to get one", async ({ ui, page }) => {
  await page.evaluate(() => localStorage.setItem("foredeck.token", "stale"));
  await page.reload();
  await expect(page.getByRole("main")).toContainText("Run foredeck open");
  await ui.expectAccessible();
});

test.describe("on first use", () => {
  test.use({ withProject: false });

  test("a project is picked, and removed again", async ({ ui, page, world }) => {
    await ui.expectAccessible();
    await ui.button("Add project").click();
    await ui.button("checkout-api", ui.dialog).click();
    await ui.expectAccessible();
    await ui.enter("nowhere");
    await expect(ui.dialog.getByRole("alert")).toContainText("nowhere");
    await page.getByLabel("Folder").fill("~/checkout-api");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("main")).toContainText("~/checkout-api");
    await ui.expectAccessible();

    await ui.button("Remove checkout-api").click();
    await ui.button("Remove project").click();
    await expect(page.getByText("Welcome to Foredeck")).toBeVisible();
    expect(world.has("README.md")).toBe(true);
  });

  test("Home says that no agent is installed, until its path is given", async ({ ui, page, world }) => {
    const claude = await world.run("config", "get", "agents.claude.path");
    await world.run("config", "set", "agents.claude.path", "");
    await page.reload();
    const missing = page.getByRole("heading", { name: "Claude Code is missing" });
    await expect(missing).toBeVisible();
    await expect(page.getByRole("main").locator("code")).toContainText("install");
    await ui.expectAccessible();
    await page.getByLabel("Path of Claude Code").fill(claude);
    await page.keyboard.press("Enter");
    await expect(missing).toBeHidden();
  });
});

test("fonts that fail to load do not leave the window empty", async ({ ui, page, world }) => {
  await world.run("new", "--shell", "--title", "still here");
  await page.route("**/*.woff2", (route) => route.abort());
  await page.reload();
  await expect(ui.row("still here")).toBeVisible();
});
