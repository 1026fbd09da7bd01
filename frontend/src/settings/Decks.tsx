import { LayoutGrid } from "lucide-react";
import { useLive } from "../api/live";
import { useVirtualDeck } from "../deck/state";
import { Button } from "../ui/Button";
import { Problem } from "../ui/Problem";
import { closeDialog } from "../workspace/dialogs";
import { DesktopOnly, SettingRow, useControl } from "./controls";

export function Decks() {
  const decks = useLive((live) => live.decks);
  return (
    <>
      <DesktopOnly>A plugged-in deck works while the desktop app runs.</DesktopOnly>
      <ul className="plugged" aria-label="Plugged-in decks">
        {decks.length === 0 && <li className="hint">No Stream Deck has been found.</li>}
        {decks.map(({ model, serial, problem }, place) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a deck that will not open may give no serial number
          <li key={place} className="setting">
            <div className="row">
              <LayoutGrid /> {model} <code className="hint grow cut selectable">{serial}</code>
              <span className="hint">{problem ? "Will not open" : "Connected"}</span>
            </div>
            <Problem error={problem} />
          </li>
        ))}
      </ul>
      <Brightness setting="deck.brightness" />
      <DimAfter setting="deck.dim_after_minutes" />
      <div className="row">
        <div className="grow">
          Virtual deck
          <p className="hint">The same keys in the window, with no hardware.</p>
        </div>
        <Button
          onClick={() => {
            useVirtualDeck.setState({ open: true });
            closeDialog();
          }}
        >
          Open
        </Button>
      </div>
    </>
  );
}

function Brightness({ setting }: { setting: string }) {
  const { value, save, error } = useControl(setting);
  return (
    <SettingRow setting={setting} label="Brightness" error={error}>
      <input
        id={setting}
        type="range"
        min={10}
        max={100}
        step={5}
        value={value}
        onChange={(event) => save(event.target.value)}
      />
      <span className="hint percent">{value}%</span>
    </SettingRow>
  );
}

const usualMinutes = [1, 5, 10, 30, 60];

function DimAfter({ setting }: { setting: string }) {
  const { value, save, error } = useControl(setting);
  const choices = [...new Set([...usualMinutes, Number(value)])].filter(Boolean).sort((a, b) => a - b);
  return (
    <SettingRow setting={setting} label="Dim after" hint="A press or a new request wakes it." error={error}>
      <select id={setting} className="input" value={Number(value)} onChange={(event) => save(event.target.value)}>
        {choices.map((minutes) => (
          <option key={minutes} value={minutes}>
            {minutes} {minutes === 1 ? "minute" : "minutes"}
          </option>
        ))}
        <option value={0}>Never</option>
      </select>
    </SettingRow>
  );
}
