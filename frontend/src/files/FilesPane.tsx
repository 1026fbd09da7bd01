import { useMutation } from "@tanstack/react-query";
import { House, RefreshCw } from "lucide-react";
import { useState } from "react";
import { queries } from "../api/queries";
import type { Checkout } from "../api/types";
import { refresh, useRefresh } from "../changes/queries";
import { arrowsAmong } from "../ui/arrows";
import { IconButton } from "../ui/Button";
import { Problem } from "../ui/Problem";
import { openDialog } from "../workspace/dialogs";
import { FileViewer } from "./FileViewer";
import { fileQuery, idOf, type Place } from "./queries";
import { Tree } from "./Tree";

interface Props {
  /** The project's id. */
  project: string;
  /** A plain folder has none. */
  checkout: Checkout | undefined;
}

/** A checkout's files as they are now. */
export function FilesPane({ project, checkout }: Props) {
  const place = { project, checkout: checkout?.id };
  useRefresh("files", idOf(place), checkout?.revision);
  return <Browser key={idOf(place)} place={place} />;
}

const top = ".";

function Browser({ place }: { place: Place }) {
  const [root, setRoot] = useState(top);
  const [typed, setTyped] = useState("");
  const find = useMutation({
    mutationFn: () => queries.fetchQuery(fileQuery(place, typed.trim())),
    onSuccess(found) {
      if (found.kind === "folder") setRoot(found.path);
      else openDialog(<FileViewer place={place} path={found.path} />);
      setTyped("");
    },
  });
  return (
    <section className="files" aria-label="File tree" onKeyDown={arrowsAmong(".input, button.file-row")}>
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          find.mutate();
        }}
      >
        <input
          className="input"
          aria-label="Open a file or folder by path"
          placeholder="Open by path"
          spellCheck={false}
          autoCapitalize="off"
          autoCorrect="off"
          value={typed}
          onChange={(event) => {
            setTyped(event.target.value);
            find.reset();
          }}
        />
        <IconButton label="Refresh files" icon={RefreshCw} onClick={() => refresh("files", idOf(place))} />
      </form>
      <Problem error={find.error} />
      {root !== top && (
        <div className="row">
          <span className="mono hint cut grow">{root}/</span>
          <IconButton label="Back to the top folder" icon={House} onClick={() => setRoot(top)} />
        </div>
      )}
      <Tree key={root} place={place} root={root} />
    </section>
  );
}
