import { Settings } from "lucide-react";
import { useEffect } from "react";
import { useLive, useOnline } from "../api/live";
import type { State } from "../api/types";
import { runCommand } from "../commands/registry";
import { IconButton } from "../ui/Button";
import { lookOf, StateIcon } from "../ui/StateIcon";
import { PluggedDecks, VirtualDeckToggle } from "./DeckStatus";
import "./status.css";

const useCount = (state: State) =>
  useLive((live) => [...live.tasks.values()].filter((t) => lookOf(t) === state).length);

export function StatusLine() {
  const online = useOnline();
  const waiting = useCount("waiting");
  useEffect(() => {
    document.title = waiting ? `(${waiting}) Foredeck` : "Foredeck";
  }, [waiting]);
  return (
    <footer className="status-line">
      <div role="status">
        <Count state="waiting" words={waiting === 1 ? "needs you" : "need you"} />
      </div>
      <Count state="error" words="failed" />
      <Count state="working" words="working" />
      <Count state="done" words="done" />
      <Count state="idle" words="idle" />
      <span className="grow" />
      <PluggedDecks />
      <span data-state={online ? undefined : "error"}>{online ? "Connected" : "Not connected"}</span>
      <VirtualDeckToggle />
      <IconButton label="Settings" icon={Settings} onClick={() => runCommand("settings")} />
    </footer>
  );
}

function Count({ state, words }: { state: State; words: string }) {
  const count = useCount(state);
  return (
    count > 0 && (
      <span data-state={state}>
        <StateIcon state={state} /> {count} {words}
      </span>
    )
  );
}
