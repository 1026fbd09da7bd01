import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import table from "../src/commands/commands.json" with { type: "json" };
import { World } from "./world";

export { expect };

type CommandID = keyof typeof table;

const keyNames: Record<string, string> = { ctrl: "Control", alt: "Alt", shift: "Shift", cmd: "Meta" };

/** The window, as a person finds their way around it. */
export class Window {
  readonly terminal: Locator;
  readonly screen: Locator;
  readonly strip: Locator;
  readonly dialog: Locator;
  readonly card: Locator;

  constructor(readonly page: Page) {
    this.terminal = page.getByRole("textbox", { name: "Terminal input" });
    this.screen = page.locator(".xterm-rows");
    this.strip = page.getByRole("region", { name: "State" });
    this.dialog = page.getByRole("dialog");
    this.card = page.locator(".ask");
  }

  button(name: string, within: Page | Locator = this.page): Locator {
    return within.getByRole("button", { name, exact: true });
  }

  row(title: string): Locator {
    return this.page.locator(".task-row", { hasText: title });
  }

  tab(title: string): Locator {
    return this.page.locator(".tab", { hasText: title });
  }

  async press(command: CommandID): Promise<void> {
    const { browser, mac, linux } = table[command] as Record<string, string>;
    const chord = browser ?? (process.platform === "darwin" ? mac : linux) ?? "";
    await this.page.keyboard.press(chord.replace(/\w+/g, (part) => keyNames[part] ?? part));
  }

  /** Waits until the card takes presses, and then uses a shortcut. */
  async answerWith(command: CommandID, card = this.card): Promise<void> {
    await expect(card.locator(".ask-actions button").first()).toBeEnabled();
    await this.press(command);
  }

  async newTask(title: string, prompt: string, mode?: string): Promise<void> {
    await this.press("new-task");
    await this.page.getByLabel("First prompt").fill(prompt);
    await this.page.getByLabel("Title").fill(title);
    if (mode) await this.page.getByLabel("Permission mode").selectOption(mode);
    await this.button("Start task").click();
    await expect(this.tab(title)).toBeVisible();
  }

  async newShell(): Promise<void> {
    // A change can show before its dialog has closed, and a dialog takes the shortcuts.
    await expect(this.dialog).toHaveCount(0);
    const tabs = await this.page.locator(".tab").count();
    await this.press("new-shell");
    await expect(this.page.locator(".tab")).toHaveCount(tabs + 1);
    await expect(this.screen).toHaveText(/^\s*checkout-api \$\s*$/);
  }

  async enter(line: string): Promise<void> {
    await this.page.keyboard.type(`${line}\n`);
  }

  async paste(text: string): Promise<void> {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.page.keyboard.press(process.platform === "darwin" ? "Meta+v" : "Control+Shift+v");
  }

  /** Runs axe in both themes. A program's own colours in the terminal are not ours to judge. */
  async expectAccessible(within = "html"): Promise<void> {
    for (const colorScheme of ["dark", "light"] as const) {
      await this.page.emulateMedia({ colorScheme });
      await expect(this.page.locator("html")).toHaveAttribute("data-theme", colorScheme);
      await this.page.waitForFunction(() => !document.querySelector(".ask-actions > :last-child[aria-disabled=true]"));
      await this.page.waitForFunction(() => !document.getAnimations().some((each) => each instanceof CSSTransition));
      const { violations } = await new AxeBuilder({ page: this.page })
        .include(within)
        .exclude(".xterm-screen")
        .analyze();
      expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`))).toEqual(
        [],
      );
    }
  }
}

export const test = base.extend<{ world: World; ui: Window; withProject: boolean }>({
  withProject: [true, { option: true }],
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  world: async ({}, provide) => {
    const world = await World.create();
    await provide(world);
    await world.close();
  },
  ui: async ({ page, world, withProject }, provide) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
    if (withProject) await world.run("project", "add");
    await page.goto(await world.link());
    await expect(page.getByText("Connected", { exact: true })).toBeVisible();
    await provide(new Window(page));
    expect(faults).toEqual([]);
  },
});
