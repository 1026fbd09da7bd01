import type { IBuffer, IBufferCell, IBufferLine, Terminal } from "@xterm/headless";

/** A terminal's state, in the form that dump_test.go gives the screen model's. */
export interface State {
  history: string[];
  normal: string[];
  alternate: string[];
  settings: Record<string, string>;
}

/** The parts of xterm.js 6.0.0 that its public API does not show. */
interface Core {
  buffer: { scrollTop: number; scrollBottom: number; tabs: Record<number, boolean> };
  coreService: { isCursorHidden: boolean; decPrivateModes: { cursorStyle?: string; cursorBlink?: boolean } };
  coreMouseService: { activeEncoding: string };
  optionsService: { rawOptions: { convertEol: boolean } };
  _charsetService: { charset?: object };
  _inputHandler: { getAttrData(): Attributes };
  _oscLinkService: { registerLink(link: { uri: string }): number };
  addresses: Map<number, string>;
}

function coreOf(term: Terminal): Core {
  return (term as unknown as { _core: Core })._core;
}

/** Keeps every link's address for dump. xterm.js forgets one once a line that it was printed on is erased. */
export function rememberLinks(term: Terminal): void {
  const core = coreOf(term);
  const register = core._oscLinkService.registerLink.bind(core._oscLinkService);
  core.addresses = new Map();
  core._oscLinkService.registerLink = (link) => {
    const id = register(link);
    core.addresses.set(id, link.uri);
    return id;
  };
}

interface Attributes extends IBufferCell {
  fg: number;
  hasExtendedAttrs(): number;
  extended: { _ext: number; urlId: number; underlineColor: number };
}

const underlineFlag = 0x10000000;
const mouseModes = { none: 0, x10: 9, vt200: 1000, drag: 1002, any: 1003 };

function color(mode: number, value: number): string {
  return mode === 0 ? "" : `${"-bir"[mode >> 24]}${mode >> 24 === 3 ? value : value & 0xff}`;
}

function background(cell: IBufferCell): string {
  return color(cell.getBgColorMode(), cell.getBgColor());
}

function pen(core: Core, a: Attributes): string {
  const flags = [a.isBold(), a.isDim(), a.isItalic(), a.isBlink(), a.isInverse(), a.isInvisible(), a.isStrikethrough()];
  const letters = [...flags, a.isOverline()].map((on, i) => (on ? "bdikvhso"[i] : "")).join("");
  const { _ext, urlId, underlineColor } = a.extended;
  const underline =
    a.fg & underlineFlag ? `${(_ext >> 26) & 7}${color(underlineColor & 0x3000000, underlineColor & 0xffffff)}` : "";
  const link = a.hasExtendedAttrs() ? core.addresses.get(urlId) : "";
  return [letters, color(a.getFgColorMode(), a.getFgColor()), background(a), underline, link].join(",");
}

/** A line is its cells, each ending in "|" and after its {pen} if that differs from the last. */
function line(core: Core, row: IBufferLine, cols: number, cell: IBufferCell): string {
  let text = row.isWrapped ? "↪" : "";
  let last = ",,,,";
  for (let x = 0; x < cols; x += Math.max(cell.getWidth(), 1)) {
    row.getCell(x, cell);
    const chars = cell.getChars();
    const current = chars === "" ? `,,${background(cell)},,` : pen(core, cell as Attributes);
    if (current !== last) text += `{${current}}`;
    text += chars + (cell.getWidth() === 1 ? "|" : `|${cell.getWidth()}|`);
    last = current;
  }
  return text;
}

export function dump(term: Terminal): State {
  const core = coreOf(term);
  const { normal, active } = term.buffer;
  const lines = (buffer: IBuffer, from: number, length: number) =>
    Array.from({ length }, (_, y) => {
      const row = buffer.getLine(from + y);
      return row ? line(core, row, term.cols, buffer.getNullCell()) : "missing";
    });
  const { cursorStyle, cursorBlink } = core.coreService.decPrivateModes;
  const shape = ["block", "underline", "bar"].indexOf(cursorStyle ?? "") + 1;
  const settings = {
    cursor: [active.cursorX, active.cursorY],
    region: [core.buffer.scrollTop, core.buffer.scrollBottom],
    tabs: Object.keys(core.buffer.tabs).filter((x) => 0 < Number(x) && Number(x) < term.cols),
    pen: pen(core, core._inputHandler.getAttrData()).replace(/[^,]+$/, "link"),
    drawing: core._charsetService.charset !== undefined,
    cursorStyle: shape * 2 - (cursorBlink ? 1 : 0),
    cursorVisible: !core.coreService.isCursorHidden,
    mouse: mouseModes[term.modes.mouseTrackingMode],
    sgrMouse: core.coreMouseService.activeEncoding === "SGR",
    newline: core.optionsService.rawOptions.convertEol,
    cursorKeys: term.modes.applicationCursorKeysMode,
    keypad: term.modes.applicationKeypadMode,
    paste: term.modes.bracketedPasteMode,
    insert: term.modes.insertMode,
    origin: term.modes.originMode,
    reverseWrap: term.modes.reverseWraparoundMode,
    focus: term.modes.sendFocusMode,
    synchronized: term.modes.synchronizedOutputMode,
    wrap: term.modes.wraparoundMode,
  };
  return {
    history: lines(normal, 0, normal.baseY),
    normal: lines(normal, normal.baseY, term.rows),
    alternate: active.type === "alternate" ? lines(active, active.baseY, term.rows) : [],
    settings: Object.fromEntries(Object.entries(settings).map(([name, value]) => [name, String(value)])),
  };
}
