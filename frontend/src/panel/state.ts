import { flushSync } from "react-dom";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import { useLive, useTask } from "../api/live";
import type { Checkout, Project, Repository, Task } from "../api/types";
import { currentProject } from "../projects/projects";
import { useActive } from "../workspace/workspace";

type PanelTab = "changes" | "files" | "checkouts";

/** What shows in place of the active task's checkout. With no checkout, it is the project's own folder. */
interface Pin {
  project: string;
  checkout?: string;
}

interface PanelState {
  open: boolean;
  tab: PanelTab;
  pin?: Pin;
}

const roomForPanel = 1200;

export const usePanel = create<PanelState>()(
  persist((): PanelState => ({ open: innerWidth >= roomForPanel, tab: "changes" }), { name: "foredeck.panel" }),
);

/** Opens the panel at a tab, and moves the keyboard there. */
export function enterPanel(tab = usePanel.getState().tab): void {
  flushSync(() => usePanel.setState({ open: true, tab }));
  document.querySelector<HTMLElement>(`.side-panel [data-tab=${tab}]`)?.focus();
}

export const pinPanel = (pin: Pin) => usePanel.setState({ pin });

/** Pins a checkout, and shows its changes unless files are on show. */
export function showCheckout(pin: Pin): void {
  pinPanel(pin);
  enterPanel(usePanel.getState().tab === "files" ? "files" : "changes");
}

export const followTask = () => usePanel.setState({ pin: undefined });

// A pin on something that has gone gives way to the active task.
useLive.subscribe(({ loaded, projects, repositories }) => {
  const { pin } = usePanel.getState();
  if (!pin || !loaded) return;
  const unlisted = pin.checkout && repositories[pin.project]?.checkouts.every(({ id }) => id !== pin.checkout);
  if (unlisted || !projects.some(({ id }) => id === pin.project)) followTask();
});

/** What the panel is about. */
export interface Subject {
  project: Project;
  /** Absent until it has been read. */
  repository?: Repository;
  /** A plain folder has none. */
  checkout?: Checkout;
  /** The active task, if it runs in that checkout. */
  task?: Task;
}

export function useSubject(): Subject | undefined {
  const pin = usePanel((panel) => panel.pin);
  const active = useTask(useActive());
  const project = useLive(
    (live) => live.projects.find(({ id }) => id === pin?.project) ?? currentProject(live, active?.id),
  );
  const repository = useLive((live) => live.repositories[project?.id ?? ""]);
  if (!project) return undefined;
  const wanted = pin ? pin.checkout : active?.checkout;
  const checkout = repository?.checkouts.find(({ id }) => id === wanted) ?? repository?.checkouts[0];
  const isHere = active?.project_id === project.id && (!checkout || active.checkout === checkout.id);
  return { project, repository, checkout, task: isHere ? active : undefined };
}
