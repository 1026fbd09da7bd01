import { Unplug, X } from "lucide-react";
import icon from "../../../build/appicon.svg";
import { useLive, useOnline } from "../api/live";
import { IconButton } from "../ui/Button";
import { showNotice, useNotice } from "../ui/notice";
import { Problem } from "../ui/Problem";
import "./status.css";

/** Fills the window until the backend has admitted it. */
export function Unconnected() {
  const { connection, problem } = useLive();
  return (
    <main className="unconnected blank drags-window">
      <img src={icon} alt="" width={88} height={88} />
      {connection === "unauthorized" && (
        <>
          <h1>This browser needs a link</h1>
          <p>
            Run <code className="selectable">foredeck open</code> in a terminal, and open the link that it gives.
          </p>
        </>
      )}
      {connection === "offline" && (
        <>
          <h1>The backend is unreachable</h1>
          <p className="selectable">{problem}</p>
          <p>Foredeck keeps trying.</p>
        </>
      )}
    </main>
  );
}

/** Floats over the view, so that the terminal does not move. */
export function Banner() {
  const online = useOnline();
  const problem = useLive((live) => live.problem);
  const { notice } = useNotice();
  if (!online) {
    return (
      <div role="alert" className="popup banner row" title={problem}>
        <Unplug /> The backend is unreachable. Your agents keep running.
        <span className="hint">Reconnecting…</span>
      </div>
    );
  }
  return (
    notice && (
      <div className="popup banner row">
        <Problem error={notice} />
        <IconButton label="Dismiss" icon={X} onClick={() => showNotice(undefined)} />
      </div>
    )
  );
}
