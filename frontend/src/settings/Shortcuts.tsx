import { RotateCcw, X } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { chordOf, spell } from "../commands/keys";
import { chordFor, commandIDs, commands } from "../commands/table";
import { isMac } from "../platform/platform";
import { IconButton } from "../ui/Button";
import { DesktopOnly, SettingRow, useControl } from "./controls";
import { shortcutLabels } from "./settings";

const off = "none";
const modifiers = ["Control", "Alt", "Shift", "Meta", "Super"];

export function Shortcuts() {
  return (
    <>
      <DesktopOnly>Global shortcuts work while the desktop app runs.</DesktopOnly>
      <p className="hint">
        These work in any program. Allow and Deny act on the request that the window shows whole; otherwise the first
        press shows it.
      </p>
      {Object.entries(shortcutLabels).map(([setting, label]) => (
        <GlobalShortcut key={setting} setting={setting} label={label} />
      ))}
    </>
  );
}

function GlobalShortcut({ setting, label }: { setting: string; label: string }) {
  const { value, save, error } = useControl(setting);
  const [recording, setRecording] = useState(false);
  const hear = useEffectEvent((event: KeyboardEvent) => {
    const chorded = event.ctrlKey || event.altKey || event.metaKey;
    if (modifiers.includes(event.key) || (event.key === "Tab" && !chorded)) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return;
    setRecording(false);
    if (event.key !== "Escape") save(chordOf(event).replace(/enter$/, "return"));
  });
  // On the window, since the window's own shortcuts go no further.
  useEffect(() => {
    if (!recording) return;
    const listener = (event: KeyboardEvent) => hear(event);
    addEventListener("keydown", listener, { capture: true });
    return () => removeEventListener("keydown", listener, { capture: true });
  }, [recording]);

  const shadowed = commandIDs.find((id) => chordFor(id) === value);
  const conflict = shadowed && `This takes the place of the window's shortcut for “${commands[shadowed].label}”.`;
  const shown = recording ? "Press the keys…" : value === off ? "Off" : spell(value, isMac);
  return (
    <SettingRow setting={setting} label={label} error={error ?? conflict}>
      <button
        id={setting}
        type="button"
        className="input recorder"
        aria-label={`${label}: ${shown}`}
        aria-pressed={recording}
        data-off={value === off}
        title="Record a shortcut"
        onClick={({ currentTarget }) => {
          currentTarget.focus(); // WebKit does not focus a clicked button
          setRecording(!recording);
        }}
        onBlur={() => setRecording(false)}
      >
        {shown}
      </button>
      <div>
        <IconButton label={`Turn off: ${label}`} icon={X} aria-disabled={value === off} onClick={() => save(off)} />
        <IconButton label={`Reset: ${label}`} icon={RotateCcw} onClick={() => save("")} />
      </div>
    </SettingRow>
  );
}
