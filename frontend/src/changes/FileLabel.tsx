import type { ChangedFile } from "./queries";

const letters = { added: "A", modified: "M", deleted: "D", renamed: "R", conflicted: "!" };

export const nameOf = ({ path, old_path }: ChangedFile) => (old_path ? `${old_path} → ${path}` : path);

/** A changed file on one line. When room is short, its folder gives way before its name. */
export function FileLabel({ file }: { file: ChangedFile }) {
  const cut = file.path.lastIndexOf("/", file.path.length - 2) + 1;
  return (
    <>
      <span className="change-status" data-status={file.status} role="img" aria-label={file.status}>
        {letters[file.status]}
      </span>
      <span className="change-path grow" title={nameOf(file)}>
        <span className="cut">{file.path.slice(0, cut)}</span>
        <span className="cut">{file.path.slice(cut)}</span>
      </span>
      {file.added + file.removed > 0 ? <Counts {...file} /> : <span className="hint cut">{file.note}</span>}
    </>
  );
}

export function Counts({ added, removed }: { added: number; removed: number }) {
  return (
    <span className="line-counts">
      {added > 0 && <ins>+{added}</ins>} {removed > 0 && <del>−{removed}</del>}
    </span>
  );
}
