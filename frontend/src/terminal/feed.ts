import type { Terminal } from "@xterm/xterm";

type Step = { data: Uint8Array | string; done?: () => void };

/**
 * Hands output to xterm.js a message at a time. Its own queue cannot be emptied,
 * and a tab that is left must not go on being parsed.
 */
export class Feed {
  private steps: Step[] = [];
  private busy = false;

  constructor(private readonly xterm: Pick<Terminal, "write">) {}

  /** Writes `data`, then calls `done` before anything later is parsed. */
  push(data: Uint8Array | string, done?: () => void): void {
    this.steps.push({ data, done });
    if (!this.busy) this.next();
  }

  discard(): void {
    this.steps = [];
  }

  private next(): void {
    const step = this.steps.shift();
    this.busy = step !== undefined;
    if (!step) return;
    this.xterm.write(step.data, () => {
      step.done?.();
      this.next();
    });
  }
}
