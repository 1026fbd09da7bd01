import { isMac, platform } from "../platform/platform";
import table from "./commands.json";

export type CommandID = keyof typeof table;

/** A row of commands.json, from which app/desktop also builds the application menus. */
interface Command {
  label: string;
  menu?: string;
  /** A line goes above it in its menu. */
  divided?: boolean;
  mac?: string;
  linux?: string;
  /** The chord in a browser, which keeps the usual one for itself. */
  browser?: string;
  /** It answers an ask, so a held key must not repeat it, and the palette, which hides the ask, leaves it out. */
  answers?: boolean;
}

export const commands: Record<CommandID, Command> = table;

export const commandIDs = Object.keys(commands) as CommandID[];

export function chordFor(id: CommandID): string | undefined {
  const { mac, linux, browser } = commands[id];
  return (!platform.desktop && browser) || (isMac ? mac : linux);
}
