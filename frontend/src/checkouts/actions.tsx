import { useEffect } from "react";
import { api } from "../api/client";
import type { Checkout, Project, Repository } from "../api/types";
import { startTask } from "../tasks/actions";
import { NewTaskDialog } from "../tasks/NewTaskDialog";
import { useAction } from "../ui/action";
import type { Offer } from "../ui/Offer";
import { openDialog } from "../workspace/dialogs";
import { MergeDialog } from "./MergeDialog";
import { NewCheckoutDialog } from "./NewCheckoutDialog";
import { announce } from "./outcome";
import { RemoveDialog } from "./RemoveDialog";
import type { Target } from "./repository";

export interface CheckoutProps {
  project: Project;
  checkout: Checkout;
}

export const targetOf = ({ project, checkout }: CheckoutProps): Target => ({
  project: project.id,
  checkout: checkout.id,
});

export const update = (path: Target) =>
  announce(api.POST("/api/projects/{project}/checkouts/{checkout}/update", { params: { path } }));

export function newCheckout(project: Project, repository: Repository | undefined, from?: Checkout): Offer {
  return {
    run: () => openDialog(<NewCheckoutDialog project={project} from={from} />),
    blocked: repository?.create_blocked,
  };
}

export function removal(props: CheckoutProps): Offer & { verb: string } {
  const { activity, remove_blocked, merged, changes, counted } = props.checkout;
  return {
    run: () => openDialog(<RemoveDialog target={targetOf(props)} name={props.checkout.name} />),
    blocked: activity ?? remove_blocked,
    verb: !counted || (merged && changes === 0) ? "Remove" : "Discard",
  };
}

/** What can be done to one checkout, and the failure of what was last done without a dialog. */
export function useActions(props: CheckoutProps) {
  const { project, checkout } = props;
  const target = targetOf(props);
  const { run, error, reset } = useAction();
  const isStopped = checkout.stopped !== undefined;
  // A conflict has a card of its own, which stays true as it is resolved.
  useEffect(() => {
    if (isStopped && error) reset();
  }, [isStopped, error, reset]);
  const unusable = checkout.activity ?? checkout.problem;
  return {
    error,
    dismiss: reset,
    merge: { run: () => openDialog(<MergeDialog target={target} />), blocked: unusable },
    update: { run: () => run(() => update(target)), blocked: checkout.activity ?? checkout.update_blocked },
    newTask: { run: () => openDialog(<NewTaskDialog dir={project.dir} checkout={checkout} />), blocked: unusable },
    shell: { run: () => run(() => startTask({ dir: checkout.path, agent: "shell" })), blocked: unusable },
    remove: removal(props),
  };
}

export type Actions = ReturnType<typeof useActions>;
