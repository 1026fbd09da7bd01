import { useMutation, useQuery } from "@tanstack/react-query";
import { ChevronDown, ChevronRight, File, FileSymlink, House, RefreshCw } from "lucide-react";
import { type CSSProperties, type KeyboardEvent, memo, useMemo, useState } from "react";
import { create } from "zustand";
import { queries } from "../api/queries";
import type { Checkout } from "../api/types";
import { refresh, useRefresh } from "../changes/queries";
import { platform } from "../platform/platform";
import { arrowsAmong } from "../ui/arrows";
import { IconButton } from "../ui/Button";
import { Menu, MenuItem } from "../ui/Menu";
import { Problem } from "../ui/Problem";
import { openDialog } from "../workspace/dialogs";
import { copyContents, download, FileViewer } from "./FileViewer";
import { Loaded, More } from "./Loaded";
import { type Entry, fileQuery, idOf, type Place } from "./queries";

interface Props {
  /** The project's id. */
  project: string;
  /** A plain folder has none. */
  checkout: Checkout | undefined;
}

/** A checkout's files as they are now. A folder is read when it is opened. */
export function FilesPane({ project, checkout }: Props) {
  const place = useMemo(() => ({ project, checkout: checkout?.id }), [project, checkout?.id]);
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
      <Menu items={<Actions place={place} />}>
        <div onContextMenuCapture={() => useMenuTarget.setState({ entry: undefined })}>
          <Folder place={place} path={root} depth={0} />
        </div>
      </Menu>
    </section>
  );
}

/** The row that was last right-clicked. One menu serves them all, since a folder may have thousands. */
const useMenuTarget = create<{ entry?: Entry }>(() => ({}));

function Actions({ place }: { place: Place }) {
  const { entry } = useMenuTarget();
  const isFile = entry?.kind === "file";
  return (
    <>
      <MenuItem run={!!entry && (() => platform.writeClipboard(entry.path))}>Copy path</MenuItem>
      <MenuItem run={isFile && (() => copyContents(place, entry.path))}>Copy contents</MenuItem>
      <MenuItem run={isFile && (() => download(place, entry))}>Download</MenuItem>
    </>
  );
}

function Folder({ place, path, depth }: { place: Place; path: string; depth: number }) {
  return (
    <div style={{ "--depth": depth } as CSSProperties}>
      <Loaded query={useQuery(fileQuery(place, path))}>
        {({ entries, more }) => (
          <ul className="file-rows">
            {entries.map((entry) => (
              <Row key={entry.path} place={place} entry={entry} depth={depth} />
            ))}
            {entries.length === 0 && <li className="file-row hint">Empty</li>}
            <More count={more} />
          </ul>
        )}
      </Loaded>
    </div>
  );
}

const Row = memo(({ place, entry, depth }: { place: Place; entry: Entry; depth: number }) => {
  const [open, setOpen] = useState(false);
  const { path, name, kind, target } = entry;
  const folder = kind === "folder";
  const folderIcon = open ? ChevronDown : ChevronRight;
  const fileIcon = target ? FileSymlink : File;
  const Icon = folder ? folderIcon : fileIcon;
  const onKeyDown = ({ key }: KeyboardEvent) => {
    if (key === "ArrowRight" || key === "ArrowLeft") setOpen(key === "ArrowRight");
  };
  return (
    <li>
      <button
        type="button"
        className="file-row"
        title={target ? `${path} → ${target}` : path}
        aria-expanded={folder ? open : undefined}
        onKeyDown={onKeyDown}
        onContextMenu={() => useMenuTarget.setState({ entry })}
        onClick={() => (folder ? setOpen(!open) : openDialog(<FileViewer place={place} path={path} />))}
      >
        <Icon />
        <span className="cut">{name}</span>
      </button>
      {folder && open && <Folder place={place} path={path} depth={depth + 1} />}
    </li>
  );
});
