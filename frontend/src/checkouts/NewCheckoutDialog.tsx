import { useState } from "react";
import { api, body } from "../api/client";
import type { Checkout, Project } from "../api/types";
import { useProjectSetting } from "../projects/settings";
import { startTask } from "../tasks/actions";
import { FormModal } from "../ui/Modal";
import { Problem } from "../ui/Problem";
import { Tick } from "../ui/Tick";
import { showToast } from "../ui/Toast";
import { Progress } from "./Progress";
import { useLook, useRepository } from "./repository";

/** A worktree that it is opened `from` is offered as a base. */
export function NewCheckoutDialog({ project, from }: { project: Project; from?: Checkout }) {
  useLook(project.id);
  const { checkouts = [], remote, default_branch, worktrees_dir, create_blocked } = useRepository(project.id) ?? {};
  const [typed, setTyped] = useState("");
  const [chosen, setChosen] = useState<string>();
  const usual = useProjectSetting(project, "worktree.base");
  const base = chosen ?? (remote ? usual : "head");
  const name = typed.trim();
  const making = checkouts.find((checkout) => checkout.name === name);
  const create = () =>
    body(
      api.POST("/api/projects/{project}/checkouts", {
        params: { path: { project: project.id } },
        body: { name, base },
      }),
    );
  const choice = (value: string) => ({
    type: "radio",
    name: "base",
    checked: base === value,
    onChange: () => setChosen(value),
  });
  return (
    <FormModal
      title={`New checkout of ${project.name}`}
      verb="Create and start a task"
      disabled={!name || Boolean(create_blocked)}
      action={async () => startTask({ dir: (await create()).path })}
      other={{ verb: "Just create", action: async () => showToast(`Created ${(await create()).name}.`) }}
    >
      <div className="field">
        <label className="field">
          <span className="caption">Name</span>
          <input
            className="input"
            placeholder="Letters, digits, dots, dashes and underscores"
            spellCheck={false}
            autoCapitalize="off"
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
        </label>
        {worktrees_dir && (
          <p className="hint">
            In <code>{`${worktrees_dir.replace(`${project.dir}/`, "")}/${name || "NAME"}`}</code>, on the branch{" "}
            <code>worktree-{name || "NAME"}</code>
          </p>
        )}
      </div>
      <fieldset className="choices" aria-label="Base">
        <Tick {...choice("head")} hint="Where the main checkout is now, with its unpushed commits.">
          From the local HEAD
        </Tick>
        <Tick
          {...choice("origin")}
          disabled={!remote}
          hint={remote ? "It is fetched first." : "The repository has no remote."}
        >
          From {remote ? `${remote}/${default_branch}` : "the remote's default branch"}
        </Tick>
        {from && !from.main && (
          <Tick {...choice(from.id)} hint="With its commits, and without its uncommitted changes.">
            From {from.name}
          </Tick>
        )}
      </fieldset>
      {making && <Progress target={{ project: project.id, checkout: making.id }} activity={making.activity} />}
      <Problem error={create_blocked} />
    </FormModal>
  );
}
