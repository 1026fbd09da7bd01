import { useLive } from "../api/live";
import { Palette } from "../commands/Palette";
import { useCommand } from "../commands/registry";
import { addProject, currentProject } from "../projects/projects";
import { SettingsDialog } from "../settings/SettingsDialog";
import { saveSetting } from "../settings/settings";
import { themeKey } from "../settings/theme";
import { startTask } from "../tasks/actions";
import { nextNeedingYou } from "../tasks/attention";
import { NewTaskDialog } from "../tasks/NewTaskDialog";
import { openDialog } from "../workspace/dialogs";
import { showPage, showTask, useActive } from "../workspace/workspace";

/** The commands that belong to no one view. */
export function AppCommands() {
  const active = useActive();
  const next = useLive((live) => nextNeedingYou(live, active));
  useCommand("next-attention", next !== undefined && (() => showTask(next)));
  useCommand("new-task", () => inProject((dir) => openDialog(<NewTaskDialog dir={dir} />)));
  useCommand("new-shell", () => inProject((dir) => startTask({ dir, agent: "shell" })));
  useCommand("add-project", () => addProject(() => showPage("home")));
  useCommand("palette", () => openDialog(<Palette />));
  useCommand("settings", () => openDialog(<SettingsDialog />));
  useCommand("home", () => showPage("home"));
  useCommand("needs-you", () => showPage("asks"));
  useCommand("theme-system", () => saveSetting(themeKey, "system"));
  useCommand("theme-light", () => saveSetting(themeKey, "light"));
  useCommand("theme-dark", () => saveSetting(themeKey, "dark"));
  return null;
}

/** Acts in the current project, first asking for one if there is none. */
function inProject(act: (dir: string) => unknown) {
  const project = currentProject();
  return project ? act(project.dir) : addProject(act);
}
