// Runs xterm.js for the differential tests of ptyhost/screen: one JSON request a
// line on standard input, one JSON answer a line on standard output.
import { createInterface } from "node:readline";
import xterm, { type IUnicodeVersionProvider } from "@xterm/headless";
import { applyWidths } from "../src/terminal/widths";
import { dump, rememberLinks, type State } from "./dump";

/** Each step writes (base64), then resizes, then dumps, as far as it asks to. */
interface Step {
  write?: string;
  cols?: number;
  rows?: number;
  dump?: boolean;
}

type Request = { cols: number; rows: number; steps: Step[] } | { widthsAfter: number };

async function run(cols: number, rows: number, steps: Step[]) {
  const term = new xterm.Terminal({ cols, rows, scrollback: 10000, allowProposedApi: true, logLevel: "off" });
  applyWidths(term);
  rememberLinks(term);
  const states: State[] = [];
  let replies = "";
  term.onData((data) => {
    replies += data;
  });
  for (const step of steps) {
    await new Promise<void>((done) => term.write(Buffer.from(step.write ?? "", "base64"), done));
    if (step.cols && step.rows) term.resize(step.cols, step.rows);
    if (step.dump) states.push(dump(term));
  }
  term.dispose();
  return { states, replies };
}

/** What the window's terminal is told about every code point that follows the given state, in base64. */
function widthsAfter(state: number): string {
  const properties = Buffer.alloc(0x110000);
  const register = (provider: IUnicodeVersionProvider) => {
    for (let codePoint = 0; codePoint < properties.length; codePoint++) {
      properties[codePoint] = provider.charProperties(codePoint, state);
    }
  };
  applyWidths({ unicode: { register, versions: [], activeVersion: "" } });
  return properties.toString("base64");
}

for await (const line of createInterface({ input: process.stdin })) {
  const request: Request = JSON.parse(line);
  const answer =
    "steps" in request ? await run(request.cols, request.rows, request.steps) : widthsAfter(request.widthsAfter);
  process.stdout.write(`${JSON.stringify(answer)}\n`);
}
