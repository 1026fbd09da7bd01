import { create } from "zustand";
import type { Ask, Deck, Project, Repository, SettingProblem, Task, Update } from "./types";

/** The backend's state. A task or ask keeps its identity until it changes, so other rows do not render. */
export interface Mirror {
  projects: Project[];
  settings: Record<string, string>;
  /** By project id. One is here once somebody has looked at it, or an agent has worked there. */
  repositories: Record<string, Repository>;
  /** Open tasks, oldest first. */
  tasks: ReadonlyMap<string, Task>;
  /** Pending asks, oldest first. */
  asks: Ask[];
  /** The ids of the asks that some screen shows whole. */
  onShow: string[];
  /** The Stream Decks that are plugged in. */
  decks: Deck[];
  /** What the desktop app cannot do as it is set. */
  problems: SettingProblem[];
}

export interface Live extends Mirror {
  connection: "connecting" | "online" | "offline" | "unauthorized";
  /** Why the last attempt to connect failed. */
  problem: string;
  /** Whether the state has ever arrived. */
  loaded: boolean;
}

export const empty: Mirror = {
  projects: [],
  settings: {},
  repositories: {},
  tasks: new Map(),
  asks: [],
  onShow: [],
  decks: [],
  problems: [],
};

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
  const repositories = { ...before.repositories };
  for (const repository of update.repositories ?? []) repositories[repository.project] = repository;
  return {
    projects: update.projects ?? before.projects,
    settings: update.settings ?? before.settings,
    repositories,
    tasks,
    asks: update.queue.flatMap((id) => asks.get(id) ?? []),
    onShow: update.on_show ?? before.onShow,
    decks: update.decks ?? before.decks,
    problems: update.problems ?? before.problems,
  };
}
