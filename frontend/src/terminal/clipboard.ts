import { platform } from "../platform/platform";
import { terminal } from "./terminal";

// These serve the menu and Ctrl+Shift+C and V. A Mac's ⌘C and ⌘V need no help.

function focusedField(): HTMLInputElement | undefined {
  const focused = document.activeElement;
  return focused?.matches("input, textarea.input") ? (focused as HTMLInputElement) : undefined;
}

export async function copy(): Promise<void> {
  const text = getSelection()?.toString() || terminal.selection;
  if (text) await platform.writeClipboard(text);
}

export async function paste(): Promise<void> {
  const text = await platform.readClipboard();
  // execCommand is the one way to edit a field that keeps its undo history.
  if (focusedField() || document.querySelector("[role=dialog]")) document.execCommand("insertText", false, text);
  else terminal.paste(text);
}
