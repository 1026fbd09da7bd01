import { expect, test } from "vitest";
import { keeping, neighbour, type Tabs, withTask } from "./tabs";

const showing = (active?: string): Tabs => ({ tabs: ["a", "b", "c"], active, page: "asks" });

test("a task has one tab", () => {
  expect(withTask(showing("a"), "b")).toEqual(showing("b"));
  expect(withTask(showing("a"), "d").tabs).toEqual(["a", "b", "c", "d"]);
});

test.each([
  ["b", "b", "c"],
  ["c", "c", "b"],
  ["a", "c", "a"],
  ["a", "ab", "c"],
  ["b", "abc", undefined],
  [undefined, "a", undefined],
])("showing %s, closing %s shows %s", (active, closed, want) => {
  expect(keeping(showing(active), (id) => !closed.includes(id)).active).toBe(want);
});

test("stepping through tabs wraps around", () => {
  expect(neighbour(showing("c"), 1)).toBe("a");
  expect(neighbour(showing("a"), -1)).toBe("c");
  expect(neighbour(showing(), -1)).toBe("c");
  expect(neighbour({ tabs: [], page: "home" }, 1)).toBeUndefined();
});
