import { Search, X } from "lucide-react";
import { memo, useEffect, useRef } from "react";
import { useTask } from "../api/live";
import { WorktreeMark } from "../checkouts/marks";
import { runCommand, useCommand } from "../commands/registry";
import { Shortcut } from "../commands/Shortcut";
import { PanelToggle } from "../panel/Panel";
import { TaskMenu } from "../tasks/TaskMenu";
import { IconButton } from "../ui/Button";
import { TaskIcon } from "../ui/StateIcon";
import { neighbour } from "./tabs";
import { closeTab, showTask, useWorkspace } from "./workspace";
import "./workspace.css";

const digits = [1, 2, 3, 4, 5, 6, 7, 8, 9] as const;

export function TabBar() {
  const workspace = useWorkspace();
  const { tabs, active } = workspace;
  useCommand("next-tab", shows(neighbour(workspace, 1)));
  useCommand("previous-tab", shows(neighbour(workspace, -1)));
  useCommand("close-tab", active !== undefined && (() => closeTab(active)));
  return (
    <header className="tab-bar drags-window">
      <nav aria-label="Tabs">
        {tabs.map((id) => (
          <Tab key={id} id={id} active={id === active} />
        ))}
      </nav>
      {digits.map((digit) => (
        <TabKey key={digit} digit={digit} task={tabs.at(digit === 9 ? -1 : digit - 1)} />
      ))}
      <button type="button" className="button quiet" onClick={() => runCommand("palette")}>
        <Search /> Go to anything <Shortcut command="palette" />
      </button>
      <PanelToggle />
    </header>
  );
}

const shows = (task: string | undefined) => task !== undefined && (() => showTask(task));

function TabKey({ digit, task }: { digit: (typeof digits)[number]; task: string | undefined }) {
  useCommand(`tab-${digit}`, shows(task));
  return null;
}

const Tab = memo(function Tab({ id, active }: { id: string; active: boolean }) {
  const task = useTask(id);
  const tab = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (active) tab.current?.scrollIntoView({ inline: "nearest", block: "nearest" });
  }, [active]);
  if (!task) return null;
  return (
    <TaskMenu task={task}>
      <div ref={tab} className="tab" data-active={active}>
        <button
          type="button"
          aria-current={active}
          title={task.worktree ? `${task.title}\nOwn worktree · ${task.branch}` : task.title}
          onClick={() => showTask(id)}
          onDoubleClick={() => runCommand("rename")}
          onAuxClick={(event) => event.button === 1 && closeTab(id)}
        >
          <TaskIcon task={task} />
          <span className="cut">{task.title}</span>
          <WorktreeMark task={task} />
        </button>
        <IconButton label="Close tab (the task keeps running)" icon={X} onClick={() => closeTab(id)} />
      </div>
    </TaskMenu>
  );
});
