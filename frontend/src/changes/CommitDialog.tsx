import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { create } from "zustand";
import { api } from "../api/client";
import { Loaded } from "../files/Loaded";
import { More, Rows } from "../files/Rows";
import { FormModal } from "../ui/Modal";
import { Problem } from "../ui/Problem";
import { count } from "../ui/words";
import { FileLabel } from "./FileLabel";
import { type ChangedFile, changesQuery, refresh, type Span } from "./queries";

/** Each checkout's message, kept until it is committed. */
const useDrafts = create<Record<string, string>>(() => ({}));

export function CommitDialog({ span: { project, checkout } }: { span: Span }) {
  const changes = useQuery({ ...changesQuery({ project, checkout, uncommitted: true }), gcTime: 0 });
  const message = useDrafts((drafts) => drafts[checkout] ?? "");
  const files = changes.data?.files.filter(({ kind }) => kind !== "repository") ?? [];

  // What is there at first is chosen. A file that changes later must not slip in unseen.
  const [ticked, setTicked] = useState<ReadonlySet<string>>();
  if (!ticked && changes.isFetchedAfterMount && changes.data) setTicked(pathsOf(files));
  const chosen = files.filter(({ path }) => ticked?.has(path));
  const all = chosen.length === files.length;
  const tick = (file: ChangedFile, on: boolean) =>
    setTicked(pathsOf(on ? [...chosen, file] : chosen.filter((other) => other !== file)));

  // Closing the dialog stops a slow hook.
  const request = useRef<AbortController>(null);
  useEffect(() => () => request.current?.abort(), []);
  const [running, setRunning] = useState(false);
  async function commit() {
    request.current = new AbortController();
    setRunning(true);
    try {
      await api.POST("/api/projects/{project}/checkouts/{checkout}/commit", {
        params: { path: { project, checkout } },
        body: { message, paths: [...pathsOf(chosen)] },
        signal: request.current.signal,
      });
      useDrafts.setState({ [checkout]: "" });
    } finally {
      setRunning(false);
      refresh("changes", checkout);
    }
  }

  const blocked = changes.data?.commit_blocked;
  return (
    <FormModal
      title="Commit"
      verb={running ? "Committing…" : `Commit ${count(chosen.length, "file")}`}
      disabled={chosen.length === 0 || !message.trim() || !!blocked}
      action={commit}
    >
      <label className="field">
        <span className="caption">Message</span>
        <textarea
          className="input"
          rows={3}
          value={message}
          onChange={(event) => useDrafts.setState({ [checkout]: event.target.value })}
        />
      </label>
      <Loaded query={changes}>
        {({ more }) => (
          <div className="commit-files">
            <label className="file-row hint">
              <input type="checkbox" checked={all} onChange={() => setTicked(pathsOf(all ? [] : files))} />
              All files
            </label>
            <Rows items={files}>
              {(file) => (
                <label className="file-row">
                  <input
                    type="checkbox"
                    checked={ticked?.has(file.path) ?? false}
                    onChange={(event) => tick(file, event.target.checked)}
                  />
                  <FileLabel file={file} />
                </label>
              )}
            </Rows>
            <More count={more} />
          </div>
        )}
      </Loaded>
      <p className="hint">Your hooks and signing apply. Other staged and unstaged work stays as it is.</p>
      <Problem error={blocked} />
    </FormModal>
  );
}

const pathsOf = (files: ChangedFile[]) => new Set(files.map(({ path }) => path));
