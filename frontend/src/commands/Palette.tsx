import { Command, defaultFilter } from "cmdk";
import { ChevronRight, Folder, Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import { flushSync } from "react-dom";
import { useLive } from "../api/live";
import { CheckoutIcon } from "../checkouts/marks";
import { showCheckout } from "../panel/state";
import { byUrgency } from "../tasks/attention";
import { NewTaskDialog } from "../tasks/NewTaskDialog";
import { Modal } from "../ui/Modal";
import { TaskIcon } from "../ui/StateIcon";
import { closeDialog, openDialog } from "../workspace/dialogs";
import { showTask } from "../workspace/workspace";
import { isAvailable, runCommand } from "./registry";
import { Shortcut } from "./Shortcut";
import { commandIDs, commands } from "./table";
import "./palette.css";

const listed = commandIDs.filter((id) => commands[id].menu && !commands[id].answers && id !== "palette");

export function Palette() {
  // Read once, so that nothing reorders under the person's finger.
  const [{ tasks, projects, repositories }] = useState(useLive.getState);
  return (
    <Modal title="Go to anything" bare>
      <Command
        className="palette"
        label="Go to anything"
        loop
        filter={(_id, search, words = []) => defaultFilter(words.join(" "), search)}
      >
        <div className="palette-search">
          <Search />
          <Command.Input autoFocus placeholder="Search tasks, projects, checkouts and commands" />
        </div>
        <Command.List>
          <Command.Empty>Nothing matches.</Command.Empty>
          {byUrgency(tasks.values()).map((task) => (
            <Item key={task.id} id={task.id} words={[task.title, task.project]} run={() => showTask(task.id)}>
              <TaskIcon task={task} />
              <span className="cut">{task.title}</span>
              <span className="hint">{task.project}</span>
            </Item>
          ))}
          {listed.filter(isAvailable).map((id) => (
            <Item key={id} id={id} words={[commands[id].label]} run={() => runCommand(id)}>
              <ChevronRight />
              {commands[id].label}
              <Shortcut command={id} />
            </Item>
          ))}
          {projects.map(({ id, name, dir }) => (
            <Item key={id} id={id} words={["New Task in", name]} run={() => openDialog(<NewTaskDialog dir={dir} />)}>
              <Folder />
              <span className="cut">New Task in {name}…</span>
            </Item>
          ))}
          {projects.flatMap((project) =>
            repositories[project.id]?.checkouts.map((checkout) => (
              <Item
                key={project.id + checkout.id}
                id={project.id + checkout.id}
                words={["Checkout", checkout.name, project.name]}
                run={() => showCheckout({ project: project.id, checkout: checkout.id })}
              >
                <CheckoutIcon checkout={checkout} />
                <span className="cut">Show {checkout.name} in the Side Panel</span>
                <span className="hint">{project.name}</span>
              </Item>
            )),
          )}
        </Command.List>
      </Command>
    </Modal>
  );
}

function Item({ id, words, run, children }: { id: string; words: string[]; run: () => void; children: ReactNode }) {
  const select = () => {
    flushSync(closeDialog); // first, so that `run` has the last word on focus
    run();
  };
  return (
    <Command.Item value={id} keywords={words} onSelect={select}>
      {children}
    </Command.Item>
  );
}
