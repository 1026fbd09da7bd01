import { expect, test } from "vitest";
import { blocksOf, longestLine, parse } from "./blocks";

const same = (count: number) => " same\n".repeat(count);
const shape = (hunks: string, folds = (_: number) => true) =>
  blocksOf(parse(`@@ -1,9 +1,9 @@\n${hunks}`, true).lines, folds).map(({ folded, lines }) =>
    folded ? `fold ${lines.length}` : lines.map(({ type }) => type[0]).join(""),
  );

test("unchanged stretches fold, but for three lines beside each change", () => {
  const hunks = `${same(10)}-a\n+b\n${same(8)}+c\n${same(20)}`;
  expect(shape(hunks)).toEqual(["fold 7", "nnndinnnnnnnninnn", "fold 17"]);
  expect(shape(hunks, (start) => start !== 0)).toEqual(["nnnnnnnnnndinnnnnnnninnn", "fold 17"]);
});

test("a line stays in the block of the one that it replaces", () => {
  const blocks = shape(`${same(1)}${"-a\n".repeat(30)}${"+b\n".repeat(30)}`);
  expect(blocks.join("")).toBe(`n${"di".repeat(30)}`);
  expect(blocks.map((block) => block.at(-1))).toEqual(["i", "i", "i"]);
});

test("content that looks like a diff's own headings is content", () => {
  const { lines } = parse("@@ -1,2 +1,2 @@\n--- a/x\n+++ b/x\n diff --git a b\n", false);
  expect(lines.map(({ content }) => content)).toEqual(["-- a/x", "++ b/x", "diff --git a b"]);
});

test("a lost final newline and a cut line are said", () => {
  const { lines, ending } = parse(`@@ -1 +1 @@\n-a\n+${"b".repeat(longestLine + 7)}\n\\ No newline\n`, false);
  expect(ending).toBe("The new file does not end with a newline.");
  expect(lines[1]?.content).toMatch(/b … and 7 more characters$/);
});
