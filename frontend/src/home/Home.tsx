import { Folder, FolderPlus, Plus, SquareTerminal, Trash2 } from "lucide-react";
import icon from "../../../build/appicon.svg";
import { useLive } from "../api/live";
import type { Project } from "../api/types";
import { runCommand } from "../commands/registry";
import { Shortcut } from "../commands/Shortcut";
import { commands } from "../commands/table";
import { ProjectMenuButton } from "../projects/ProjectMenu";
import { confirmRemoval, useShortDir } from "../projects/projects";
import { startTask } from "../tasks/actions";
import { ClosedTasks } from "../tasks/ClosedTasks";
import { NewTaskDialog } from "../tasks/NewTaskDialog";
import { Button, IconButton } from "../ui/Button";
import { attempt } from "../ui/notice";
import { count } from "../ui/words";
import { openDialog } from "../workspace/dialogs";
import { MissingAgents } from "./MissingAgents";
import "./home.css";

const worthKnowing = ["new-task", "next-attention", "palette", "allow", "new-shell", "focus-ask"] as const;

export function Home() {
  const projects = useLive((live) => live.projects);
  const add = (
    <Button tone={projects.length ? undefined : "primary"} onClick={() => runCommand("add-project")}>
      <FolderPlus /> Add project <Shortcut command="add-project" />
    </Button>
  );
  return (
    <div className="page-column">
      {projects.length === 0 ? (
        <div className="blank">
          <img src={icon} alt="" width={88} height={88} />
          <h1>Welcome to Foredeck</h1>
          <p>Run coding agents side by side, see which one needs you, and answer in one press. Start with a folder.</p>
          {add}
        </div>
      ) : (
        <>
          <div className="row">
            <h1 className="grow">Projects</h1>
            {add}
          </div>
          <ul className="panel">
            {projects.map((project) => (
              <ProjectRow key={project.id} project={project} />
            ))}
          </ul>
        </>
      )}
      <MissingAgents />
      <ClosedTasks />
      {projects.length > 0 && (
        <section className="keys">
          <h2 className="caption">Keyboard</h2>
          {worthKnowing.map((id) => (
            <div key={id} className="row">
              <span className="grow">{commands[id].label.replace("…", "")}</span>
              <Shortcut command={id} />
            </div>
          ))}
        </section>
      )}
    </div>
  );
}

function ProjectRow({ project }: { project: Project }) {
  const { id, name, dir } = project;
  const tasks = useLive((live) => [...live.tasks.values()].filter((task) => task.project_id === id).length);
  return (
    <li className="row project">
      <Folder />
      <div className="grow">
        <h2 className="cut">{name}</h2>
        <p className="cut hint selectable">{useShortDir(dir)}</p>
      </div>
      {tasks > 0 && <span className="hint">{count(tasks, "task")}</span>}
      <Button onClick={() => openDialog(<NewTaskDialog dir={dir} />)}>
        <Plus /> New task
      </Button>
      <Button onClick={() => attempt(() => startTask({ dir, agent: "shell" }))}>
        <SquareTerminal /> Shell
      </Button>
      <ProjectMenuButton project={project} />
      <IconButton label={`Remove ${name}`} icon={Trash2} onClick={() => confirmRemoval(project)} />
    </li>
  );
}
