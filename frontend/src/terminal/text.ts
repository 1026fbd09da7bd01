/** Removes control characters but tab and newline, so that pasted text cannot end the paste or press keys. */
export function pastable(text: string): string {
  return text.replace(/[^\P{Cc}\t\n\r]/gu, "");
}

/** Quotes a path as one word for bash or zsh. */
export function shellQuote(path: string): string {
  if (/^[\p{L}\p{N}_@%+:,./-]+$/u.test(path)) return path;
  if (!/\p{Cc}/u.test(path)) return `'${path.replaceAll("'", "'\\''")}'`;
  const hex = (char: string) =>
    [...new TextEncoder().encode(char)].map((byte) => `\\x${byte.toString(16).padStart(2, "0")}`);
  return `$'${path.replace(/[\p{Cc}'\\]/gu, (char) => hex(char).join(""))}'`;
}
