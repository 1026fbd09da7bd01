import { useLive } from "../api/live";
import type { Checkout } from "../api/types";
import { OfferButton } from "../ui/Offer";
import { type CheckoutProps, useActions } from "./actions";
import { Paths } from "./marks";
import { mergeBlocked } from "./repository";
import { Situation } from "./Situation";

/** Under a checkout's changes: what stands between them and the default branch. */
export function Landing(props: CheckoutProps) {
  const { project, checkout } = props;
  const actions = useActions(props);
  const waits = mergeBlocked(checkout);
  const explained = checkout.activity || checkout.stopped || !checkout.counted;
  return (
    <section className="landing" aria-label="Merging">
      {checkout.conflicts_with.map((clash) => (
        <Clash key={clash.name} project={project.id} {...clash} />
      ))}
      <Situation {...props} actions={actions} />
      {checkout.merge && (
        <div className="row">
          <OfferButton run={actions.merge.run} blocked={actions.merge.blocked ?? waits}>
            Merge…
          </OfferButton>
          <OfferButton {...actions.update}>Update</OfferButton>
        </div>
      )}
      {waits && !explained && <p className="hint">Cannot merge now. {waits}.</p>}
    </section>
  );
}

/** A predicted conflict. People know a worktree by its task. */
function Clash({ project, name, files }: Checkout["conflicts_with"][number] & { project: string }) {
  const title = useLive((live) => {
    const other = live.repositories[project]?.checkouts.find((checkout) => !checkout.main && checkout.name === name);
    return other?.tasks.map((id) => live.tasks.get(id)).find((task) => task?.agent !== "shell")?.title;
  });
  return (
    <div className="card">
      <b>Will conflict with {title ?? name}</b>
      <Paths paths={files} />
    </div>
  );
}
