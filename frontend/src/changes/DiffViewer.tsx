import { useQuery } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import { Loaded } from "../files/Loaded";
import { Code, Picture, Viewer } from "../files/Viewer";
import { Button, IconButton } from "../ui/Button";
import { Counts, nameOf } from "./FileLabel";
import { type ChangedFile, changesQuery, diffQuery, type FileDiff, type Span } from "./queries";

const useLayout = create(persist(() => ({ split: false }), { name: "foredeck.diff" }));

const steps: Record<string, number> = { ArrowLeft: -1, k: -1, ArrowRight: 1, j: 1 };

export function DiffViewer({ span, first }: { span: Span; first: ChangedFile }) {
  const files = useQuery({ ...changesQuery(span), refetchOnMount: false }).data?.files ?? [];
  const [picked, pick] = useState(first);
  const at = files.findIndex(({ path }) => path === picked.path);
  const file = files[at] ?? picked;
  const diff = useQuery(diffQuery(span, file));
  const { split } = useLayout();

  const step = (by: number) => pick(files[at + by] ?? file);
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const by = steps[event.key];
    if (!by || event.metaKey || event.ctrlKey || event.altKey || event.shiftKey) return;
    event.preventDefault();
    step(by);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    addEventListener("keydown", listener, { capture: true });
    return () => removeEventListener("keydown", listener, { capture: true });
  }, []);

  return (
    <Viewer
      title={nameOf(file)}
      about={
        <>
          <Counts {...file} /> {[file.status, file.note].filter(Boolean).join(", ")}
        </>
      }
      actions={
        <>
          <Button tone="quiet" aria-pressed={!split} onClick={() => useLayout.setState({ split: false })}>
            Unified
          </Button>
          <Button tone="quiet" aria-pressed={split} onClick={() => useLayout.setState({ split: true })}>
            Side by side
          </Button>
          <IconButton label="Previous file (←)" icon={ChevronLeft} aria-disabled={at <= 0} onClick={() => step(-1)} />
          {at >= 0 && (
            <span className="hint viewer-place">
              {at + 1} of {files.length}
            </span>
          )}
          <IconButton
            label="Next file (→)"
            icon={ChevronRight}
            aria-disabled={!files[at + 1]}
            onClick={() => step(1)}
          />
        </>
      }
    >
      <Loaded query={diff}>{(loaded) => <Difference key={file.path} diff={loaded} split={split} />}</Loaded>
    </Viewer>
  );
}

function Difference({ diff, split }: { diff: FileDiff | null; split: boolean }) {
  if (!diff) return <p className="viewer-note">This file no longer differs.</p>;
  if (diff.hunks) return <Code path={diff.path} hunks={diff.hunks} view={split ? "split" : "unified"} />;
  if (!diff.before && !diff.after) return <p className="viewer-note">No lines have changed.</p>;
  return (
    <div className="pictures">
      {diff.before && <Picture label="Before" preview={diff.before} />}
      {diff.after && <Picture label="After" preview={diff.after} />}
    </div>
  );
}
