import { useQuery } from "@tanstack/react-query";
import { CornerLeftUp, Folder } from "lucide-react";
import { useRef, useState } from "react";
import { folderQuery } from "../api/queries";
import { arrowsAmong } from "../ui/arrows";
import { FormModal } from "../ui/Modal";
import { Problem } from "../ui/Problem";
import "./projects.css";

const withSlash = (dir: string) => dir.replace(/\/?$/, "/");

/** Picks a folder of the backend's machine, which a browser's own picker cannot name. */
export function FolderPicker({ onPick }: { onPick: (dir: string) => Promise<void> }) {
  const home = useQuery(folderQuery("")).data?.dir;
  const [typed, setTyped] = useState<string>();
  const field = useRef<HTMLInputElement>(null);
  const shown = typed ?? (home ? withSlash(home) : "");
  const path = shown.replace(/^~(?=\/)/, () => home ?? "~");

  // The list completes what follows the last slash.
  const dir = path.slice(0, path.lastIndexOf("/") + 1);
  const start = path.slice(dir.length).toLowerCase();
  const { data: folder, error } = useQuery(folderQuery(dir));
  const enter = (next: string) => {
    setTyped(withSlash(next));
    field.current?.focus();
  };
  return (
    <FormModal title="Add a project" verb="Add project" disabled={!path} action={() => onPick(path)}>
      <fieldset className="field" onKeyDown={arrowsAmong("input, button")}>
        <input
          ref={field}
          className="input mono"
          aria-label="Folder"
          spellCheck={false}
          value={shown}
          onChange={(event) => setTyped(event.target.value)}
        />
        <div className="folders">
          {folder?.parent && !start && (
            <button type="button" className="row" onClick={() => enter(folder.parent)}>
              <CornerLeftUp /> Enclosing folder
            </button>
          )}
          {folder?.children
            .filter((name) => name.toLowerCase().startsWith(start))
            .map((name) => (
              <button type="button" key={name} className="row" onClick={() => enter(withSlash(folder.dir) + name)}>
                <Folder /> <span className="cut">{name}</span>
              </button>
            ))}
          <Problem error={error} />
        </div>
      </fieldset>
    </FormModal>
  );
}
