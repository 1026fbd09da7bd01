import { lazy, Suspense, useLayoutEffect, useRef } from "react";
import type { Ask } from "../api/types";

const Plan = lazy(() => import("./Plan"));

interface Props {
  ask: Ask;
  expanded: boolean;
  /** Told whether a part of the request is out of sight. */
  onClipped(clipped: boolean): void;
}

export function Request({ ask, expanded, onClipped }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = frame.current as HTMLElement;
    const measure = () => {
      const clipped = box.scrollHeight > box.clientHeight + 1;
      box.toggleAttribute("data-clipped", clipped);
      onClipped(clipped);
    };
    const observer = new ResizeObserver(measure);
    for (const element of [box, ...box.children]) observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, [onClipped]);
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
