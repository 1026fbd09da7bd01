import type { Terminal } from "@xterm/xterm";
import type { Size } from "./stream";

const scrollbarPx = 12;

/** The size at which the terminal, in its present font, fills `frame`. */
export function sizeToFill(frame: HTMLElement, xterm: Terminal): Size {
  const { width, height } = (frame.querySelector(".xterm-screen") as HTMLElement).style;
  const cells = (room: number, cell: number, most: number) => Math.min(most, Math.max(2, Math.floor(room / cell)));
  return {
    cols: cells(frame.clientWidth - scrollbarPx, Number.parseFloat(width) / xterm.cols, 1000),
    rows: cells(frame.clientHeight, Number.parseFloat(height) / xterm.rows, 500),
  };
}

/** Draws a terminal that is larger than `room` smaller, so that all of it shows. */
export function shrinkInto(frame: HTMLElement, xterm: Terminal, room: Size): void {
  const scale = Math.min(1, room.cols / xterm.cols, room.rows / xterm.rows);
  frame.style.setProperty("--scale", String(scale));
  frame.toggleAttribute("data-shrunk", scale < 1);
}
