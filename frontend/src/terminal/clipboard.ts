import { platform } from "../platform/platform";
import { useDialog } from "../workspace/dialogs";
import { terminal } from "./terminal";

// Copy and paste serve the menus and Ctrl+Shift+C and V. A Mac's ⌘C and ⌘V need no help.

export async function copy(): Promise<void> {
  const text = getSelection()?.toString() || terminal.selection;
  if (text) await platform.writeClipboard(text);
}

export async function paste(): Promise<void> {
  insert(await platform.readClipboard());
}

/** Puts text into the field that has the keyboard, or else into the terminal. */
export function insert(text: string): void {
  const inField = useDialog.getState().dialog || document.activeElement?.matches("input, textarea.input");
  // execCommand is the one way to edit a field that keeps its undo history.
  if (inField) document.execCommand("insertText", false, text);
  else terminal.paste(text);
}
