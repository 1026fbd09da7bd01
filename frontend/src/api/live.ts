import { create } from "zustand";
import type { Ask, Project, Task, Update } from "./types";

/** The backend's state. A task or ask keeps its identity until it changes, so other rows do not render. */
export interface Mirror {
  projects: Project[];
  settings: Record<string, string>;
  /** Open tasks, oldest first. */
  tasks: ReadonlyMap<string, Task>;
  /** Pending asks, oldest first. */
  asks: Ask[];
}

export interface Live extends Mirror {
  connection: "connecting" | "online" | "offline" | "unauthorized";
  /** Why the last attempt to connect failed. */
  problem: string;
  /** Whether the state has ever arrived. */
  loaded: boolean;
}

export const empty: Mirror = { projects: [], settings: {}, tasks: new Map(), asks: [] };

export const useLive = create<Live>(() => ({ ...empty, connection: "connecting", problem: "", loaded: false }));

export const useOnline = () => useLive((live) => live.connection === "online");

export const useTask = (id: string | undefined) => useLive((live) => live.tasks.get(id ?? ""));

export function applyUpdate(before: Mirror, update: Update): Mirror {
  const tasks = new Map(before.tasks);
  for (const task of update.tasks) {
    if (task.status === "closed") tasks.delete(task.id);
    else tasks.set(task.id, task);
  }
  const asks = new Map([...before.asks, ...update.asks].map((ask) => [ask.id, ask]));
  return {
    projects: update.projects ?? before.projects,
    settings: update.settings ?? before.settings,
    tasks,
    asks: update.queue.flatMap((id) => asks.get(id) ?? []),
  };
}
