import { useState } from "react";
import { api } from "../api/client";
import type { Project, Repository, State } from "../api/types";
import { enterPanel } from "../panel/state";
import { useProjectSetting } from "../projects/settings";
import { FormModal } from "../ui/Modal";
import { OfferButton } from "../ui/Offer";
import { Output } from "../ui/Problem";
import { StateIcon } from "../ui/StateIcon";
import { Tick } from "../ui/Tick";
import { count } from "../ui/words";
import type { RepositoryProps } from "./Leftovers";
import { landingBlocked, useLook, useRepository } from "./repository";

type Item = Repository["queue"][number];

const looks: Record<Item["status"], [State, string]> = {
  waiting: ["idle", "waiting"],
  running: ["working", "running"],
  merged: ["done", "merged"],
  set_aside: ["error", "set aside"],
};

/** The running merge queue, or what the last one did. */
export function Queue({ project, repository: { queue } }: RepositoryProps) {
  if (queue.length === 0) return null;
  const having = (status: Item["status"]) => queue.filter((item) => item.status === status).length;
  const clear = () => api.DELETE("/api/projects/{project}/queue", { params: { path: { project: project.id } } });
  const turns = queue.map((item, turn) => ({ ...item, turn }));
  return (
    <section className="queue" aria-label="Merge queue">
      <div className="row">
        <h2 className="caption grow">
          Merge queue · {having("merged")} of {queue.length} merged
        </h2>
        <OfferButton tone="quiet" run={clear}>
          {having("waiting") > 0 ? "Drop the rest" : "Clear"}
        </OfferButton>
      </div>
      <ol>
        {turns.map(({ turn, name, status, detail, output }) => (
          <li key={turn} className="queue-item">
            <StateIcon state={looks[status][0]} />
            <span className="cut">{name}</span>
            <span className="hint">{looks[status][1]}</span>
            <div className="hint selectable">
              {detail} <Output text={output} />
            </div>
          </li>
        ))}
      </ol>
    </section>
  );
}

export function QueueDialog({ project }: { project: Project }) {
  useLook(project.id);
  const repository = useRepository(project.id);
  const check = useProjectSetting(project, "merge.check");
  const [ticked, setTicked] = useState<string[]>([]);
  const [strategy, setStrategy] = useState<Item["strategy"]>("squash");
  const worktrees = repository?.checkouts.filter(({ main }) => !main) ?? [];
  const checkouts = ticked.filter((id) => worktrees.some((each) => each.id === id && !landingBlocked(each)));
  const enqueue = async () => {
    const params = { path: { project: project.id } };
    await api.POST("/api/projects/{project}/queue", { params, body: { checkouts, strategy } });
    enterPanel("checkouts");
  };
  return (
    <FormModal
      title={`Merge several into ${repository?.default_branch ?? "the default branch"}`}
      verb={checkouts.length > 0 ? `Merge ${count(checkouts.length, "checkout")}` : "Merge"}
      disabled={checkouts.length === 0}
      meaning={checkouts}
      action={enqueue}
    >
      <p className="hint">
        In the order that you tick them, each is updated
        {check && (
          <>
            , must pass <code>{check}</code>,
          </>
        )}{" "}
        and is merged. One that fails is set aside, and the rest go on.
        {check === "" && " The project's settings can name a check command."}
      </p>
      <fieldset className="choices" aria-label="Checkouts">
        {worktrees.map((checkout) => {
          const { id, name, summary } = checkout;
          const blocked = landingBlocked(checkout);
          const turn = checkouts.indexOf(id) + 1;
          const tick = (on: boolean) => setTicked(on ? [...checkouts, id] : checkouts.filter((other) => other !== id));
          return (
            <Tick key={id} checked={turn > 0} disabled={Boolean(blocked)} hint={blocked ?? summary} onChange={tick}>
              {name} {turn > 0 && <span className="badge">{turn}</span>}
            </Tick>
          );
        })}
        {worktrees.length === 0 && <p className="hint">{repository?.problem ?? "There is no worktree to merge"}.</p>}
      </fieldset>
      <label className="field">
        <span className="caption">Strategy</span>
        <select
          className="input"
          value={strategy}
          onChange={(event) => setStrategy(event.target.value as typeof strategy)}
        >
          <option value="squash">Squash</option>
          <option value="ff">Fast-forward</option>
          <option value="merge">Merge commit</option>
        </select>
      </label>
    </FormModal>
  );
}
