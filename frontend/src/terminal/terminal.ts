import { SearchAddon } from "@xterm/addon-search";
import { WebLinksAddon } from "@xterm/addon-web-links";
import { WebglAddon } from "@xterm/addon-webgl";
import { Terminal } from "@xterm/xterm";
import { openLink } from "../platform/links";
import { isMac } from "../platform/platform";
import type { Theme } from "../settings/theme";
import { Feed } from "./feed";
import { shrinkInto, sizeToFill } from "./fit";
import { extendKeyboard } from "./keyboard";
import { fontFamily, leastContrast, palettes } from "./look";
import { type Size, Stream } from "./stream";
import { pastable } from "./text";
import { applyWidths } from "./widths";

const resizeSettleMs = 60;

/** Ends a half-written sequence, resets the terminal, and shows the cursor, which a reset leaves alone. */
const wipe = "\x18\x1bc\x1b[?25h";

/**
 * The window's one terminal. It shows the active task, so other tabs cost nothing.
 * It always has its pane's size, and changes that size only on the person's own action.
 */
class PaneViewer {
  readonly search = new SearchAddon();
  /** The size that fills the view. */
  fittingSize: Size = { cols: 120, rows: 40 };

  private readonly frame = document.createElement("div");
  private readonly links = {
    activate: (event: MouseEvent, url: string) => (isMac ? event.metaKey : event.ctrlKey) && openLink(url),
    // A program chooses a link's text freely, so the real address is shown.
    hover: (_: MouseEvent, url: string) =>
      this.frame.setAttribute("title", `${url}\n${isMac ? "⌘" : "Ctrl"}-click to open`),
    leave: () => this.frame.removeAttribute("title"),
  };
  private readonly xterm = new Terminal({
    allowProposedApi: true,
    fontFamily,
    scrollback: 10_000,
    macOptionClickForcesSelection: true,
    linkHandler: this.links,
  });
  private readonly feed = new Feed(this.xterm);
  private stream?: Stream;
  /** The pane's size as last reported or requested. */
  private paneSize?: Size;
  private history?: Promise<void>;
  private theme: Theme = "dark";
  private resizing?: number;

  mount(parent: HTMLElement): void {
    parent.append(this.frame);
    if (this.xterm.element) return;
    const { xterm, frame } = this;
    frame.className = "terminal-frame";
    applyWidths(xterm);
    xterm.loadAddon(this.search);
    xterm.loadAddon(new WebLinksAddon(this.links.activate, this.links));
    xterm.open(frame);
    this.accelerate();
    this.hearInput();
    this.hearScrolling();
    this.hearResizing();
  }

  /** Shows a task's terminal, or none. */
  show(task: string | undefined): void {
    this.stream?.close();
    this.feed.discard();
    clearTimeout(this.resizing);
    this.stream = this.paneSize = this.history = undefined;
    this.frame.toggleAttribute("data-stale", true);
    if (task) this.follow(task, false);
  }

  /** Parsing the history takes many frames, so a tab opens without it, and scrolling or searching fetches it. */
  loadHistory(): Promise<void> {
    this.history ??= new Promise((loaded) => {
      if (this.stream) this.follow(this.stream.task, true, loaded);
    });
    return this.history;
  }

  focus(): void {
    this.xterm.focus();
  }

  get selection(): string {
    return this.xterm.getSelection();
  }

  paste(text: string): void {
    this.claimSize();
    this.xterm.paste(pastable(text));
    this.focus();
  }

  setTheme(theme: Theme): void {
    this.theme = theme;
    this.xterm.options = { theme: palettes[theme], minimumContrastRatio: leastContrast[theme] };
    this.sendColors();
  }

  setFontSize(fontSize: number): void {
    this.xterm.options.fontSize = fontSize;
    this.frame.style.fontSize = `${fontSize}px`;
    this.measure();
    if (this.paneSize && document.hasFocus()) this.claimSize();
  }

  private hearInput(): void {
    const { xterm, frame } = this;
    extendKeyboard(xterm, (text) => {
      this.claimSize();
      xterm.input(text);
    });

    // onData also carries focus and mouse reports, which are no reason to resize.
    xterm.onKey(() => this.claimSize());
    for (const type of ["pointerdown", "compositionend", "input"]) {
      frame.addEventListener(type, () => this.claimSize(), true);
    }
    xterm.onData((text) => this.stream?.send(new TextEncoder().encode(text)));
    xterm.onBinary((text) => this.stream?.send(Uint8Array.from(text, (char) => char.charCodeAt(0))));
    const onPaste = (event: ClipboardEvent) => {
      event.preventDefault();
      event.stopPropagation();
      this.paste(event.clipboardData?.getData("text/plain") ?? "");
    };
    xterm.element?.addEventListener("paste", onPaste, true);
  }

  private hearScrolling(): void {
    const { xterm, frame } = this;
    const early = { capture: true, passive: true };
    frame.addEventListener("wheel", (event) => event.deltaY < 0 && this.scrollBack(3), early);
    frame.addEventListener(
      "keydown",
      (event) => event.shiftKey && event.key === "PageUp" && this.scrollBack(xterm.rows - 1),
      early,
    );
    frame.querySelector(".scrollbar.vertical")?.addEventListener("pointerenter", () => this.scrollBack(0));
  }

  private hearResizing(): void {
    let laidOut = false;
    new ResizeObserver(() => {
      this.measure();
      clearTimeout(this.resizing);
      if (laidOut) this.resizing = window.setTimeout(() => this.claimSize(), resizeSettleMs);
      laidOut = true;
    }).observe(this.frame);

    // On a display of another density, cells round to another size.
    let density = devicePixelRatio;
    this.xterm.onRender(() => {
      if (density !== devicePixelRatio) this.measure();
      density = devicePixelRatio;
    });
  }

  /** Draws with the GPU where there is one. Emulated, that is slower than xterm.js's plain renderer. */
  private accelerate(): void {
    if (!document.createElement("canvas").getContext("webgl2", { failIfMajorPerformanceCaveat: true })) return;
    const webgl = new WebglAddon();
    webgl.onContextLoss(() => {
      webgl.dispose();
      this.measure();
    });
    this.xterm.loadAddon(webgl);
  }

  private follow(task: string, withHistory: boolean, onDrawn?: () => void): void {
    this.stream?.close();
    this.stream = new Stream(task, withHistory, ({ bytes, size, first, written }) => {
      if (first) {
        this.feed.discard();
        this.feed.push(wipe);
        this.sendColors();
      }
      if (size) {
        this.paneSize = size;
        this.feed.push("", () => {
          this.xterm.resize(size.cols, size.rows);
          shrinkInto(this.frame, this.xterm, this.fittingSize);
        });
      }
      this.feed.push(bytes, () => {
        written();
        if (!first) return;
        this.frame.toggleAttribute("data-stale", false);
        onDrawn?.();
      });
    });
  }

  /** The first scroll into the history fetches it, and then goes that many lines up. */
  private async scrollBack(lines: number): Promise<void> {
    const { xterm } = this;
    if (this.history || xterm.buffer.active.type !== "normal") return;
    await this.loadHistory();
    xterm.scrollLines(-lines);
  }

  /** The host answers a program's colour queries with these. */
  private sendColors(): void {
    const { foreground, background } = palettes[this.theme];
    const rgb = (color: string) => Number.parseInt(color.slice(1), 16);
    this.stream?.send({ type: "colors", foreground: rgb(foreground), background: rgb(background) });
  }

  private claimSize(): void {
    const { cols, rows } = this.fittingSize;
    if (this.paneSize?.cols === cols && this.paneSize.rows === rows) return;
    this.paneSize = this.stream && this.fittingSize;
    this.stream?.send({ type: "resize", cols, rows });
  }

  private measure(): void {
    this.fittingSize = sizeToFill(this.frame, this.xterm);
    shrinkInto(this.frame, this.xterm, this.fittingSize);
  }
}

export const terminal = new PaneViewer();
