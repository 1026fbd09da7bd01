import { isMac } from "../platform/platform";
import { spell } from "./keys";
import { type CommandID, chordFor } from "./table";

export function Shortcut({ command }: { command: CommandID }) {
  const chord = chordFor(command);
  return chord && <Keys chord={chord} />;
}

export function Keys({ chord }: { chord: string }) {
  return <kbd aria-hidden>{spell(chord, isMac)}</kbd>;
}
