import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { pastable, shellQuote } from "./text";

test.each(["/plain/é.txt", "/a b", "/it's", "/$(echo x)`y`;*!", "/new\nline\\'", "/\x1b[201~\u009b1"])(
  "bash reads %j back from its quoted form",
  (path) => {
    const quoted = shellQuote(path);
    expect(pastable(quoted)).toBe(quoted);
    expect(quoted).not.toContain("\n");
    expect(execFileSync("bash", ["-c", `printf %s ${quoted}`], { encoding: "utf8" })).toBe(path);
  },
);

test("a paste keeps tabs and newlines, and no other control character", () => {
  expect(pastable("a\tb\r\n\x03\x1b[201~\u009b👩‍💻")).toBe("a\tb\r\n[201~👩‍💻");
});
