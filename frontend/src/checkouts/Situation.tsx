import { X } from "lucide-react";
import { IconButton } from "../ui/Button";
import { Problem } from "../ui/Problem";
import { type Actions, type CheckoutProps, targetOf } from "./actions";
import { Progress } from "./Progress";
import { PullRequest } from "./PullRequest";
import { Stopped } from "./Stopped";

/** What is under way in a checkout or has gone wrong there. Most of the time, nothing. */
export function Situation({ actions, ...props }: CheckoutProps & { actions: Actions }) {
  const { checkout } = props;
  const target = targetOf(props);
  return (
    <>
      <PullRequest pull={checkout.pull_request} />
      {checkout.stopped && <Stopped target={target} checkout={checkout} />}
      <Progress target={target} activity={checkout.activity} />
      {actions.error && (
        <div className="checkout-failure">
          <Problem error={actions.error} />
          <IconButton label="Dismiss" icon={X} onClick={actions.dismiss} />
        </div>
      )}
    </>
  );
}
