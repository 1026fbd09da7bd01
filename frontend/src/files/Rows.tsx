import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useCallback, useRef } from "react";
import "./files.css";

const rowHeight = 24;

/** A list of files that scrolls by itself, and draws only the rows that are near sight. */
export function Rows<T extends { path: string }>({ items, children }: { items: T[]; children(item: T): ReactNode }) {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    getItemKey: useCallback((index: number) => items[index]?.path ?? index, [items]),
    overscan: 10, // Tab and the arrow keys need a row to go to
  });
  const drawn = list.getVirtualItems();
  return (
    <div ref={scroller} className="file-rows">
      <ul style={{ height: list.getTotalSize(), paddingTop: drawn[0]?.start }}>
        {drawn.map(({ key, index }) => (
          <li
            key={key}
            ref={list.measureElement}
            data-index={index}
            aria-posinset={index + 1}
            aria-setsize={items.length}
          >
            {children(items[index] as T)}
          </li>
        ))}
      </ul>
    </div>
  );
}

/** Ends a list that the backend has cut short. */
export function More({ count }: { count: number }) {
  return count > 0 && <p className="file-row hint">and {count.toLocaleString()} more</p>;
}
