import { expect, test } from "vitest";
import { answerOf, choose, noReply, write } from "./replies";

const single = { text: "Which?", options: ["a", "b", "c"], hints: [], multi: false };
const multi = { ...single, multi: true };

test("of a choice and free text, the later one answers a single question", () => {
  const written = write(single, choose(single, noReply, "a"), " mine ");
  expect(answerOf(single, written)).toEqual(["mine"]);
  expect(answerOf(single, choose(single, written, "b"))).toEqual(["b"]);
});

test("a multiple choice toggles, keeps the options' order, and adds free text", () => {
  const reply = ["c", "b", "a", "b"].reduce((so, option) => choose(multi, so, option), noReply);
  expect(answerOf(multi, write(multi, reply, "mine"))).toEqual(["a", "c", "mine"]);
});

test("blank text is no answer", () => {
  expect(answerOf(single, write(single, noReply, "  "))).toEqual([]);
});
