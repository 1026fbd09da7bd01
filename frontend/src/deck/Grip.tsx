import { GripVertical } from "lucide-react";
import type { KeyboardEvent, PointerEvent } from "react";
import { useVirtualDeck } from "./state";

const stepPx = 24;

/** Puts the deck's corner at a point of the window, or as near as keeps all of it in sight. */
function moveTo(deck: HTMLElement, left: number, top: number): void {
  const room = (deck.parentElement as HTMLElement).getBoundingClientRect();
  const share = (before: number, free: number) => Math.min(1, Math.max(0, before / Math.max(1, free)));
  const x = share(left - room.left, room.width - deck.offsetWidth);
  const y = share(top - room.top, room.height - deck.offsetHeight);
  useVirtualDeck.setState({ place: { x, y } });
}

function corner(grip: HTMLElement) {
  const deck = grip.closest(".deck") as HTMLElement;
  const { left, top } = deck.getBoundingClientRect();
  return { deck, left, top };
}

function drag({ currentTarget: grip, pointerId, clientX, clientY, button }: PointerEvent<HTMLElement>): void {
  if (button !== 0) return;
  const { deck, left, top } = corner(grip);
  grip.setPointerCapture(pointerId);
  grip.onpointermove = (now) => moveTo(deck, left + now.clientX - clientX, top + now.clientY - clientY);
  grip.onlostpointercapture = () => {
    grip.onpointermove = null;
  };
}

function nudge({ currentTarget, key }: KeyboardEvent<HTMLElement>): void {
  const { deck, left, top } = corner(currentTarget);
  const across = { ArrowLeft: -stepPx, ArrowRight: stepPx }[key] ?? 0;
  const down = { ArrowUp: -stepPx, ArrowDown: stepPx }[key] ?? 0;
  if (across || down) moveTo(deck, left + across, top + down);
}

export function Grip() {
  return (
    <button
      type="button"
      className="row grow deck-grip"
      aria-label="Virtual deck: drag it, or move it with the arrow keys"
      onPointerDown={drag}
      onMouseDown={(event) => event.preventDefault()}
      onKeyDown={nudge}
    >
      <GripVertical /> <span className="cut">Virtual deck</span>
    </button>
  );
}
