import { api, body } from "../api/client";
import type { Checkout } from "../api/types";
import { showOnceListed, startTask } from "../tasks/actions";
import { useAction } from "../ui/action";
import { FormModal } from "../ui/Modal";
import { OfferButton } from "../ui/Offer";
import { Problem } from "../ui/Problem";
import { openDialog } from "../workspace/dialogs";
import { Paths } from "./marks";
import { announce } from "./outcome";
import type { Target } from "./repository";

interface Props {
  target: Target;
  checkout: Checkout;
  /** Called once a task has started on the conflict. */
  onLeave?(): void;
}

/** A rebase or merge that waits for its conflicts to be resolved, and the four ways out. */
export function Stopped({ target, checkout, onLeave }: Props) {
  const { run, error } = useAction();
  if (!checkout.stopped) return null;
  const { operation, files } = checkout.stopped;
  const params = { path: target };
  const offer = (action: () => unknown, then?: () => void) => ({
    run: () => run(action, then),
    blocked: checkout.activity,
  });
  const resume = () => announce(api.POST("/api/projects/{project}/checkouts/{checkout}/continue", { params }));
  const abort = () => announce(api.POST("/api/projects/{project}/checkouts/{checkout}/abort", { params }));
  const resolve = async () =>
    showOnceListed(await body(api.POST("/api/projects/{project}/checkouts/{checkout}/resolve", { params })));
  const shell = () => startTask({ dir: checkout.path, agent: "shell" });
  const confirmAbort = () =>
    openDialog(
      <FormModal title={`Abort the ${operation}?`} verb={`Abort ${operation}`} danger meaning={[]} action={abort}>
        <p>{checkout.name} goes back to how it was before. What has been resolved so far is kept under Saved work.</p>
      </FormModal>,
    );
  return (
    <div className="card stopped">
      <b>
        The {operation} {files.length > 0 ? "stopped on these files" : "is resolved, and can go on"}
      </b>
      <Paths paths={files} />
      <div className="ways-out">
        <OfferButton {...offer(resume)}>Continue</OfferButton>
        <OfferButton {...offer(confirmAbort)}>Abort…</OfferButton>
        <OfferButton {...offer(shell, onLeave)}>Open a shell</OfferButton>
        <OfferButton {...offer(resolve, onLeave)}>Let an agent resolve it</OfferButton>
      </div>
      <Problem error={error} />
    </div>
  );
}
