import { create } from "zustand";
import { persist } from "zustand/middleware";
import { useLive } from "../api/live";
import { keeping, type Page, type Tabs, withTask } from "./tabs";

export const useWorkspace = create<Tabs>()(
  persist((): Tabs => ({ tabs: [], page: "home" }), { name: "foredeck.workspace" }),
);

export const useActive = () => useWorkspace((workspace) => workspace.active);

export const showTask = (task: string) => useWorkspace.setState((tabs) => withTask(tabs, task));

export const showPage = (page: Page) => useWorkspace.setState({ page, active: undefined });

export const closeTab = (task: string) => useWorkspace.setState((tabs) => keeping(tabs, (id) => id !== task));

// A task that has ended, here or anywhere else, loses its tab.
useLive.subscribe(({ tasks, loaded }) => {
  const workspace = useWorkspace.getState();
  const isOpen = (id: string) => tasks.has(id);
  if (loaded && !workspace.tabs.every(isOpen)) useWorkspace.setState(keeping(workspace, isOpen));
});
