import { create } from "zustand";
import { useLive } from "../api/live";
import type { Show } from "../api/types";
import { closeDialog } from "./dialogs";
import { showTask } from "./workspace";

/** The last ask that another surface has called for. Every call makes a new object. */
export const useCalled = create<{ ask?: string }>(() => ({}));

/** Brings forward what a deck, a notification or a global shortcut asks for. */
export function obey({ task, ask }: Show): void {
  const { asks, tasks } = useLive.getState();
  const id = asks.find((pending) => pending.id === ask)?.task ?? task;
  if (!id || !tasks.has(id)) return;
  closeDialog();
  showTask(id);
  if (ask) useCalled.setState({ ask });
}
