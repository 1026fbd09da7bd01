import { type ChangeEvent, useState } from "react";
import { create } from "zustand";
import { useLive } from "../api/live";
import { useAgents } from "../api/queries";
import { FormModal } from "../ui/Modal";
import { Problem } from "../ui/Problem";
import { startTask } from "./actions";

const blank = { prompt: "", title: "", permission_mode: "" };

// Outside the dialog, so that closing it by accident loses no text.
const useDraft = create(() => blank);

export function NewTaskDialog({ dir: suggested }: { dir: string }) {
  const projects = useLive((live) => live.projects);
  const agent = useAgents().data?.[0];
  const [dir, setDir] = useState(suggested);
  const draft = useDraft();
  const field = (name: keyof typeof blank) => ({
    className: "input",
    value: draft[name],
    onChange: (event: ChangeEvent<{ value: string }>) => useDraft.setState({ [name]: event.target.value }),
  });
  const start = async () => {
    await startTask({ ...draft, dir, agent: agent?.name });
    useDraft.setState(blank);
  };
  return (
    <FormModal title="New task" verb="Start task" disabled={Boolean(agent?.problem)} action={start}>
      <label className="field">
        <span className="caption">First prompt</span>
        <textarea rows={6} placeholder={`What should ${agent?.label ?? "the agent"} do?`} {...field("prompt")} />
      </label>
      <label className="field">
        <span className="caption">Title</span>
        <input placeholder="Leave empty, and the agent names the task" {...field("title")} />
      </label>
      <div className="row">
        <label className="field">
          <span className="caption">Project</span>
          <select className="input" value={dir} onChange={(event) => setDir(event.target.value)}>
            {projects.map((project) => (
              <option key={project.id} value={project.dir}>
                {project.name}
              </option>
            ))}
          </select>
        </label>
        <label className="field">
          <span className="caption">Permission mode</span>
          <select {...field("permission_mode")}>
            <option value="">As in the agent's settings</option>
            {agent?.permission_modes.map((mode) => (
              <option key={mode}>{mode}</option>
            ))}
          </select>
        </label>
      </div>
      <Problem error={agent?.problem} />
    </FormModal>
  );
}
