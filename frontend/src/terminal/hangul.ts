const isJamo = (text: string) => /^[\u3131-\u318e]$/.test(text);
const isHangul = (text: string) => /^\p{Script=Hangul}+$/u.test(text);

/**
 * WebKit on macOS composes Korean without composition events: it inserts a letter and then
 * replaces it as the syllable grows. xterm.js would send the letter and drop the replacements,
 * so this holds a syllable back until it is complete.
 */
export class Syllables {
  private pending = "";

  constructor(
    private readonly send: (text: string) => void,
    private readonly preview: (text: string) => void,
  ) {}

  /** Reports whether it took the event, which xterm.js must then not see. */
  input({ inputType, data, isComposing }: Pick<InputEvent, "inputType" | "data" | "isComposing">): boolean {
    const text = data ?? "";
    if (isComposing || !(this.pending || (inputType === "insertText" && isJamo(text)))) return false;
    const all = inputType === "insertText" ? this.pending + text : text;
    // A final consonant can move on to the next syllable, so only the last one can still change.
    const open = isHangul(all.slice(-1)) ? all.slice(-1) : "";
    this.advance(all.slice(0, all.length - open.length), open);
    return true;
  }

  /** Reports whether the key belongs to the syllable. Any other key completes it. */
  keydown({ key, keyCode, isComposing }: Pick<KeyboardEvent, "key" | "keyCode" | "isComposing">): boolean {
    const takenByInputMethod = keyCode === 229;
    if (takenByInputMethod && key !== "Enter") return !isComposing && (this.pending !== "" || isJamo(key));
    if (key !== "Shift") this.flush();
    return false;
  }

  flush(): void {
    if (this.pending) this.advance(this.pending, "");
  }

  private advance(complete: string, pending: string): void {
    this.pending = pending;
    if (complete) this.send(complete);
    this.preview(pending);
  }
}
