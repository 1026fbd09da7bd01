import { Terminal } from "@xterm/headless";
import { expect, test } from "vitest";
import { Feed } from "./feed";

const lines = (count: number) => new TextEncoder().encode("한글\r\n".repeat(count));

function setUp() {
  const xterm = new Terminal({ allowProposedApi: true, scrollback: 100_000 });
  const feed = new Feed(xterm);
  const drained = () => new Promise<void>((done) => feed.push("", done));
  const written = () => xterm.buffer.active.baseY + xterm.buffer.active.cursorY;
  return { feed, drained, written };
}

test("a callback runs after all earlier output and before any later", async () => {
  const { feed, drained, written } = setUp();
  let seen = 0;
  feed.push(lines(20_000), () => {
    seen = written();
  });
  feed.push(lines(5));
  await drained();
  expect([seen, written()]).toEqual([20_000, 20_005]);
});

test("discarding spares all but the message in hand", async () => {
  const { feed, drained, written } = setUp();
  feed.push(lines(5));
  feed.push(lines(90_000), () => expect.unreachable());
  feed.discard();
  await drained();
  expect(written()).toBe(5);
});
