import { GitBranchPlus, ListOrdered } from "lucide-react";
import { useOnline } from "../api/live";
import type { Checkout, Project, Repository } from "../api/types";
import { openProjectSettings } from "../projects/ProjectSettings";
import { ClosedTasks } from "../tasks/ClosedTasks";
import { arrowsAmong } from "../ui/arrows";
import { OfferButton, unreachable } from "../ui/Offer";
import { openDialog } from "../workspace/dialogs";
import { newCheckout } from "./actions";
import { CheckoutRow } from "./CheckoutRow";
import { LastMerge, SavedWork, ToTidy } from "./Leftovers";
import { Queue, QueueDialog } from "./Queue";

interface Props {
  project: Project;
  repository: Repository;
  /** The checkout that the other panes show. */
  shown: Checkout | undefined;
}

export function CheckoutsPane({ project, repository, shown }: Props) {
  const online = useOnline();
  const { checkouts, problem } = repository;
  const props = { project, repository };
  return (
    <div className="checkouts">
      {!online && <p className="hint">{unreachable}, so this may be out of date.</p>}
      {problem && <p className="hint selectable">{problem}.</p>}
      <Queue {...props} />
      {checkouts.length > 0 && (
        <ul aria-label="Checkouts" onKeyDown={arrowsAmong(".checkout-head > button, .checkout-task > :first-child")}>
          {checkouts.map((checkout) => (
            <CheckoutRow
              key={checkout.id}
              project={project}
              checkout={checkout}
              shown={checkout === shown}
              newCheckout={newCheckout(project, repository, checkout)}
            />
          ))}
        </ul>
      )}
      <div className="row checkouts-buttons">
        <OfferButton {...newCheckout(project, repository, shown)}>
          <GitBranchPlus /> New…
        </OfferButton>
        <OfferButton
          run={() => openDialog(<QueueDialog project={project} />)}
          blocked={problem ?? (checkouts.length < 2 ? "There is no worktree to merge" : undefined)}
        >
          <ListOrdered /> Merge several…
        </OfferButton>
      </div>
      {!problem && (
        <p className="hint default-branch">
          {repository.create_blocked && `${repository.create_blocked}. `}
          Work merges into <code>{repository.default_branch}</code>: {repository.default_reason}.{" "}
          <button type="button" className="link" onClick={() => openProjectSettings(project, "git.default_branch")}>
            Change…
          </button>
        </p>
      )}
      <LastMerge {...props} />
      <ToTidy {...props} />
      <SavedWork {...props} />
      <ClosedTasks project={project.id} />
    </div>
  );
}
