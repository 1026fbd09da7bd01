import type { Page } from "@playwright/test";
import { expect, test } from "../e2e/fixtures";

const panes = 50;
const floods = 5;
const line = "INFO request served in 12 ms by worker 7 with status 200 and a body of 5120 bytes";

/** Times from the next key until the first frame whose screen holds `text` has been painted. */
async function timeUntilShown(page: Page, text: string, act: () => Promise<unknown>): Promise<number> {
  const watch = await page.evaluateHandle((wanted) => {
    const rows = document.querySelector(".xterm-rows") as HTMLElement;
    const elapsed = new Promise<number>((resolve) => {
      const ended = new AbortController();
      let start = 0;
      const observer = new MutationObserver(() => {
        if (!start || !rows.textContent?.includes(wanted)) return;
        observer.disconnect();
        ended.abort();
        // xterm.js draws in an animation frame, so the next task runs after that frame's paint.
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now() - start);
        port2.postMessage(0);
      });
      observer.observe(rows, { subtree: true, childList: true });
      const begin = (event: KeyboardEvent) => {
        start = event.timeStamp; // the last one counts, after any modifiers
      };
      addEventListener("keydown", begin, { capture: true, signal: ended.signal });
    });
    return { elapsed };
  }, text);
  await act();
  return watch.evaluate(({ elapsed }) => elapsed);
}

function report(measure: string, samples: number[], target: number): void {
  const at = (share: number) => samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * share) - 1]?.toFixed(1);
  console.log(`| ${measure} | ${at(0.5)} ms | ${at(0.95)} ms | ${target} ms |`);
}

test("key to glyph and tab switch, with 50 panes of which 5 flood", async ({ ui, page, world }) => {
  const start = (title: string, script: string) =>
    world.run("new", "--shell", "--title", title, "--size", "120x40", "--", "sh", "-c", script);
  const quiet = Array.from({ length: panes - floods }, (_, n) => `quiet-${n}.`);
  for (const title of quiet) await start(title, `seq -f '%05g ${line}' 10000; echo ${title}; cat`);
  for (const title of quiet) await ui.row(title).click();
  for (let n = 0; n < floods; n++) await start(`flood-${n}`, `yes '${line}'`);
  await expect(page.locator(".task-row")).toHaveCount(panes);

  // The pauses are a person's pace, and are not measured.
  const switches: number[] = [];
  for (const title of [...quiet, ...quiet]) {
    await page.waitForTimeout(150 + (switches.length % 17));
    switches.push(await timeUntilShown(page, title, () => ui.press("next-tab")));
  }

  const keys: number[] = [];
  for (let round = 0; round < 8; round++) {
    let typed = `round${round}:`;
    await page.keyboard.type(`\n${typed}`);
    for (const key of "abcdefghijklmnopqrstuvwxy") {
      typed += key;
      await page.waitForTimeout(40 + (keys.length % 17));
      keys.push(await timeUntilShown(page, typed, () => page.keyboard.press(key)));
    }
  }

  console.log("| In Chromium, 50 panes, 5 flooding | Median | p95 | Target at p95 |\n|---|---|---|---|");
  report("Key to echoed glyph", keys, 33);
  report("Tab switch, to a pane with 10,000 lines of history", switches, 50);
});
