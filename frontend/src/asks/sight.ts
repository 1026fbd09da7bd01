import { type RefObject, useLayoutEffect, useState } from "react";

/** WebKit reports no element that comes to cover another, so a card that can be answered keeps looking. */
const lookEveryMs = 100;
/** Smaller than anything that floats over a card. */
const spacing = 80;
/** Clears a card's round corners. */
const inset = 6;

/** Whether the whole of a card is on a visible page, with nothing over it. False while it is not `wanted`. */
export function useInSight(card: RefObject<HTMLElement | null>, wanted: boolean): boolean {
  const [inSight, setInSight] = useState(false);
  useLayoutEffect(() => {
    if (!wanted) return;
    const look = () => setInSight(!document.hidden && card.current !== null && isOnTop(card.current));
    const timer = setInterval(look, lookEveryMs);
    const listening = new AbortController();
    for (const type of ["scroll", "visibilitychange"]) {
      document.addEventListener(type, look, { capture: true, signal: listening.signal });
    }
    look();
    return () => {
      clearInterval(timer);
      listening.abort();
      setInSight(false);
    };
  }, [card, wanted]);
  return wanted && inSight;
}

function isOnTop(element: HTMLElement): boolean {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const rows = pointsBetween(top, bottom);
  return pointsBetween(left, right).every((x) => rows.every((y) => element.contains(document.elementFromPoint(x, y))));
}

function pointsBetween(start: number, end: number): number[] {
  const length = end - start - 2 * inset;
  const steps = Math.max(1, Math.ceil(length / spacing));
  return Array.from({ length: steps + 1 }, (_, step) => start + inset + (length * step) / steps);
}

/** Tells `onUnread` whether the end of a box has yet to be shown. Only one that `scrolls` can be read in parts. */
export function useUnread(frame: RefObject<HTMLElement | null>, scrolls: boolean, onUnread: (unread: boolean) => void) {
  useLayoutEffect(() => {
    const box = frame.current as HTMLElement;
    let endSeen = false;
    const measure = () => {
      if (box.clientHeight === 0) return; // it is hidden, which shows no end
      const clipped = box.scrollHeight - box.scrollTop > box.clientHeight + 2;
      endSeen ||= scrolls && !clipped;
      box.toggleAttribute("data-clipped", clipped);
      onUnread(clipped && !endSeen);
    };
    const observer = new ResizeObserver(measure);
    for (const element of [box, ...box.children]) observer.observe(element);
    box.onscroll = measure;
    measure();
    return () => observer.disconnect();
  }, [frame, scrolls, onUnread]);
}
