import { api } from "../api/client";
import { useLive } from "../api/live";
import { queries } from "../api/queries";

export const fontSizes = { least: 8, usual: 13, most: 32 };

export const shortcutLabels: Record<string, string> = {
  "shortcut.show": "Show or hide the window",
  "shortcut.next": "Next task that needs you",
  "shortcut.new_task": "New task",
  "shortcut.allow": "Allow",
  "shortcut.deny": "Deny",
};

export const useSetting = (key: string) => useLive((live) => live.settings[key] ?? "");

export const useFontSize = () => Number(useSetting("terminal.font_size")) || fontSizes.usual;

export async function saveSetting(key: string, value: string): Promise<void> {
  await api.PUT("/api/settings/{key}", { params: { path: { key } }, body: { value } });
  if (key.startsWith("agents.")) await queries.invalidateQueries();
}

export function saveFontSize(size: number): Promise<void> {
  return saveSetting("terminal.font_size", String(Math.min(fontSizes.most, Math.max(fontSizes.least, size))));
}
