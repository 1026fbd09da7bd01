import { expect, test } from "vitest";
import { age, stopwatch } from "./time";

test.each([
  [-2, "0:00", "now"],
  [41, "0:41", "now"],
  [3599, "59:59", "59m"],
  [3723, "1:02:03", "1h"],
  [180_000, "50:00:00", "2d"],
])("%d seconds are %s and %s", (seconds, exact, rough) => {
  expect([stopwatch(seconds * 1000), age(seconds * 1000)]).toEqual([exact, rough]);
});
