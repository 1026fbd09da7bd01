import { ContextMenu } from "@base-ui/react/context-menu";
import { Menu as Base } from "@base-ui/react/menu";
import { Check } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { useDialog } from "../workspace/dialogs";
import { attempt } from "./notice";
import { type Offer, useBlocked } from "./Offer";

/** Gives `children` a context menu. */
export function Menu({ items, children }: { items: ReactNode; children: ReactElement }) {
  return (
    <ContextMenu.Root>
      <ContextMenu.Trigger render={children} />
      <ContextMenu.Portal>
        <ContextMenu.Positioner>
          <ContextMenu.Popup className="popup menu">{items}</ContextMenu.Popup>
        </ContextMenu.Positioner>
      </ContextMenu.Portal>
    </ContextMenu.Root>
  );
}

/** Makes the button in `children` open a menu. */
export function Dropdown({ items, children }: { items: ReactNode; children: ReactElement }) {
  return (
    <Base.Root>
      <Base.Trigger render={children} />
      <Base.Portal>
        <Base.Positioner align="start" sideOffset={4}>
          <Base.Popup className="popup menu" finalFocus={() => !useDialog.getState().dialog}>
            {items}
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}

export function MenuItem({ run, children }: { run: (() => unknown) | false; children: ReactNode }) {
  return (
    <Base.Item disabled={!run} onClick={() => run && attempt(run)}>
      {children}
    </Base.Item>
  );
}

/** An item that says why, when it is blocked. */
export function MenuOffer({ run, blocked, children }: Offer & { children: ReactNode }) {
  const reason = useBlocked(blocked);
  return (
    <MenuItem run={!reason && run}>
      {children} {reason && <p className="hint">{reason}</p>}
    </MenuItem>
  );
}

/** One of several items, of which the chosen one is ticked. */
export function MenuChoice({ run, blocked, chosen, children }: Offer & { chosen: boolean; children: ReactNode }) {
  return (
    <Base.Item role="menuitemradio" aria-checked={chosen} disabled={Boolean(blocked)} onClick={() => attempt(run)}>
      {children} <Check className="menu-tick" />
    </Base.Item>
  );
}

export const MenuLine = () => <Base.Separator className="menu-line" />;
