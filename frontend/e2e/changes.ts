import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Locator } from "@playwright/test";
import type { Window } from "./fixtures";
import type { World } from "./world";

/** Runs a script in the project, as its user. $ICON names a picture. */
export async function inProject(world: World, script: string): Promise<string> {
  const variables = [...world.paths.env, `ICON=${join(import.meta.dirname, "../../build/appicon.png")}`];
  const command = ["-i", ...variables, "/bin/sh", "-ec", script];
  return (await promisify(execFile)("env", command, { cwd: world.paths.project })).stdout;
}

export async function openPane({ page }: Window, name: "Changes" | "Files"): Promise<Locator> {
  await page.getByRole("tab", { name }).click();
  return page.getByRole("region", { name: name === "Changes" ? "Changed files" : "File tree" });
}
