import { Check, X } from "lucide-react";
import { useState } from "react";
import { api } from "../api/client";
import type { Checkout, Merge } from "../api/types";
import { FormModal, Modal } from "../ui/Modal";
import { Problem } from "../ui/Problem";
import { Tick } from "../ui/Tick";
import { closeDialog } from "../workspace/dialogs";
import { announce } from "./outcome";
import { Progress } from "./Progress";
import { Losses, useRemoval } from "./RemoveDialog";
import { mergeBlocked, type Target, useCheckout, useLook, useRepository } from "./repository";
import { Stopped } from "./Stopped";

type Plan = NonNullable<Checkout["merge"]>;

export function MergeDialog({ target }: { target: Target }) {
  useLook(target.project, target.checkout);
  const read = useRepository(target.project) !== undefined;
  const live = useCheckout(target);
  // A merge that removes the worktree takes the row away before it answers.
  const [checkout, setCheckout] = useState(live);
  if (live && live !== checkout) setCheckout(live);
  if (checkout?.merge) return <MergeForm target={target} checkout={checkout} plan={checkout.merge} gone={!live} />;
  return (
    <Modal title="Merge">
      <p className="hint">{read ? "Git no longer lists this checkout." : "Loading…"}</p>
    </Modal>
  );
}

interface Props {
  target: Target;
  checkout: Checkout;
  plan: Plan;
  gone: boolean;
}

function MergeForm({ target, checkout, plan, gone }: Props) {
  const [strategy, setStrategy] = useState<Merge["strategy"]>("squash");
  const [edited, setEdited] = useState<string>();
  const [wantsRemoval, setWantsRemoval] = useState(false);
  const { name, default_branch, activity, revision } = checkout;
  const conflict = useConflict(checkout);
  const chosen = plan.strategies.find((choice) => choice.strategy === strategy);
  const proposes = strategy === "pr";
  const takesMessage = proposes || strategy === "squash";
  const keeps = proposes ? "A pull request still needs its branch" : checkout.remove_blocked;
  const remove = wantsRemoval && !keeps;
  const removal = useRemoval(remove && !activity && !gone ? target : undefined);
  // A reason that holds for every strategy is given once.
  const shared = mergeBlocked(checkout);
  const isCheck = (reason: string | undefined) => plan.checks.some(({ problem }) => problem === reason);
  const ownReason = (blocked: string | undefined) => (blocked === shared || isCheck(blocked) ? undefined : blocked);
  const merge = () =>
    announce(
      api.POST("/api/projects/{project}/checkouts/{checkout}/merge", {
        params: { path: target },
        body: { strategy, remove, message: takesMessage ? edited : undefined },
      }),
    );
  return (
    <FormModal
      key={conflict.ended} // the refusal that told of a conflict goes with it
      title={`Merge ${name} into ${default_branch}`}
      verb={proposes ? "Open pull request" : "Merge"}
      disabled={gone || Boolean(chosen?.blocked || activity) || removal.isFetching}
      meaning={[chosen, revision, remove]}
      action={merge}
    >
      {conflict.open ? (
        <Stopped target={target} checkout={checkout} onLeave={closeDialog} />
      ) : (
        <>
          <fieldset className="choices strategies" aria-label="Strategy">
            {plan.strategies.map((choice) => (
              <Tick
                key={choice.strategy}
                type="radio"
                name="strategy"
                checked={choice === chosen}
                disabled={Boolean(ownReason(choice.blocked))}
                hint={ownReason(choice.blocked) ?? choice.effect}
                onChange={() => setStrategy(choice.strategy)}
              >
                {choice.label}
              </Tick>
            ))}
          </fieldset>
          {takesMessage && (
            <label className="field">
              <span className="caption">{proposes ? "Title, then the description" : "Commit message"}</span>
              <textarea
                className="input"
                rows={2}
                value={edited ?? plan.message}
                onChange={(event) => setEdited(event.target.value)}
              />
            </label>
          )}
          <Checks checks={plan.checks} />
          {!activity && !isCheck(shared) && <Problem error={shared} />}
          <div className="field">
            <Tick checked={remove} disabled={Boolean(keeps)} hint={keeps} onChange={setWantsRemoval}>
              Remove the worktree afterwards
            </Tick>
            {remove && removal.data && <Losses removal={removal.data} />}
          </div>
        </>
      )}
      <Progress target={target} activity={activity} />
    </FormModal>
  );
}

/** Whether a conflict waits for the person, and how many have ended. A rebase that Foredeck is still running is none. */
function useConflict({ stopped, activity }: Checkout) {
  const [conflict, setConflict] = useState({ open: false, ended: 0 });
  if (!conflict.open && stopped && !activity) setConflict({ ...conflict, open: true });
  if (conflict.open && !stopped) setConflict({ open: false, ended: conflict.ended + 1 });
  return conflict;
}

function Checks({ checks }: Pick<Plan, "checks">) {
  return (
    <ul className="field" aria-label="Before merging" aria-live="polite">
      {checks.map(({ label, problem }) => (
        <li key={label} className="tick verdict" data-result={problem ? "failed" : "passed"}>
          {problem ? <X role="img" aria-label="failed" /> : <Check role="img" aria-label="passed" />}
          <span>{label}</span>
          {problem && <span className="hint">{problem}</span>}
        </li>
      ))}
    </ul>
  );
}
