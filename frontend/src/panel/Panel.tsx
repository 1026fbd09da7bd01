import { Tabs } from "@base-ui/react/tabs";
import { PanelRight } from "lucide-react";
import { useLive } from "../api/live";
import { ChangesPane } from "../changes/ChangesPane";
import { CheckoutsPane } from "../checkouts/CheckoutsPane";
import { Landing } from "../checkouts/Landing";
import { useLook } from "../checkouts/repository";
import { runCommand, useCommand } from "../commands/registry";
import { FilesPane } from "../files/FilesPane";
import { openLink } from "../platform/links";
import { terminal } from "../terminal/terminal";
import { IconButton } from "../ui/Button";
import { CheckoutChip } from "./CheckoutChip";
import { enterPanel, type Subject, usePanel, useSubject } from "./state";
import "./panel.css";

const holdsFocus = () => document.activeElement?.closest(".side-panel");

function toggle(): void {
  if (holdsFocus()) terminal.focus();
  usePanel.setState(({ open }) => ({ open: !open }));
}

export function Panel() {
  const open = usePanel((panel) => panel.open);
  const subject = useSubject();
  const usable = subject !== undefined;
  useCommand("toggle-panel", usable && toggle);
  useCommand("focus-panel", usable && (() => (holdsFocus() ? terminal.focus() : enterPanel())));
  useCommand("show-changes", usable && (() => enterPanel("changes")));
  useCommand("show-files", usable && (() => enterPanel("files")));
  useCommand("show-checkouts", usable && (() => enterPanel("checkouts")));
  return open && subject && <OpenPanel {...subject} />;
}

export function PanelToggle() {
  const open = usePanel((panel) => panel.open);
  const usable = useLive((live) => live.projects.length > 0);
  return (
    <IconButton
      label="Side panel"
      icon={PanelRight}
      aria-pressed={open && usable}
      disabled={!usable}
      onClick={() => runCommand("toggle-panel")}
    />
  );
}

const labels = { changes: "Changes", files: "Files", checkouts: "Checkouts" };

function OpenPanel(subject: Subject) {
  const { project, repository, checkout, task } = subject;
  const tab = usePanel((panel) => panel.tab);
  useLook(project.id, checkout?.id);
  return (
    <Tabs.Root
      className="side-panel"
      render={<aside aria-label="Side panel" />}
      value={tab}
      onValueChange={(chosen) => usePanel.setState({ tab: chosen })}
    >
      <Tabs.List className="side-tabs" activateOnFocus>
        {Object.entries(labels).map(([value, label]) => (
          <Tabs.Tab key={value} value={value} data-tab={value}>
            {label}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <CheckoutChip {...subject} />
      <Tabs.Panel className="side-body" value="changes">
        {repository && <ChangesPane project={project.id} checkout={checkout} task={task} />}
        {checkout && <Landing key={checkout.id} project={project} checkout={checkout} />}
        {task && <Ports ports={task.ports} />}
      </Tabs.Panel>
      <Tabs.Panel className="side-body" value="files">
        {repository && <FilesPane project={project.id} checkout={checkout} />}
      </Tabs.Panel>
      <Tabs.Panel className="side-body" value="checkouts">
        {repository && <CheckoutsPane key={project.id} project={project} repository={repository} shown={checkout} />}
      </Tabs.Panel>
    </Tabs.Root>
  );
}

function Ports({ ports }: { ports: number[] }) {
  return (
    ports.length > 0 && (
      <p className="row hint side-ports">
        This task's ports
        {ports.map((port) => (
          <button
            key={port}
            type="button"
            className="link mono"
            title={`Open http://localhost:${port}`}
            onClick={() => openLink(`http://localhost:${port}`)}
          >
            {port}
          </button>
        ))}
      </p>
    )
  );
}
