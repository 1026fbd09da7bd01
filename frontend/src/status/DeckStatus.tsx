import { LayoutGrid } from "lucide-react";
import { useLive, useOnline } from "../api/live";
import { toggleVirtualDeck, useVirtualDeck } from "../deck/state";
import { SettingsDialog } from "../settings/SettingsDialog";
import { IconButton } from "../ui/Button";
import { StateIcon } from "../ui/StateIcon";
import { openDialog } from "../workspace/dialogs";

export function PluggedDecks() {
  const online = useOnline();
  const decks = useLive((live) => live.decks);
  const problem = decks.find((deck) => deck.problem)?.problem;
  if (!online || decks.length === 0) return null;
  return (
    <button
      type="button"
      className="status-link"
      data-state={problem && "error"}
      title={problem ?? decks.map(({ model }) => model).join(", ")}
      onClick={() => openDialog(<SettingsDialog section="Stream Deck" />)}
    >
      {problem && <StateIcon state="error" />}
      {problem ? "A deck will not open" : decks.length === 1 ? "Deck connected" : `${decks.length} decks connected`}
    </button>
  );
}

export function VirtualDeckToggle() {
  const open = useVirtualDeck((deck) => deck.open);
  return (
    <IconButton
      label="Virtual deck"
      icon={LayoutGrid}
      aria-pressed={open}
      onMouseDown={(event) => event.preventDefault()} // the keyboard stays in the terminal
      onClick={toggleVirtualDeck}
    />
  );
}
