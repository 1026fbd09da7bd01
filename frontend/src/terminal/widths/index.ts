import type { IUnicodeHandling, IUnicodeVersionProvider } from "@xterm/xterm";
import { classRuns, graphemeSteps } from "./table";

const codePoints = 0x110000;
const classes = new Uint8Array(codePoints);
classRuns.forEach((run, i) => {
  const next = classRuns[i + 1];
  classes.fill(run & 15, run >> 4, next === undefined ? codePoints : next >> 4);
});

function charProperties(codePoint: number, preceding: number): number {
  return graphemeSteps[((preceding >> 1) << 4) | (classes[codePoint] ?? 0)] ?? 0;
}

const provider: IUnicodeVersionProvider = {
  version: "foredeck",
  charProperties,
  wcwidth: (codePoint) => ((charProperties(codePoint, 0) >> 1) & 3) as 0 | 1 | 2,
};

/**
 * Makes a terminal measure characters and join graphemes exactly as the pane host does.
 * The terminal must have been created with `allowProposedApi`.
 */
export function applyWidths(term: { readonly unicode: IUnicodeHandling }): void {
  term.unicode.register(provider);
  term.unicode.activeVersion = provider.version;
}
