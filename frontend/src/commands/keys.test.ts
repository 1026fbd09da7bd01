import { expect, test } from "vitest";
import table from "./commands.json";
import { chordOf, spell } from "./keys";

const rows: Record<string, string | boolean>[] = Object.values(table);

test.each([
  ["K", "KeyK", "ctrl+shift+k"],
  ["T", "KeyK", "ctrl+shift+t"], // Dvorak
  ["Л", "KeyK", "ctrl+shift+k"],
  ["!", "Digit1", "ctrl+shift+1"],
  ["}", "BracketRight", "ctrl+shift+]"],
  ["+", "Equal", "ctrl+shift+="],
])("%s at %s is %s", (key, code, want) => {
  expect(chordOf({ key, code, ctrlKey: true, shiftKey: true, altKey: false, metaKey: false })).toBe(want);
});

test("chords are spelled for each platform", () => {
  expect(spell("shift+cmd+t", true)).toBe("⇧⌘T");
  expect(spell("ctrl+shift+,", false)).toBe("Ctrl+Shift+,");
});

test.each([
  ["mac", /^(shift\+)?cmd\+.$/],
  ["linux", /^ctrl\+shift\+.$/],
  ["browser", /^alt\+shift\+.$/],
])("%s chords are unique and leave plain Control keys to the terminal", (platform, shape) => {
  const chords = rows.flatMap((row) => row[platform] ?? []);
  expect(new Set(chords).size).toBe(chords.length);
  for (const chord of chords) expect(chord).toMatch(shape);
});
