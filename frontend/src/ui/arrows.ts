import type { KeyboardEvent } from "react";

/** Makes a key handler that moves focus with ↑ and ↓ among the elements that match `selector`. */
export function arrowsAmong(selector: string) {
  return (event: KeyboardEvent<HTMLElement>) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const items = [...event.currentTarget.querySelectorAll<HTMLElement>(selector)];
    const at = items.indexOf(event.target as HTMLElement);
    if (!step || at < 0) return;
    event.preventDefault();
    items[at + step]?.focus({ preventScroll: true });
    items[at + step]?.scrollIntoView({ block: "nearest" });
  };
}
