import type { ReactElement } from "react";
import { showActivity } from "../activity/Activity";
import type { Task } from "../api/types";
import { Menu, MenuItem } from "../ui/Menu";
import { closeTab, useWorkspace } from "../workspace/workspace";
import { canInterrupt, confirmEnd, interrupt, rename } from "./actions";

export function TaskMenu({ task, children }: { task: Task; children: ReactElement }) {
  return <Menu items={<Items task={task} />}>{children}</Menu>;
}

function Items({ task }: { task: Task }) {
  const hasTab = useWorkspace(({ tabs }) => tabs.includes(task.id));
  return (
    <>
      <MenuItem run={() => rename(task)}>Rename…</MenuItem>
      <MenuItem run={() => showActivity(task.id)}>Activity</MenuItem>
      <MenuItem run={canInterrupt(task) && (() => interrupt(task))}>Interrupt</MenuItem>
      <MenuItem run={hasTab && (() => closeTab(task.id))}>Close tab</MenuItem>
      <MenuItem run={() => confirmEnd(task)}>End task…</MenuItem>
    </>
  );
}
