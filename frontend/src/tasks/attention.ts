import type { Mirror } from "../api/live";
import type { Task } from "../api/types";

/** The most urgent first, and among equals the one that has waited longest. */
export function byUrgency(tasks: Iterable<Task>): Task[] {
  return [...tasks].sort((a, b) => b.urgency - a.urgency || Date.parse(a.since) - Date.parse(b.since));
}

/** The task to look at after `active`: asks in the queue's order, then failures and results. */
export function nextNeedingYou({ tasks, asks }: Pick<Mirror, "tasks" | "asks">, active?: string): string | undefined {
  const urgent = byUrgency([...tasks.values()].filter((task) => task.urgency > 0));
  const round = [...new Set([...asks.map((ask) => ask.task), ...urgent.map((task) => task.id)])];
  return round[(round.indexOf(active ?? "") + 1) % round.length];
}
