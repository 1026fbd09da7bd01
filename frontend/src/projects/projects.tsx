import { useQuery } from "@tanstack/react-query";
import { api, body } from "../api/client";
import { useLive } from "../api/live";
import { folderQuery } from "../api/queries";
import type { Project } from "../api/types";
import { platform } from "../platform/platform";
import { FormModal } from "../ui/Modal";
import { attempt } from "../ui/notice";
import { closeDialog, openDialog } from "../workspace/dialogs";
import { useActive, useWorkspace } from "../workspace/workspace";
import { FolderPicker } from "./FolderPicker";

/** The project of the task that shows, or else of the newest task, or else the first. */
export function currentProject(
  { tasks, projects } = useLive.getState(),
  active = useWorkspace.getState().active,
): Project | undefined {
  const task = tasks.get(active ?? "") ?? [...tasks.values()].at(-1);
  return projects.find(({ id }) => id === task?.project_id) ?? projects[0];
}

export function useCurrentProject(): Project | undefined {
  const active = useActive();
  return useLive((live) => currentProject(live, active));
}

/** Lets the person pick a folder, adds it, and goes on with `next`. */
export async function addProject(next: (dir: string) => unknown): Promise<void> {
  const add = async (dir: string) => {
    const project = await body(api.POST("/api/projects", { body: { dir } }));
    closeDialog();
    attempt(() => next(project.dir));
  };
  if (!platform.desktop) return openDialog(<FolderPicker onPick={add} />);
  const dir = await platform.desktop.pickFolder();
  if (dir) await add(dir);
}

export function confirmRemoval({ id, name }: Project): void {
  const remove = () => api.DELETE("/api/projects/{project}", { params: { path: { project: id } } });
  openDialog(
    <FormModal title={`Remove “${name}”?`} verb="Remove project" danger action={remove}>
      <p>Foredeck forgets this project. Its folder and files stay as they are.</p>
    </FormModal>,
  );
}

/** Writes a folder with "~" for the home folder. */
export function useShortDir(dir: string): string {
  const home = useQuery({ ...folderQuery(""), staleTime: Number.POSITIVE_INFINITY }).data?.dir;
  return home && `${dir}/`.startsWith(`${home}/`) ? `~${dir.slice(home.length)}` : dir;
}
