import { expect, test } from "vitest";
import type { Ask, Task } from "../api/types";
import { nextNeedingYou } from "./attention";

const urgencies = { idle: 0, done: 1, failed: 2, late: 3, early: 3 };
const tasks = new Map(
  Object.entries(urgencies).map(([id, urgency]) => [id, { id, urgency, since: "2027-01-01" } as Task]),
);
const asks = ["early", "late", "early"].map((task) => ({ task }) as Ask);

test.each([
  ["idle", "early"],
  ["early", "late"],
  ["late", "failed"],
  ["failed", "done"],
  ["done", "early"],
])("after %s comes %s", (active, want) => {
  expect(nextNeedingYou({ tasks, asks }, active)).toBe(want);
});

test("nothing is next when nothing wants a look", () => {
  expect(nextNeedingYou({ tasks: new Map(), asks: [] })).toBeUndefined();
});
