import { Tabs } from "@base-ui/react/tabs";
import { PanelRight } from "lucide-react";
import { flushSync } from "react-dom";
import { useLive } from "../api/live";
import { ChangesPane } from "../changes/ChangesPane";
import { useLook } from "../checkouts/repository";
import { runCommand, useCommand } from "../commands/registry";
import { FilesPane } from "../files/FilesPane";
import { terminal } from "../terminal/terminal";
import { IconButton } from "../ui/Button";
import { type PanelTab, type Subject, showPanel, usePanel, useSubject } from "./state";
import "./panel.css";

const holdsFocus = () => document.activeElement?.closest(".side-panel");

function enter(tab: PanelTab): void {
  flushSync(() => showPanel(tab));
  document.querySelector<HTMLElement>(`.side-panel [data-tab=${tab}]`)?.focus();
}

function toggle(): void {
  if (holdsFocus()) terminal.focus();
  usePanel.setState(({ open }) => ({ open: !open }));
}

export function Panel() {
  const open = usePanel((panel) => panel.open);
  const subject = useSubject();
  const usable = subject !== undefined;
  useCommand("toggle-panel", usable && toggle);
  useCommand("focus-panel", usable && (() => (holdsFocus() ? terminal.focus() : enter(usePanel.getState().tab))));
  useCommand("show-changes", usable && (() => enter("changes")));
  useCommand("show-files", usable && (() => enter("files")));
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

const labels = { changes: "Changes", files: "Files" };

function OpenPanel({ project, repository, checkout, task }: Subject) {
  const tab = usePanel((panel) => panel.tab);
  useLook(project.id, checkout?.id);
  return (
    <Tabs.Root className="side-panel" render={<aside aria-label="Side panel" />} value={tab} onValueChange={showPanel}>
      <Tabs.List className="side-tabs" activateOnFocus>
        {Object.entries(labels).map(([value, label]) => (
          <Tabs.Tab key={value} value={value} data-tab={value}>
            {label}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <Tabs.Panel className="side-body" value="changes">
        {repository && <ChangesPane project={project.id} checkout={checkout} task={task} />}
      </Tabs.Panel>
      <Tabs.Panel className="side-body" value="files">
        {repository && <FilesPane project={project.id} checkout={checkout} />}
      </Tabs.Panel>
    </Tabs.Root>
  );
}
