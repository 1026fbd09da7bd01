import { readFile } from "node:fs/promises";
import type { Locator } from "@playwright/test";
import { inProject, openPane } from "./changes";
import { expect, test } from "./fixtures";

test("changes follow the files, and open as diffs", async ({ ui, page, world }) => {
  await inProject(world, `seq -f 'const n%g = "old";' 60 >app.ts; cp "$ICON" icon.png; git add .; git commit -qm base`);
  await ui.newShell();
  const pane = await openPane(ui, "Changes");
  await expect(pane).toContainText("No changes since the task began.");

  await inProject(
    world,
    `sed 's/n30 = "old"/n30 = "new"/' app.ts >next; mv next app.ts; git commit -qam edit
     mv README.md NOTES.md; echo >>icon.png; printf '<b>\\033[2J\\342\\200\\256</b>\\n' >page.html`,
  );
  const rows = pane.getByRole("listitem");
  await expect(rows).toHaveText([/NOTES.md/, /app.ts\+1 −1/, /icon.pngbinary/, /page.html\+1/]);
  await rows.nth(1).click();
  await expect(ui.dialog.locator(".diff-code-insert .diff-code-edit")).toHaveText("new");
  await expect(ui.dialog.locator(".diff-code-insert .token.keyword")).toHaveText("const");
  await expect(ui.dialog.getByRole("row")).toHaveCount(8);
  await ui.expectAccessible();
  await ui.button("Side by side").click();
  await expect(ui.dialog.getByRole("row", { name: "n30" })).toHaveText(/"old".*"new"/);
  await ui.button("Show 26 unchanged lines").click();
  await expect(ui.dialog).toContainText("const n1 =");
  await inProject(world, `sed 's/"new"/"newer"/' app.ts >next; mv next app.ts; git commit -qm again app.ts`);
  await expect(ui.dialog).toContainText('"newer"');

  await page.keyboard.press("ArrowRight");
  await expect(ui.dialog.getByRole("figure")).toHaveText([/^Before · \d+ × \d+/, /^After · \d+ × \d+/]);
  await page.keyboard.press("j");
  await expect(ui.dialog.locator(".diff-code-insert")).toHaveText("<b>\\x1b[2J\\u202e</b>");
  for (const _ of [1, 2, 3]) await page.keyboard.press("ArrowLeft");
  await expect(ui.dialog.getByRole("heading")).toHaveText("README.md → NOTES.md");
  await page.keyboard.press("Escape");

  await pane.getByLabel("Uncommitted").check();
  await expect(rows).toHaveText([/NOTES.md/, /icon.png/, /page.html/]);
});

test("a commit takes the chosen files, and a refusal keeps the message", async ({ ui, page, world }) => {
  await ui.newShell();
  await inProject(
    world,
    `echo a >mine; echo b >staged; git add staged
     printf '#!/bin/sh\\necho lint says no; exit 1' >.git/hooks/pre-commit; chmod +x .git/hooks/pre-commit`,
  );
  await openPane(ui, "Changes");
  await ui.button("Commit…").click();
  await ui.dialog.getByRole("checkbox", { name: "staged" }).uncheck();
  await inProject(world, "echo c >late");
  await expect(ui.dialog.getByRole("checkbox", { name: "late" })).not.toBeChecked();
  await page.getByLabel("Message").fill("Add mine");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(ui.dialog.getByRole("alert")).toContainText("lint says no");
  await ui.expectAccessible();

  await inProject(world, "rm .git/hooks/pre-commit");
  await ui.dialog.getByRole("button", { name: "Commit 1 file" }).click();
  await expect(ui.dialog).toBeHidden();
  const state = await inProject(world, "git show --format=%s --name-only; git status --porcelain");
  expect(state).toBe("Add mine\n\nmine\nA  staged\n?? late\n");
});

test("files are browsed, copied and downloaded, and never run", async ({ ui, page, world }) => {
  const svg = '<svg onload="document.title=1"/>\x1b\n';
  await inProject(world, `mkdir -p src/deep; printf %s '${svg}' >src/deep/pic.svg; seq 1000000 >large`);
  await ui.newShell();
  const pane = await openPane(ui, "Files");
  for (const name of ["src", "deep", "pic.svg"]) await ui.button(name, pane).click();
  await expect(ui.dialog.locator(".diff-code")).toHaveText('<svg onload="document.title=1"/>\\x1b');
  await ui.expectAccessible();
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await ui.button("Copy path").click();
  await expect.poll(clipboard).toBe("src/deep/pic.svg");
  await ui.button("Copy contents").click();
  await expect.poll(clipboard).toBe(svg);
  const [saved] = await Promise.all([page.waitForEvent("download"), ui.button("Download").click()]);
  expect([saved.suggestedFilename(), await readFile(await saved.path(), "utf8")]).toEqual(["pic.svg", svg]);
  await page.keyboard.press("Escape");

  await ui.button("deep", pane).click({ button: "right" });
  await page.getByRole("menuitem", { name: "Copy path" }).click();
  await expect.poll(clipboard).toBe("src/deep");

  await inProject(world, String.raw`printf 'caf\351' >latin.txt`);
  await ui.button("latin.txt", pane).click({ button: "right" });
  await page.getByRole("menuitem", { name: "Copy contents" }).click();
  await expect(page.getByText("It is not UTF-8 text")).toBeVisible();
  expect(await clipboard()).toBe("src/deep");

  const byPath = pane.getByRole("textbox");
  const open = (path: string) => byPath.fill(path).then(() => byPath.press("Enter"));
  await open("../elsewhere");
  await expect(pane.getByRole("alert")).toContainText("outside the checkout");
  await open("large");
  await expect(ui.dialog).toContainText("larger than 5 MB");
  await expect(ui.button("Download")).toBeDisabled();
  await page.keyboard.press("Escape");

  await open("src/deep");
  await expect(pane.getByRole("listitem")).toHaveText(["pic.svg"]);
  await inProject(world, "rm -r src/deep");
  await expect(pane.getByRole("alert")).toContainText("there is no src/deep");
  await inProject(world, "mkdir src/deep"); // an empty folder changes no revision
  await ui.button("Try again").click();
  await expect(pane).toContainText("Empty");
  await inProject(world, "mkdir src/deep/new");
  await ui.button("Refresh files").click();
  await expect(pane.getByRole("listitem")).toHaveText(["new"]);
  await ui.button("Back to the top folder").click();
  await expect(ui.button("README.md")).toBeVisible();
});

test("long lists draw only what is in sight, and every file is within reach", async ({ ui, page, world }) => {
  await inProject(world, "mkdir many; cd many; seq -f f%04g 5002 | xargs touch");
  await ui.newShell();
  const scrollThrough = async (list: Locator) => {
    await expect(list.getByText("f0001")).toBeVisible();
    expect(await list.getByRole("listitem").count()).toBeLessThan(60);
    await list.locator(".file-rows").evaluate((rows) => rows.scrollTo(0, rows.scrollHeight));
    await expect(list.getByText("f5000")).toBeVisible();
    await expect(list.getByText("and 2 more")).toBeVisible();
  };
  await scrollThrough(await openPane(ui, "Changes"));
  await expect(page.getByText("5002 files")).toBeInViewport();
  await ui.button("Commit…").click();
  await scrollThrough(ui.dialog);
  await ui.dialog.getByRole("checkbox", { name: "f5000" }).uncheck();
  await expect(ui.dialog.getByRole("button", { name: "Commit 4999 files" })).toBeVisible();
  await page.keyboard.press("Escape");

  const pane = await openPane(ui, "Files");
  await ui.button("many", pane).press("ArrowRight");
  for (let file = 1; file <= 60; file++) {
    const row = pane.getByTitle(`many/f${String(file).padStart(4, "0")}`);
    await row.waitFor();
    await page.keyboard.press("ArrowDown");
    await expect(row).toBeFocused();
  }
  await pane.locator(".file-rows").evaluate((rows) => rows.scrollTo(0, 0));
  await scrollThrough(pane);
  await expect(ui.button("README.md", pane)).toBeInViewport();
});
