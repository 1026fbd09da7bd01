import { useEffect } from "react";
import { useLive } from "../api/live";
import type { Checkout, Presence, Task } from "../api/types";
import { setPresence } from "../api/watch";

/** What is known of a project's repository. Only `useLook` keeps it fresh. */
export const useRepository = (project: string | undefined) => useLive((live) => live.repositories[project ?? ""]);

/** The ids that name a checkout in the API's paths. */
export interface Target {
  project: string;
  checkout: string;
}

export const useCheckout = ({ project, checkout }: Partial<Target>) =>
  useLive((live) => live.repositories[project ?? ""]?.checkouts.find(({ id }) => id === checkout));

/** Why a checkout cannot land on the default branch now. Of the ways there, squashing asks least. */
export const landingBlocked = ({ merge }: Checkout) =>
  merge?.strategies.find(({ strategy }) => strategy === "squash")?.blocked;

/** The same, unless a pull request is still possible. */
export const mergeBlocked = (checkout: Checkout) =>
  checkout.merge?.strategies.every(({ blocked }) => blocked) ? landingBlocked(checkout) : undefined;

/** What a finished task has left in its own worktree, in words. */
export function useFinishedWork(task: Task | undefined): string | undefined {
  const finished = task?.worktree && task.agent !== "shell" && ["done", "idle"].includes(task.state);
  const checkout = useCheckout(finished ? { project: task.project_id, checkout: task.checkout } : {});
  return checkout && (checkout.ahead > 0 || checkout.changes > 0) ? checkout.summary : undefined;
}

// The backend takes one look from a window. A dialog's comes after the panel's, and so covers it.
const looks = new Set<Pick<Presence, "project" | "checkout">>();

function report(): void {
  const look = document.hidden ? undefined : [...looks].at(-1);
  setPresence({ project: look?.project, checkout: look?.checkout });
}

addEventListener("visibilitychange", report);

/** Has the backend keep a repository fresh, and above all one checkout, while the component is in sight. */
export function useLook(project: string | undefined, checkout?: string): void {
  useEffect(() => {
    if (!project) return;
    const look = { project, checkout };
    looks.add(look);
    report();
    return () => {
      looks.delete(look);
      queueMicrotask(report); // after the look that replaces it, since turning to a project anew reads all of it
    };
  }, [project, checkout]);
}
