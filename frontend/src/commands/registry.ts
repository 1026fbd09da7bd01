import { useEffectEvent, useLayoutEffect } from "react";
import { platform } from "../platform/platform";
import { attempt, showNotice } from "../ui/notice";
import { useDialog } from "../workspace/dialogs";
import { chordOf } from "./keys";
import { type CommandID, chordFor, commandIDs, commands } from "./table";

const handlers = new Map<CommandID, () => unknown>();

/** Makes a command available while the component is mounted and `run` is not false. */
export function useCommand(id: CommandID, run: (() => unknown) | false): void {
  const latest = useEffectEvent(() => run !== false && run());
  const available = run !== false;
  useLayoutEffect(() => {
    if (!available) return;
    handlers.set(id, () => latest());
    return () => void handlers.delete(id);
  }, [id, available]);
}

export const isAvailable = (id: CommandID) => handlers.has(id);

/** Runs a command, unless a dialog covers what it would act on. */
export function runCommand(id: CommandID): void {
  const handler = handlers.get(id);
  if (!handler || (useDialog.getState().dialog && id !== "paste" && id !== "copy")) return;
  showNotice(undefined);
  attempt(handler);
}

/**
 * A shortcut fires once although both the page and the menu know it: GTK gives a key
 * to the menu first and AppKit to the page first, and whichever takes it consumes it.
 */
export function listenForCommands(): void {
  const byChord = new Map(commandIDs.map((id) => [chordFor(id), id]));
  const onKey = (event: KeyboardEvent) => {
    const id = byChord.get(chordOf(event));
    if (!id) return;
    event.preventDefault();
    event.stopPropagation();
    if (!(event.repeat && commands[id].answers)) runCommand(id);
  };
  addEventListener("keydown", onKey, { capture: true });
  platform.desktop?.onMenu((id) => runCommand(id as CommandID));
}
