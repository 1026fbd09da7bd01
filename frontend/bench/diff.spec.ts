import { inProject, openPane } from "../e2e/changes";
import { expect, test } from "../e2e/fixtures";

const rounds = 20;

test("a diff of 10,000 lines opens", async ({ ui, page, world }) => {
  const write = (word: string) => `seq -f 'export const value%g = compute("${word}", { retries: 3 });' 5000 >large.ts`;
  await inProject(world, `${write("old")}; git add .; git commit -qm base; ${write("new")}`);
  await ui.newShell();
  const row = (await openPane(ui, "Changes")).getByRole("button", { name: "large.ts +5000 −5000" });

  console.log("| In Chromium, click to painted lines | First | Median | p95 | Target |\n|---|---|---|---|---|");
  for (const layout of ["Unified", "Side by side"]) {
    const samples: number[] = [];
    for (let round = 0; round < rounds; round++) {
      const elapsed = await row.evaluate(async (button: HTMLElement) => {
        const start = performance.now();
        button.click();
        while (!document.querySelector(".diff-code")) await new Promise(requestAnimationFrame);
        await new Promise((resolve) => setTimeout(resolve)); // after that frame's paint
        return performance.now() - start;
      });
      samples.push(elapsed);
      if (round === rounds - 1) await ui.button("Side by side").click();
      await page.keyboard.press("Escape");
      await expect(ui.dialog).toBeHidden();
    }
    const sorted = samples.toSorted((a, b) => a - b);
    const figures = [samples[0], sorted[rounds / 2], sorted[rounds * 0.95 - 1]].map((ms) => `${ms?.toFixed(0)} ms`);
    console.log(`| A 10,000-line diff, ${layout.toLowerCase()} | ${figures.join(" | ")} | 300 ms |`);
  }
});
