import { lazy, Suspense, useLayoutEffect, useRef } from "react";
import type { Ask } from "../api/types";
import { useUnread } from "./sight";

const Plan = lazy(() => import("./Plan"));

interface Props {
  ask: Ask;
  /** How often the person has asked for more: the first time opens the request, and later ones turn its pages. */
  reveals: number;
  /** Told whether the request's end has yet to be shown. */
  onUnread(unread: boolean): void;
}

const pageShare = 0.85;

export function Request({ ask, reveals, onUnread }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const expanded = reveals > 0;
  useUnread(frame, expanded, onUnread);
  useLayoutEffect(() => {
    if (reveals > 1) frame.current?.scrollBy(0, frame.current.clientHeight * pageShare);
  }, [reveals]);
  return (
    <>
      <div
        ref={frame}
        className="request selectable"
        data-kind={ask.kind}
        data-expanded={expanded}
        tabIndex={expanded ? 0 : -1}
      >
        <div>
          {ask.plan ? (
            <Suspense fallback={<pre>{ask.plan}</pre>}>
              <Plan markdown={ask.plan} />
            </Suspense>
          ) : (
            <pre>{ask.detail}</pre>
          )}
        </div>
      </div>
      {ask.preview && <Preview lines={ask.preview.split("\n")} />}
    </>
  );
}

function Preview({ lines }: { lines: string[] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <pre className="preview selectable" tabIndex={0}>
      {lines.map((line, number) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the lines never change
        <div key={number} data-sign={line[0]}>
          {line}
        </div>
      ))}
    </pre>
  );
}
