import { api, body } from "../api/client";
import type { Project, Repository } from "../api/types";
import { useAction } from "../ui/action";
import { Elapsed } from "../ui/Elapsed";
import { FormModal } from "../ui/Modal";
import { OfferButton } from "../ui/Offer";
import { Problem } from "../ui/Problem";
import { Entry, Shelf } from "../ui/Shelf";
import { showToast } from "../ui/Toast";
import { age } from "../ui/time";
import { openDialog } from "../workspace/dialogs";
import { removal } from "./actions";
import { announce } from "./outcome";
import { useLook, useRepository } from "./repository";

export interface RepositoryProps {
  project: Project;
  repository: Repository;
}

export function LastMerge({ project, repository: { last_merge: merge } }: RepositoryProps) {
  if (!merge) return null;
  const hint = (
    <>
      <code>{merge.commit.slice(0, 7)}</code> · <Elapsed since={merge.at} format={age} />
    </>
  );
  return (
    <section className="shelf" aria-label="Last merge">
      <h2 className="caption">Last merge</h2>
      <Entry name={merge.name} hint={hint}>
        <OfferButton run={() => openDialog(<UndoDialog project={project.id} />)} blocked={merge.undo_blocked}>
          Undo…
        </OfferButton>
      </Entry>
    </section>
  );
}

/** It follows the repository, since the backend undoes whichever merge is the last by then. */
function UndoDialog({ project }: { project: string }) {
  useLook(project);
  const { last_merge: merge, default_branch } = useRepository(project) ?? {};
  const undo = () => announce(api.POST("/api/projects/{project}/undo-merge", { params: { path: { project } } }));
  const disabled = !merge || Boolean(merge.undo_blocked);
  return (
    <FormModal
      title="Undo the last merge?"
      verb="Undo merge"
      danger
      disabled={disabled}
      meaning={[merge]}
      action={undo}
    >
      {merge && (
        <p>
          <code>{default_branch}</code> moves back to where it was before <b>{merge.name}</b> was merged. That work
          stays in its worktree, which comes back if it was removed.
        </p>
      )}
      <Problem error={merge?.undo_blocked} />
    </FormModal>
  );
}

export function ToTidy({ project, repository }: RepositoryProps) {
  const stale = repository.checkouts.filter(({ tidy }) => tidy);
  return (
    <Shelf title="To tidy" size={stale.length} open>
      {stale.map((checkout) => {
        const { id, name, merged, ahead, changes, created_at } = checkout;
        const { verb, ...offer } = removal({ project, checkout });
        const hint = (
          <>
            {!merged ? `↑${ahead} unmerged` : changes > 0 ? checkout.summary : "merged"}
            {created_at && (
              <>
                {" · "}
                <Elapsed since={created_at} format={age} />
              </>
            )}
          </>
        );
        return (
          <Entry key={id} name={name} hint={hint}>
            <OfferButton {...offer}>{verb}…</OfferButton>
          </Entry>
        );
      })}
    </Shelf>
  );
}

const day = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });

export function SavedWork({ project, repository: { discarded } }: RepositoryProps) {
  const { run, error } = useAction();
  const restore = async (saved: string) => {
    const params = { path: { project: project.id, saved } };
    const { name } = await body(api.POST("/api/projects/{project}/saved/{saved}/restore", { params }));
    showToast(`Restored ${name}.`);
  };
  return (
    <Shelf title="Saved work" size={discarded.length}>
      <Problem error={error} />
      {discarded.map(({ id, name, summary, until }) => (
        <Entry key={id} name={name} hint={`${summary} · until ${day.format(new Date(until))}`}>
          <OfferButton run={() => run(() => restore(id))}>Restore</OfferButton>
        </Entry>
      ))}
    </Shelf>
  );
}
