type KeyPress = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "altKey" | "shiftKey" | "metaKey">;

const punctuation: Record<string, string> = {
  BracketLeft: "[",
  BracketRight: "]",
  Comma: ",",
  Period: ".",
  Equal: "=",
  Minus: "-",
};

/** Spells a key press as the command table does, such as "ctrl+shift+k". */
export function chordOf(press: KeyPress): string {
  // Shift, Option and other alphabets change a key's character; then its position names it.
  const key = /^[a-z0-9[\],.=-]$/i.test(press.key)
    ? press.key
    : (punctuation[press.code] ?? press.code.replace(/^(Key|Digit)/, ""));
  const parts = [
    press.ctrlKey && "ctrl",
    press.altKey && "alt",
    press.shiftKey && "shift",
    press.metaKey && "cmd",
    key,
  ];
  return parts.filter(Boolean).join("+").toLowerCase();
}

const macSymbols: Record<string, string> = { ctrl: "⌃", alt: "⌥", shift: "⇧", cmd: "⌘", enter: "↩", return: "↩" };
const linuxNames: Record<string, string> = { cmd: "Super" };

/** Writes a chord for people: "⇧⌘T" on a Mac, "Ctrl+Shift+T" elsewhere. */
export function spell(chord: string, mac: boolean): string {
  const names = mac ? macSymbols : linuxNames;
  const parts = chord.split("+").map((part) => names[part] || part.replace(/^./, (c) => c.toUpperCase()));
  return parts.join(mac ? "" : "+");
}
