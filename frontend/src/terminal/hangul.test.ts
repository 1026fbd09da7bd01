import { expect, test } from "vitest";
import { Syllables } from "./hangul";

/** Plays input events: "+" inserts, "-" deletes, and anything else replaces. */
function play(steps: string): string[] {
  const sent: string[] = [];
  const syllables = new Syllables(
    (text) => sent.push(text),
    () => {},
  );
  for (const step of steps.split(",")) {
    const inputType = { "+": "insertText", "-": "deleteContentBackward" }[step[0] ?? ""] ?? "insertReplacementText";
    syllables.input({ inputType, data: step.replace(/^[+-]/, ""), isComposing: false });
    syllables.keydown({ key: "Shift", keyCode: 16, isComposing: false });
    syllables.keydown({ key: "ㄱ", keyCode: 229, isComposing: false });
  }
  syllables.keydown({ key: "Enter", keyCode: 13, isComposing: false });
  return sent;
}

test.each([
  ["+ㅎ,하,한,+ㄱ,그,글", ["한", "글"]],
  ["+ㄱ,가,간,가나,난", ["가", "난"]],
  ["+ㄱ,가,간,가,+나", ["가", "나"]],
  ["+ㅎ,하,한,+ ", ["한 "]],
  ["+ㅎ,하,ㅎ,-", []],
])("%s sends %j", (steps, want) => {
  expect(play(steps)).toEqual(want);
});

test("other text and real composition are left to xterm.js", () => {
  const syllables = new Syllables(
    () => expect.unreachable(),
    () => {},
  );
  expect(syllables.input({ inputType: "insertText", data: "a", isComposing: false })).toBe(false);
  expect(syllables.input({ inputType: "insertText", data: "한", isComposing: false })).toBe(false);
  expect(syllables.input({ inputType: "insertCompositionText", data: "ㅎ", isComposing: true })).toBe(false);
  expect(syllables.keydown({ key: "ㅎ", keyCode: 229, isComposing: true })).toBe(false);
});
