import type { Page } from "@playwright/test";
import type { Presence } from "../src/api/types";
import { expect, test } from "./fixtures";

async function section(page: Page, name: string) {
  await page.getByRole("tab", { name }).click();
  // The section that was left stays for a frame.
  await expect(page.getByRole("dialog").getByRole("tabpanel")).toHaveCount(1);
}

/** Tells the backend what the desktop app would, on a watch stream of its own. */
function report(page: Page, presence: Omit<Presence, "task">) {
  return page.evaluateHandle(
    (message) => {
      const token = localStorage.getItem("foredeck.token");
      const socket = new WebSocket(`ws://${location.host}/api/watch`, ["foredeck", `token.${token}`]);
      socket.onopen = () => socket.send(message);
      return socket;
    },
    JSON.stringify({ task: "", ...presence }),
  );
}

test("each section saves its settings", async ({ ui, page, world }) => {
  const saved = (key: string) => expect.poll(() => world.run("config", "get", key));
  await ui.press("settings");
  await expect(ui.dialog).toContainText("while the desktop app runs");
  await ui.expectAccessible();
  await page.getByRole("radio", { name: "Dark" }).click();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await saved("appearance.theme").toBe("dark");
  await page.getByRole("switch", { name: "Start at login" }).click();
  await saved("desktop.start_at_login").toBe("true");
  await page.getByRole("switch", { name: "Stay awake" }).click();
  await saved("desktop.stay_awake").toBe("false");

  await section(page, "Notifications");
  const kinds = { Permissions: "permission", Questions: "question", Failures: "error", Finished: "finished" };
  for (const [name, kind] of Object.entries(kinds)) {
    await page.getByRole("switch", { name, checked: true }).click();
    await saved(`notify.${kind}`).toBe("false");
  }

  await section(page, "Stream Deck");
  await page.getByRole("slider", { name: "Brightness" }).press("Home");
  await saved("deck.brightness").toBe("10");
  await page.getByLabel("Dim after").selectOption("Never");
  await saved("deck.dim_after_minutes").toBe("0");
  await world.run("config", "set", "deck.dim_after_minutes", "7");
  await expect(page.getByLabel("Dim after")).toHaveValue("7");

  await section(page, "Checks");
  await expect(ui.dialog.getByRole("img", { name: "ok" }).first()).toBeVisible();
});

test("a global shortcut is recorded, refused, turned off and reset", async ({ ui, page, world }) => {
  const recorder = page.getByRole("button", { name: /^Allow: / });
  const saved = () => expect.poll(() => world.run("config", "get", "shortcut.allow"));
  const record = async (keys: string) => {
    await recorder.click();
    await expect(recorder).toHaveText("Press the keys…");
    await page.keyboard.press(keys);
  };
  await ui.press("settings");
  await section(page, "Global shortcuts");
  await record("Control+Alt+Enter");
  await saved().toBe("ctrl+alt+return");
  await record("Escape");
  await expect(recorder).toHaveAttribute("aria-pressed", "false");

  await record("Shift+a");
  await expect(page.getByRole("alert")).toContainText('not "shift+a"');
  await saved().toBe("ctrl+alt+return");
  await record(process.platform === "darwin" ? "Shift+Meta+j" : "Control+Shift+l");
  await expect(page.getByRole("alert")).toContainText("the window's shortcut for “Needs You”");
  await ui.expectAccessible();

  await ui.button("Turn off: Allow").click();
  await expect(recorder).toHaveText("Off");
  await saved().toBe("none");
  await ui.button("Reset: Allow").click();
  await saved().toBe("ctrl+alt+cmd+y");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("what the desktop app reports shows while it runs", async ({ ui, page }) => {
  await report(page, { decks: [{ model: "Stream Deck XL", serial: "CL01" }] });
  await expect(ui.button("Deck connected")).toBeVisible();
  const desktop = await report(page, {
    decks: [{ model: "Stream Deck Mini", serial: "", problem: "Another program holds this deck." }],
    problems: [
      { setting: "shortcut.deny", detail: "shortcut.allow has it", fix: "Choose another." },
      { setting: "notify", detail: "they are not permitted", fix: "Permit them." },
    ],
  });
  await ui.button("A deck will not open").click();
  await expect(ui.dialog.getByRole("listitem").filter({ hasText: "XL" })).toContainText(/CL01.*Connected/);
  await expect(ui.dialog.getByRole("listitem").filter({ hasText: "Mini" })).toContainText("Another program holds");
  await ui.expectAccessible();
  await section(page, "Notifications");
  await expect(page.getByRole("alert")).toHaveText("They are not permitted. Permit them.");
  await section(page, "Global shortcuts");
  await expect(page.locator(".setting", { hasText: "Deny" })).toContainText("“Allow” has it. Choose another.");

  await desktop.evaluate((socket) => socket.close());
  await expect(page.getByRole("alert")).toHaveCount(0);
});
