import type { Terminal } from "@xterm/xterm";
import { chordOf } from "../commands/keys";
import { isMac } from "../platform/platform";
import { Syllables } from "./hangul";

const extraKeys: Record<string, string> = {
  "shift+enter": "\x1b\r", // what agents read as a new line in the prompt
  // A Mac's keys for editing text, as readline knows them.
  ...(isMac && {
    "alt+arrowleft": "\x1bb",
    "alt+arrowright": "\x1bf",
    "cmd+arrowleft": "\x01",
    "cmd+arrowright": "\x05",
    "cmd+backspace": "\x15",
  }),
};

/** Adds to xterm.js's keyboard: the keys above, composed Korean, and no repeats of a key pressed elsewhere. */
export function extendKeyboard(xterm: Terminal, type: (text: string) => void): void {
  const root = xterm.element as HTMLElement;
  const textarea = xterm.textarea as HTMLTextAreaElement;
  const preview = document.createElement("span");
  preview.className = "syllable";
  textarea.after(preview);
  const syllables = new Syllables(type, (text) => {
    preview.textContent = text;
    // xterm.js keeps its hidden text field at the cursor.
    Object.assign(preview.style, { left: textarea.style.left, top: textarea.style.top });
  });
  root.addEventListener("input", (event) => syllables.input(event as InputEvent) && event.stopPropagation(), true);
  root.addEventListener("compositionstart", () => syllables.flush(), true);
  root.addEventListener("paste", () => syllables.flush(), true);

  let pressedHere = "";
  textarea.addEventListener("blur", () => {
    syllables.flush();
    pressedHere = "";
  });

  xterm.attachCustomKeyEventHandler((event) => {
    if (event.type !== "keydown") return true;
    if (syllables.keydown(event)) return false;
    if (!event.repeat) pressedHere = event.code;
    // Enter, still held from answering one ask, must not say yes to the agent's next dialog.
    const strayRepeat = event.code !== pressedHere;
    const extra = event.isComposing ? undefined : extraKeys[chordOf(event)];
    if (!strayRepeat && !extra) return true;
    event.preventDefault();
    if (extra && !strayRepeat) type(extra);
    return false;
  });
}
