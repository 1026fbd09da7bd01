import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useLive } from "../api/live";
import type { Checkout, Task } from "../api/types";
import { Loaded } from "../files/Loaded";
import { More, Rows } from "../files/Rows";
import { loadCode } from "../files/Viewer";
import { arrowsAmong } from "../ui/arrows";
import { Button } from "../ui/Button";
import { count } from "../ui/words";
import { openDialog } from "../workspace/dialogs";
import { CommitDialog } from "./CommitDialog";
import { DiffViewer } from "./DiffViewer";
import { Counts, FileLabel } from "./FileLabel";
import { changesQuery, useRefresh } from "./queries";
import "./changes.css";

interface Props {
  /** The project's id. */
  project: string;
  /** A plain folder has none. */
  checkout: Checkout | undefined;
  task?: Task;
}

/** The files that have changed since the task began or, with no task, since the checkout left the default branch. */
export function ChangesPane({ project, checkout, task }: Props) {
  if (!checkout) return <p className="changes hint">This folder is not a git repository, so it has no changes.</p>;
  return <ChangeList key={checkout.id} project={project} checkout={checkout} task={task} />;
}

function ChangeList({ project, checkout, task }: Props & { checkout: Checkout }) {
  const [uncommitted, setUncommitted] = useState(false);
  const span = { project, checkout: checkout.id, task: task?.id, uncommitted };
  const changes = useQuery(changesQuery(span));
  const busy = useLive((live) => checkout.tasks.some((id) => live.tasks.get(id)?.busy));
  const { revision, activity, stopped } = checkout;
  useRefresh("changes", checkout.id, [revision, activity, stopped?.operation, busy, task?.base].join());
  useEffect(() => void loadCode(), []); // ready by the first click

  return (
    <section className="changes" aria-label="Changed files" onKeyDown={arrowsAmong("button.file-row")}>
      <div className="row">
        <span className="changes-branch mono grow">
          <span className="cut">{checkout.branch || "detached"}</span>
          {checkout.ahead > 0 && <span title="Commits ahead">↑{checkout.ahead}</span>}
          {checkout.behind > 0 && <span title="Commits behind">↓{checkout.behind}</span>}
        </span>
        <label className="changes-filter hint" title="Show only what is not committed">
          <input type="checkbox" checked={uncommitted} onChange={() => setUncommitted(!uncommitted)} />
          Uncommitted
        </label>
      </div>
      <Loaded query={changes}>
        {({ files, more, since, added, removed }) =>
          files.length === 0 ? (
            <p className="hint">No changes {since}.</p>
          ) : (
            <>
              <Rows items={files}>
                {(file) => (
                  <button
                    type="button"
                    className="file-row"
                    onClick={() => openDialog(<DiffViewer span={span} first={file} />)}
                  >
                    <FileLabel file={file} />
                  </button>
                )}
              </Rows>
              <More count={more} />
              <div className="row">
                <p className="changes-total hint grow">
                  <span>{count(files.length + more, "file")}</span> <Counts added={added} removed={removed} />{" "}
                  <span>{since}</span>
                </p>
                {/* When a commit must wait, the dialog says why, and the message can be written meanwhile. */}
                {checkout.changes > 0 && (
                  <Button onClick={() => openDialog(<CommitDialog span={span} />)}>Commit…</Button>
                )}
              </div>
            </>
          )
        }
      </Loaded>
    </section>
  );
}
