import { api } from "../api/client";
import { OfferButton } from "../ui/Offer";
import { StateIcon } from "../ui/StateIcon";
import type { Target } from "./repository";

/** What Foredeck is doing to a checkout, with a way to stop the hook or script that it waits for. */
export function Progress({ target, activity }: { target: Target; activity: string | undefined }) {
  const cancel = () => api.POST("/api/projects/{project}/checkouts/{checkout}/cancel", { params: { path: target } });
  return (
    activity && (
      <div className="row checkout-progress" data-state="working">
        <StateIcon state="starting" />
        <span className="grow">{activity}…</span>
        <OfferButton run={cancel}>Cancel</OfferButton>
      </div>
    )
  );
}
