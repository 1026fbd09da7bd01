import { useVirtualizer } from "@tanstack/react-virtual";
import { UnfoldVertical } from "lucide-react";
import { memo, useEffect, useMemo, useRef, useState } from "react";
import { Diff, type HunkTokens } from "react-diff-view";
import { type Block, blocksOf, hunkOf, parse } from "./blocks";
import "react-diff-view/style/index.css";
import "./code.css";

export interface CodeProps {
  path: string;
  /** A unified diff from its first @@ on, with every line of the file. */
  hunks: string;
  view: "unified" | "split" | "file";
}

const lineHeight = 18;
const foldHeight = 26;

/** Draws only the lines that are in sight. */
export function CodeView({ path, hunks, view }: CodeProps) {
  const { lines, ending } = useMemo(() => parse(hunks, view === "split"), [hunks, view]);
  const [unfolded, setUnfolded] = useState<number[]>([]);
  const blocks = useMemo(
    () => blocksOf(lines, (start) => view !== "file" && !unfolded.includes(start)),
    [lines, view, unfolded],
  );
  const tokens = useTokens(path, hunks);

  const scroller = useRef<HTMLElement>(null);
  const list = useVirtualizer({
    count: blocks.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => (blocks[index]?.folded ? foldHeight : lineHeight * (blocks[index]?.lines.length ?? 0)),
    getItemKey: useMemo(
      () => (index: number) => `${view} ${blocks[index]?.start} ${blocks[index]?.folded}`,
      [view, blocks],
    ),
    overscan: 1,
  });
  useEffect(() => scroller.current?.focus(), []); // so that the keyboard scrolls it

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the keyboard
    <section ref={scroller} className="code selectable" data-view={view} aria-label="Lines" tabIndex={0}>
      <div style={{ height: list.getTotalSize(), paddingTop: list.getVirtualItems()[0]?.start }}>
        {list.getVirtualItems().map(({ key, index }) => {
          const block = blocks[index] as Block;
          return (
            <div key={key} data-index={index} ref={list.measureElement}>
              {block.folded ? (
                <button type="button" className="fold" onClick={() => setUnfolded([...unfolded, block.start])}>
                  <UnfoldVertical /> Show {block.lines.length} unchanged lines
                </button>
              ) : (
                <Lines block={block} view={view} tokens={tokens} />
              )}
            </div>
          );
        })}
      </div>
      {ending && <p className="fold">{ending}</p>}
    </section>
  );
}

const Lines = memo(({ block, view, tokens }: { block: Block; view: CodeProps["view"]; tokens?: HunkTokens }) => (
  <Diff
    hunks={[hunkOf(block)]}
    tokens={tokens}
    viewType={view === "unified" ? "unified" : "split"}
    diffType={view === "file" ? "add" : "modify"} // an added file has one column
    optimizeSelection
  />
));

/** Highlights in a worker, so the plain lines show at once and no file can stall the window. */
function useTokens(path: string, hunks: string): HunkTokens | undefined {
  const [done, setDone] = useState<{ hunks: string; tokens: HunkTokens }>();
  useEffect(() => {
    const worker = new Worker(new URL("./highlight.worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => setDone({ hunks, tokens: data });
    worker.postMessage({ path, hunks });
    return () => worker.terminate();
  }, [path, hunks]);
  return done?.hunks === hunks ? done.tokens : undefined;
}
