import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import type { Ask, Task } from "../src/api/types";

interface Description {
  home: string;
  project: string;
  bin: string;
  env: string[];
  model_url: string;
}

/** One response of the scripted model; see app/testkit. */
export interface Step {
  text?: string;
  tools?: { name: string; input: object }[];
  fail?: number;
  gate?: string;
}

export const call = (name: string, input: object): Step => ({ tools: [{ name, input }] });

export const bash = (command: string) => call("Bash", { command });

export const propose = (plan: string) => [
  call("Write", { file_path: "{plan file}", content: plan }),
  call("ExitPlanMode", {}),
];

/** A scratch user with the real backend, the real Claude Code and a scripted model. */
export class World {
  private constructor(
    private readonly owner: ChildProcess,
    readonly paths: Description,
  ) {}

  static async create(...flags: string[]): Promise<World> {
    const program = join(import.meta.dirname, "../../build/tools/foredeck-world");
    const owner = spawn(program, flags, { stdio: ["pipe", "pipe", "inherit"] });
    for await (const line of createInterface(owner.stdout)) return new World(owner, JSON.parse(line));
    throw new Error("foredeck-world did not start");
  }

  async close(): Promise<void> {
    this.owner.stdin?.end();
    await once(this.owner, "exit");
  }

  /** Runs the CLI in the project. */
  async run(...args: string[]): Promise<string> {
    const { bin, project, env } = this.paths;
    const variables = Object.fromEntries(env.map((entry) => entry.split(/=(.*)/s)));
    const { stdout } = await promisify(execFile)(join(bin, "foredeck"), args, { cwd: project, env: variables });
    return stdout.trim();
  }

  async link(): Promise<string> {
    return (await this.run("open", "--print")).match(/http\S+/)?.[0] ?? "";
  }

  async tasks(): Promise<Task[]> {
    return JSON.parse(await this.run("ls", "--json"));
  }

  async asks(): Promise<Ask[]> {
    return JSON.parse(await this.run("asks", "--json"));
  }

  /** Says what the model does once a prompt contains `trigger`. */
  async script(trigger: string, ...steps: Step[]): Promise<void> {
    await fetch(`${this.paths.model_url}/scripts`, { method: "POST", body: JSON.stringify({ trigger, steps }) });
  }

  async openGate(name: string): Promise<void> {
    await fetch(`${this.paths.model_url}/gates/${name}`, { method: "POST" });
  }

  /** Everything that the agent has told the model. */
  async heard(): Promise<string> {
    const requests: string[] = await (await fetch(`${this.paths.model_url}/heard`)).json();
    return requests.join("\n");
  }

  file(name: string): string {
    return join(this.paths.project, name);
  }

  has(name: string): boolean {
    return existsSync(this.file(name));
  }
}
