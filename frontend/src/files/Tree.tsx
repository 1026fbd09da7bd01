import { type UseQueryResult, useQueries } from "@tanstack/react-query";
import { ChevronDown, ChevronRight, File, FileSymlink } from "lucide-react";
import { type CSSProperties, useState } from "react";
import { platform } from "../platform/platform";
import { Menu, MenuItem } from "../ui/Menu";
import { openDialog } from "../workspace/dialogs";
import { copyContents, download, FileViewer } from "./FileViewer";
import { Loaded } from "./Loaded";
import { type Entry, type Found, fileQuery, type Place } from "./queries";
import { More, Rows } from "./Rows";

/** An open folder, and the folders that it lies in. */
interface Branch {
  path: string;
  within: string[];
}

/** An entry, or a folder's last line, which says that it is loading, unreadable, empty or cut short. */
type Line = Branch & ({ entry: Entry } | { folder: UseQueryResult<Found> });

function linesOf({ path, within: above }: Branch, folders: Map<string, UseQueryResult<Found> | undefined>): Line[] {
  const folder = folders.get(path);
  if (!folder) return [];
  const within = [...above, path];
  const entries = folder.isSuccess ? folder.data.entries : [];
  const lines = entries.flatMap((entry) => {
    const line = { path: entry.path, within, entry };
    return [line, ...(entry.kind === "folder" ? linesOf(line, folders) : [])];
  });
  return entries.length > 0 && !folder.data?.more ? lines : [...lines, { path: `${path}/`, within, folder }];
}

/** A folder is read when it is opened. */
export function Tree({ place, root }: { place: Place; root: string }) {
  const top: Branch = { path: root, within: [] };
  const [open, setOpen] = useState([top]);
  const results = useQueries({ queries: open.map(({ path }) => fileQuery(place, path)) });
  const folders = new Map(open.map(({ path }, index) => [path, results[index]]));
  const unfold = (branch: Branch, on: boolean) => {
    if (on === folders.has(branch.path)) return;
    setOpen(on ? [...open, branch] : open.filter(({ path, within }) => ![path, ...within].includes(branch.path)));
  };
  // One menu serves every row.
  const [clicked, setClicked] = useState<Entry>();

  return (
    <Menu items={<Actions place={place} entry={clicked} />}>
      <div className="file-tree" onContextMenuCapture={() => setClicked(undefined)}>
        <Rows items={linesOf(top, folders)}>
          {(line) => (
            <div style={{ "--depth": line.within.length - 1 } as CSSProperties}>
              {"entry" in line ? (
                <EntryRow
                  place={place}
                  entry={line.entry}
                  open={folders.has(line.path)}
                  onUnfold={(on) => unfold(line, on)}
                  onMenu={() => setClicked(line.entry)}
                />
              ) : (
                <Loaded query={line.folder}>
                  {({ more }) => (more > 0 ? <More count={more} /> : <p className="file-row hint">Empty</p>)}
                </Loaded>
              )}
            </div>
          )}
        </Rows>
      </div>
    </Menu>
  );
}

function Actions({ place, entry }: { place: Place; entry?: Entry }) {
  const isFile = entry?.kind === "file";
  return (
    <>
      <MenuItem run={!!entry && (() => platform.writeClipboard(entry.path))}>Copy path</MenuItem>
      <MenuItem run={isFile && (() => copyContents(place, entry.path))}>Copy contents</MenuItem>
      <MenuItem run={isFile && (() => download(place, entry))}>Download</MenuItem>
    </>
  );
}

interface RowProps {
  place: Place;
  entry: Entry;
  open: boolean;
  onUnfold(open: boolean): void;
  onMenu(): void;
}

function EntryRow({ place, entry: { path, name, kind, target }, open, onUnfold, onMenu }: RowProps) {
  const folder = kind === "folder";
  const folderIcon = open ? ChevronDown : ChevronRight;
  const fileIcon = target ? FileSymlink : File;
  const Icon = folder ? folderIcon : fileIcon;
  return (
    <button
      type="button"
      className="file-row"
      title={target ? `${path} → ${target}` : path}
      aria-expanded={folder ? open : undefined}
      onKeyDown={({ key }) => folder && (key === "ArrowRight" || key === "ArrowLeft") && onUnfold(key === "ArrowRight")}
      onContextMenu={onMenu}
      onClick={() => (folder ? onUnfold(!open) : openDialog(<FileViewer place={place} path={path} />))}
    >
      <Icon />
      <span className="cut">{name}</span>
    </button>
  );
}
