import { useState } from "react";
import { api, body } from "../api/client";
import { useLive } from "../api/live";
import type { NewTask, Task } from "../api/types";
import { terminal } from "../terminal/terminal";
import { FormModal } from "../ui/Modal";
import { openDialog } from "../workspace/dialogs";
import { showTask } from "../workspace/workspace";
import { EndTaskDialog } from "./EndTaskDialog";

const named = (task: Task) => ({ params: { path: { task: task.id } } });

/** Starts a task at the size that its terminal will have, and shows it. */
export async function startTask(request: NewTask): Promise<void> {
  showOnceListed(await body(api.POST("/api/tasks", { body: { ...request, ...terminal.fittingSize } })));
}

/** A reply can overtake the watch stream, and only a listed task can have a tab. */
export function showOnceListed({ id }: Task): void {
  const show = () => {
    if (!useLive.getState().tasks.has(id)) return;
    stop();
    showTask(id);
  };
  const stop = useLive.subscribe(show);
  show();
}

export const canInterrupt = (task: Task) => task.agent !== "shell" && ["working", "waiting"].includes(task.state);

export const interrupt = (task: Task) => api.POST("/api/tasks/{task}/interrupt", named(task));

export function confirmEnd(task: Task): void {
  openDialog(<EndTaskDialog task={task} />);
}

export const rename = (task: Task) => openDialog(<RenameDialog task={task} />);

function RenameDialog({ task }: { task: Task }) {
  const [title, setTitle] = useState(task.title);
  const save = () => api.PATCH("/api/tasks/{task}", { ...named(task), body: { title } });
  return (
    <FormModal title="Rename task" verb="Rename" disabled={!title.trim()} action={save}>
      <input
        className="input"
        aria-label="Title"
        value={title}
        onFocus={(event) => event.target.select()}
        onChange={(event) => setTitle(event.target.value)}
      />
    </FormModal>
  );
}
