import { Tooltip } from "@base-ui/react/tooltip";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactElement } from "react";
import { useOnline } from "../api/live";
import { Button, IconButton } from "./Button";
import { attempt } from "./notice";

/** Something to ask of the backend, or the reason that it cannot be asked now. */
export interface Offer {
  run: () => unknown;
  blocked?: string;
}

export const unreachable = "The backend is unreachable";

export const useBlocked = (blocked: string | undefined) => (useOnline() ? blocked : unreachable);

export function OfferButton({ run, blocked, ...props }: Offer & ComponentProps<typeof Button>) {
  return <Explained run={run} blocked={blocked} button={<Button {...props} />} />;
}

export function OfferIcon({ label, icon, ...offer }: Offer & { label: string; icon: LucideIcon }) {
  return <Explained {...offer} name={label} button={<IconButton label={label} icon={icon} title={undefined} />} />;
}

/** A blocked button keeps its place and takes focus, so that the keyboard finds its reason too. */
function Explained({ run, blocked, name, button }: Offer & { name?: string; button: ReactElement }) {
  const reason = useBlocked(blocked);
  return (
    <Tooltip.Root disableHoverablePopup disabled={!reason && !name}>
      <Tooltip.Trigger
        render={button}
        delay={300}
        closeOnClick={!reason}
        aria-disabled={Boolean(reason)}
        aria-description={reason}
        onClick={() => reason || attempt(run)}
      />
      <Tooltip.Portal>
        <Tooltip.Positioner sideOffset={5}>
          <Tooltip.Popup className="popup tooltip" aria-hidden>
            {name && <p>{name}</p>}
            {reason && <p className={name && "hint"}>{reason}</p>}
          </Tooltip.Popup>
        </Tooltip.Positioner>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}
