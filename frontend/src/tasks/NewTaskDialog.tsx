import { type ChangeEvent, useState } from "react";
import { create } from "zustand";
import { useLive } from "../api/live";
import { useAgents } from "../api/queries";
import type { Checkout } from "../api/types";
import { PlaceField, usePlace } from "../checkouts/place";
import { FormModal } from "../ui/Modal";
import { Problem } from "../ui/Problem";
import { startTask } from "./actions";

const blank = { prompt: "", title: "", permission_mode: "" };

// Outside the dialog, so that closing it by accident loses no text.
const useDraft = create(() => blank);

/** Starts a task in the project at `dir`, and there in `checkout` if one is given. */
export function NewTaskDialog({ dir: suggested, checkout }: { dir: string; checkout?: Checkout }) {
  const projects = useLive((live) => live.projects);
  const agent = useAgents().data?.[0];
  const [dir, setDir] = useState(suggested);
  const place = usePlace(
    projects.find((project) => project.dir === dir),
    dir === suggested ? checkout : undefined,
  );
  const draft = useDraft();
  const field = (name: keyof typeof blank) => ({
    className: "input",
    value: draft[name],
    onChange: (event: ChangeEvent<{ value: string }>) => useDraft.setState({ [name]: event.target.value }),
  });
  const start = async () => {
    await startTask({ ...draft, dir, ...place.request, agent: agent?.name });
    useDraft.setState(blank);
  };
  return (
    <FormModal title="New task" verb="Start task" disabled={!place.place || Boolean(agent?.problem)} action={start}>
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
      <PlaceField {...place} />
      <Problem error={agent?.problem} />
    </FormModal>
  );
}
