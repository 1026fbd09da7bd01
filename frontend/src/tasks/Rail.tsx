import { Bell, House, Plus, SquareTerminal } from "lucide-react";
import { memo, type ReactNode, useEffect, useRef } from "react";
import { useShallow } from "zustand/shallow";
import icon from "../../../build/appicon.svg";
import { useLive, useTask } from "../api/live";
import type { Project } from "../api/types";
import { WorktreeMark } from "../checkouts/marks";
import { PlaceButton } from "../checkouts/place";
import { useFinishedWork } from "../checkouts/repository";
import { runCommand, useCommand } from "../commands/registry";
import { Shortcut } from "../commands/Shortcut";
import { isMac, platform } from "../platform/platform";
import { ProjectItems, ProjectMenuButton } from "../projects/ProjectMenu";
import { terminal } from "../terminal/terminal";
import { arrowsAmong } from "../ui/arrows";
import { Button, IconButton } from "../ui/Button";
import { Elapsed } from "../ui/Elapsed";
import { Menu } from "../ui/Menu";
import { TaskIcon } from "../ui/StateIcon";
import { age, stopwatch } from "../ui/time";
import { openDialog } from "../workspace/dialogs";
import type { Page } from "../workspace/tabs";
import { showPage, showTask, useWorkspace } from "../workspace/workspace";
import { NewTaskDialog } from "./NewTaskDialog";
import { TaskMenu } from "./TaskMenu";
import "./rail.css";

// On a Mac the window's own buttons lie in the corner.
const hasWindowButtons = isMac && platform.desktop;

export function Rail() {
  const projects = useLive((live) => live.projects);
  const rail = useRef<HTMLElement>(null);
  useCommand("focus-rail", () => rail.current?.querySelector<HTMLElement>('[aria-current="true"]')?.focus());
  return (
    <nav ref={rail} className="rail" aria-label="Tasks" onKeyDown={arrowsAmong(".rail-link, .task-row")}>
      <div className="row rail-top drags-window">
        {!hasWindowButtons && (
          <>
            <img src={icon} alt="" width={26} height={26} /> Foredeck
          </>
        )}
        <IconButton label="New shell" icon={SquareTerminal} onClick={() => runCommand("new-shell")} />
      </div>
      <div className="row rail-new">
        <Button onClick={() => runCommand("new-task")}>
          <Plus /> <span className="grow">New task</span> <Shortcut command="new-task" />
        </Button>
        <PlaceButton />
      </div>
      <PageLink page="asks">
        <Bell /> <span className="grow">Needs you</span> <AskCount />
      </PageLink>
      <PageLink page="home">
        <House /> Home
      </PageLink>
      <div className="rail-projects">
        {projects.map((project) => (
          <ProjectGroup key={project.id} project={project} />
        ))}
      </div>
    </nav>
  );
}

function PageLink({ page, children }: { page: Page; children: ReactNode }) {
  const current = useWorkspace((workspace) => workspace.active === undefined && workspace.page === page);
  return (
    <button type="button" className="row rail-link" aria-current={current} onClick={() => showPage(page)}>
      {children}
    </button>
  );
}

function AskCount() {
  const count = useLive((live) => live.asks.length);
  return count > 0 && <b className="ask-count">{count}</b>;
}

function ProjectGroup({ project }: { project: Project }) {
  const ids = useLive(
    useShallow((live) => [...live.tasks.values()].flatMap((task) => (task.project_id === project.id ? task.id : []))),
  );
  return (
    <section>
      <Menu items={<ProjectItems project={project} />}>
        <div className="row rail-project">
          <h2 className="caption cut grow">{project.name}</h2>
          <ProjectMenuButton project={project} />
          <IconButton
            label={`New task in ${project.name}`}
            icon={Plus}
            onClick={() => openDialog(<NewTaskDialog dir={project.dir} />)}
          />
        </div>
      </Menu>
      {ids.map((id) => (
        <TaskRow key={id} id={id} />
      ))}
      {ids.length === 0 && <p className="hint rail-none">No tasks</p>}
    </section>
  );
}

const TaskRow = memo(function TaskRow({ id }: { id: string }) {
  const task = useTask(id);
  const current = useWorkspace(({ active }) => active === id);
  const isLiteral = useLive((live) => live.asks.find((ask) => ask.task === id)?.kind === "permission");
  const work = useFinishedWork(task);
  const row = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (current) row.current?.scrollIntoView({ block: "nearest" });
  }, [current]);
  if (!task) return null;
  const waiting = task.state === "waiting";
  const show = () => (current ? terminal.focus() : showTask(id));
  return (
    <TaskMenu task={task}>
      <button ref={row} type="button" className="task-row" aria-current={current} onClick={show}>
        <TaskIcon task={task} />
        <span className="task-title">
          <span className="cut">{task.title}</span> <WorktreeMark task={task} />
        </span>
        <span className="hint" data-state={waiting ? "waiting" : undefined}>
          {task.agent === "shell" ? "shell" : <Elapsed since={task.since} format={waiting ? stopwatch : age} />}
        </span>
        <span className={`cut hint task-detail ${isLiteral ? "mono" : ""}`}>
          {work || task.detail || task.branch || task.label}
        </span>
      </button>
    </TaskMenu>
  );
});
