import { useEffect } from "react";
import { useLive } from "../api/live";
import type { Presence } from "../api/types";
import { setPresence } from "../api/watch";

/** What is known of a project's repository. Only `useLook` keeps it fresh. */
export const useRepository = (project: string | undefined) => useLive((live) => live.repositories[project ?? ""]);

export const useCheckout = (project: string, id: string) =>
  useLive((live) => live.repositories[project]?.checkouts.find((checkout) => checkout.id === id));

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
