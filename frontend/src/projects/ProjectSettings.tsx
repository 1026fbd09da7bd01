import { type ChangeEvent, useId, useState } from "react";
import type { Project, Setting } from "../api/types";
import { FormModal } from "../ui/Modal";
import { Problem } from "../ui/Problem";
import { openDialog } from "../workspace/dialogs";
import { saveProjectSetting, useProjectSettings } from "./settings";
import "./projects.css";

interface Look {
  label: string;
  script?: boolean;
  /** Words for the setting's choices. */
  words?: Record<string, string>;
}

const looks: Record<string, Look> = {
  "worktree.by_default": {
    label: "New tasks run in",
    words: { true: "Their own worktree", false: "The main checkout" },
  },
  "worktree.base": {
    label: "Base of a worktree",
    words: { head: "The local HEAD", origin: "The remote's default branch" },
  },
  "git.default_branch": { label: "Default branch" },
  "worktree.dir": { label: "Worktrees folder" },
  "tasks.ports": { label: "Ports" },
  "merge.check": { label: "Check command" },
  "worktree.setup": { label: "Setup script", script: true },
  "tasks.teardown": { label: "Teardown script", script: true },
};

/** The keyboard starts in the field of `first`. */
export function openProjectSettings(project: Project, first = "worktree.by_default"): void {
  openDialog(<ProjectSettings project={project} first={first} />);
}

function ProjectSettings({ project, first }: { project: Project; first: string }) {
  const { data, error } = useProjectSettings(project);
  const [edits, setEdits] = useState<Record<string, string>>({});
  const save = async () => {
    for (const [key, value] of Object.entries(edits)) await saveProjectSetting(project, key, value.trim());
  };
  return (
    <FormModal title={`Settings of ${project.name}`} verb="Save" action={save}>
      <div className="project-settings">
        {Object.entries(looks).map(([key, look]) => {
          const setting = data?.find((each) => each.key === key);
          const edit = (value: string) => setEdits({ ...edits, [key]: value });
          return (
            setting && (
              <Field
                key={key}
                look={look}
                setting={setting}
                value={edits[key] ?? setting.value}
                first={key === first}
                edit={edit}
              />
            )
          );
        })}
      </div>
      <Problem error={error} />
    </FormModal>
  );
}

interface FieldProps {
  look: Look;
  setting: Setting;
  value: string;
  first: boolean;
  edit(value: string): void;
}

function Field({ look, setting, value, first, edit }: FieldProps) {
  const id = useId();
  const control = {
    id,
    value,
    autoFocus: first,
    className: setting.choices ? "input" : "input mono",
    spellCheck: false,
    "aria-describedby": `${id}-help`,
    onChange: (event: ChangeEvent<{ value: string }>) => edit(event.target.value),
  };
  return (
    <div className="field">
      <label className="caption" htmlFor={id}>
        {look.label}
      </label>
      {setting.choices ? (
        <select {...control}>
          {setting.choices.map((choice) => (
            <option key={choice} value={choice}>
              {look.words?.[choice] ?? choice}
            </option>
          ))}
        </select>
      ) : look.script ? (
        <textarea rows={3} {...control} />
      ) : (
        <input {...control} />
      )}
      <p id={`${id}-help`} className="hint">
        {setting.help}
      </p>
    </div>
  );
}
