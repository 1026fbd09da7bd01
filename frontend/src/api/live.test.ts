import { expect, test } from "vitest";
import { applyUpdate, empty } from "./live";
import type { Ask, Task } from "./types";

const task = (id: string, status = "open") => ({ id, status }) as Task;
const ask = (id: string) => ({ id }) as Ask;

const first = applyUpdate(empty, {
  projects: [{ id: "p", name: "p", dir: "/p" }],
  tasks: [task("a"), task("b"), task("c")],
  asks: [ask("x"), ask("y")],
  queue: ["x", "y"],
});

test("what an update does not name keeps its identity and its place", () => {
  const next = applyUpdate(first, { tasks: [task("a")], asks: [], queue: ["x", "y"] });
  expect([...next.tasks.keys()]).toEqual(["a", "b", "c"]);
  expect(next.tasks.get("a")).not.toBe(first.tasks.get("a"));
  expect(next.tasks.get("b")).toBe(first.tasks.get("b"));
  expect(next.asks[1]).toBe(first.asks[1]);
  expect(next.projects).toBe(first.projects);
});

test("closed tasks and settled asks leave", () => {
  const next = applyUpdate(first, { projects: [], tasks: [task("b", "closed")], asks: [ask("z")], queue: ["y", "z"] });
  expect([...next.tasks.keys()]).toEqual(["a", "c"]);
  expect(next.asks.map(({ id }) => id)).toEqual(["y", "z"]);
  expect(next.projects).toEqual([]);
});
