import { ContextMenu } from "@base-ui/react/context-menu";
import type { ReactElement, ReactNode } from "react";
import { attempt } from "./notice";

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

export function MenuItem({ run, children }: { run: (() => unknown) | false; children: ReactNode }) {
  return (
    <ContextMenu.Item disabled={!run} onClick={() => run && attempt(run)}>
      {children}
    </ContextMenu.Item>
  );
}
