import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useLive } from "../api/live";
import type { components } from "../api/schema.gen";
import type { Task } from "../api/types";
import { Loaded, More } from "../files/Loaded";
import { loadCode } from "../files/Viewer";
import { arrowsAmong } from "../ui/arrows";
import { Button } from "../ui/Button";
import { openDialog } from "../workspace/dialogs";
import { CommitDialog } from "./CommitDialog";
import { DiffViewer } from "./DiffViewer";
import { Counts, FileLabel } from "./FileLabel";
import { changesQuery, useRefresh } from "./queries";
import "./changes.css";

type Checkout = components["schemas"]["Checkout"];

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
    <section className="changes" aria-label="Changed files">
      <div className="row">
        <span className="changes-branch mono grow">
          <span className="cut">{checkout.branch || "detached"}</span>
          {checkout.ahead > 0 && <span title="Commits ahead">↑{checkout.ahead}</span>}
          {checkout.behind > 0 && <span title="Commits behind">↓{checkout.behind}</span>}
        </span>
        <Button
          tone="quiet"
          aria-pressed={uncommitted}
          title="Show only what is not committed"
          onClick={() => setUncommitted(!uncommitted)}
        >
          Uncommitted
        </Button>
      </div>
      <Loaded query={changes}>
        {({ files, more, since, added, removed, commit_blocked }) =>
          files.length === 0 ? (
            <p className="hint">No changes {since}.</p>
          ) : (
            <>
              <ul className="file-rows" onKeyDown={arrowsAmong(".file-row")}>
                {files.map((file) => (
                  <li key={file.path}>
                    <button
                      type="button"
                      className="file-row"
                      onClick={() => openDialog(<DiffViewer span={span} first={file} />)}
                    >
                      <FileLabel file={file} />
                    </button>
                  </li>
                ))}
                <More count={more} />
              </ul>
              <div className="row">
                <p className="hint grow">
                  <Counts added={added} removed={removed} /> {since}
                </p>
                {(more > 0 || files.some((file) => file.uncommitted)) && (
                  <Button
                    aria-disabled={!!commit_blocked}
                    title={commit_blocked}
                    onClick={() => !commit_blocked && openDialog(<CommitDialog span={span} />)}
                  >
                    Commit…
                  </Button>
                )}
              </div>
            </>
          )
        }
      </Loaded>
    </section>
  );
}
