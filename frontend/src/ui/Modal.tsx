import { Dialog } from "@base-ui/react/dialog";
import { X } from "lucide-react";
import type { KeyboardEvent, ReactNode } from "react";
import { useOnline } from "../api/live";
import { Keys } from "../commands/Shortcut";
import { isMac } from "../platform/platform";
import { closeDialog } from "../workspace/dialogs";
import { useWorkspace } from "../workspace/workspace";
import { useAction } from "./action";
import { Button, IconButton } from "./Button";
import { useSettled } from "./guard";
import { unreachable } from "./Offer";
import { Problem } from "./Problem";

/** A dialog. A bare one has no heading or padding. */
export function Modal({ title, bare, children }: { title: string; bare?: boolean; children: ReactNode }) {
  // When a task shows, the keyboard returns to its terminal, which sees to that itself.
  const restoresFocus = () => useWorkspace.getState().active === undefined;
  return (
    <Dialog.Root open onOpenChange={closeDialog}>
      <Dialog.Portal>
        <Dialog.Backdrop className="scrim" />
        <Dialog.Popup className="popup modal" aria-label={title} finalFocus={restoresFocus}>
          {bare ? (
            children
          ) : (
            <div className="modal-body">
              <div className="row">
                <Dialog.Title className="grow">{title}</Dialog.Title>
                <IconButton label="Close" icon={X} tabIndex={-1} onClick={closeDialog} />
              </div>
              {children}
            </div>
          )}
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

interface FormProps {
  title: string;
  /** The label of the button that submits. */
  verb: string;
  danger?: boolean;
  disabled?: boolean;
  /** The dialog closes when this succeeds, and otherwise shows why it did not. */
  action: () => Promise<unknown>;
  /** A second way to submit. */
  other?: { verb: string; action: () => Promise<unknown> };
  /** What a press would do, where that can change under the person's finger. */
  meaning?: unknown[];
  children: ReactNode;
}

export function FormModal({ title, verb, danger, disabled, action, other, meaning, children }: FormProps) {
  const online = useOnline();
  const settled = useSettled(JSON.stringify([disabled, online, meaning]));
  const { run, isPending, error } = useAction();
  const blocked = disabled || !online || isPending || (meaning && !settled);
  const submit = (chosen: typeof action) => blocked || run(chosen, closeDialog);
  return (
    <Modal title={title}>
      <form
        onKeyDown={submitOnChord}
        onSubmit={(event) => {
          event.preventDefault();
          submit(action);
        }}
      >
        {children}
        <div className="modal-foot">
          <Problem error={online ? error : unreachable} />
          <div className="row modal-actions">
            <Button onClick={closeDialog}>{isPending ? "Close" : "Cancel"}</Button>
            {other && (
              <Button aria-disabled={blocked} onClick={() => submit(other.action)}>
                {other.verb}
              </Button>
            )}
            <Button type="submit" tone={danger ? "danger" : "primary"} aria-disabled={blocked}>
              {verb} <SubmitKeys />
            </Button>
          </div>
        </div>
      </form>
    </Modal>
  );
}

/** Lets a form be sent from any field, including one where Enter starts a line. */
export function submitOnChord(event: KeyboardEvent<HTMLFormElement>): void {
  if (event.key !== "Enter" || !(event.metaKey || event.ctrlKey)) return;
  event.preventDefault();
  if (!event.repeat) event.currentTarget.requestSubmit();
}

export const SubmitKeys = () => <Keys chord={isMac ? "cmd+enter" : "ctrl+enter"} />;
