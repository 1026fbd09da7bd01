export type Page = "home" | "asks";

export interface Tabs {
  /** Task ids, left to right. */
  tabs: string[];
  /** The task that shows. Without one, the page does. */
  active?: string;
  page: Page;
}

export function withTask({ tabs, page }: Tabs, task: string): Tabs {
  return { tabs: tabs.includes(task) ? tabs : [...tabs, task], active: task, page };
}

/** Drops tabs. If the active one goes, its right neighbour takes over, or else its left. */
export function keeping({ tabs, active, page }: Tabs, keep: (task: string) => boolean): Tabs {
  const kept = tabs.filter(keep);
  if (active === undefined || keep(active)) return { tabs: kept, active, page };
  return { tabs: kept, active: tabs.slice(tabs.indexOf(active)).find(keep) ?? kept.at(-1), page: "home" };
}

/** The tab beside the active one, wrapping around. */
export function neighbour({ tabs, active }: Tabs, step: 1 | -1): string | undefined {
  if (active === undefined) return tabs.at(step === 1 ? 0 : -1);
  return tabs.at((tabs.indexOf(active) + step) % tabs.length);
}
