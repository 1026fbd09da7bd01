import { useCommand } from "../commands/registry";
import { followTask, usePanel, useSubject } from "../panel/state";
import { openProjectSettings } from "../projects/ProjectSettings";
import { openDialog } from "../workspace/dialogs";
import { newCheckout, update } from "./actions";
import { MergeDialog } from "./MergeDialog";
import { QueueDialog } from "./Queue";

/** The commands for what the side panel is about. They work while it is closed too. */
export function CheckoutCommands() {
  const { project, repository, checkout, task } = useSubject() ?? {};
  const pinned = usePanel(({ pin }) => pin !== undefined);
  const worktree = checkout ? !checkout.main && checkout.id : task?.worktree && task.checkout;
  const target = project && worktree ? { project: project.id, checkout: worktree } : false;
  const known = project !== undefined;
  useCommand("merge", target && (() => openDialog(<MergeDialog target={target} />)));
  useCommand("update-checkout", target && (() => update(target)));
  useCommand("merge-queue", known && (() => openDialog(<QueueDialog project={project} />)));
  useCommand("new-checkout", known && newCheckout(project, repository, checkout).run);
  useCommand("follow-task", pinned && followTask);
  useCommand("project-settings", known && (() => openProjectSettings(project)));
  return null;
}
