import { type ChangeData, type HunkData, parseDiff } from "react-diff-view";

/** The most characters of one line that are drawn. A minified file would otherwise stall the window. */
export const longestLine = 5000;

const context = 3;
const linesPerBlock = 24;

/** A few lines that are drawn together, or a fold over unchanged ones. `start` counts from the top of the diff. */
export interface Block {
  start: number;
  folded: boolean;
  lines: ChangeData[];
}

/** Reads hunks. When `paired`, each removed line is followed by the one that replaces it. */
export function parse(hunks: string, paired: boolean): { lines: ChangeData[]; ending?: string } {
  const heading = "diff --git a/f b/f\n--- a/f\n+++ b/f\n";
  const [file] = parseDiff(heading + hunks, paired ? { nearbySequences: "zip" } : {});
  const lines = file?.hunks.flatMap(({ changes }) => changes) ?? [];
  for (const line of lines) {
    const over = line.content.length - longestLine;
    if (over > 0) line.content = `${line.content.slice(0, longestLine)} … and ${over} more characters`;
  }
  if (!file || file.oldEndingNewLine === file.newEndingNewLine) return { lines };
  return { lines, ending: `The ${file.newEndingNewLine ? "old" : "new"} file does not end with a newline.` };
}

/** Cuts lines into blocks, and folds each long unchanged stretch for whose start `folds` is true. */
export function blocksOf(lines: ChangeData[], folds: (start: number) => boolean): Block[] {
  const blocks: Block[] = [];
  let drawn = 0;
  const drawUpTo = (end: number) => {
    while (drawn < end) {
      let next = Math.min(drawn + linesPerBlock, end);
      if (lines[next - 1]?.type === "delete" && lines[next]?.type === "insert") next++; // they share a row
      blocks.push({ start: drawn, folded: false, lines: lines.slice(drawn, next) });
      drawn = next;
    }
  };
  let quietSince = 0;
  for (let at = 0; at <= lines.length; at++) {
    if (lines[at]?.type === "normal") continue;
    const start = quietSince === 0 ? 0 : quietSince + context;
    const end = at === lines.length ? at : at - context;
    if (end - start > context && folds(start)) {
      drawUpTo(start);
      blocks.push({ start, folded: true, lines: lines.slice(start, end) });
      drawn = end;
    }
    quietSince = at + 1;
  }
  drawUpTo(lines.length);
  return blocks;
}

/** Each line carries its own numbers, so the hunk's are only a key. */
export function hunkOf({ start, lines }: Block): HunkData {
  return { content: "", oldStart: start, newStart: start, oldLines: 0, newLines: 0, changes: lines };
}
