import { ArrowUpRight, CircleCheck } from "lucide-react";
import { memo, useLayoutEffect, useRef, useState } from "react";
import { useLive, useTask } from "../api/live";
import type { Ask } from "../api/types";
import { Shortcut } from "../commands/Shortcut";
import { arrowsAmong } from "../ui/arrows";
import { Button } from "../ui/Button";
import { useDialog } from "../workspace/dialogs";
import { showTask } from "../workspace/workspace";
import { Waited } from "./AskBar";
import { AskCard } from "./AskCard";

/** Every pending ask, oldest first. The Allow and Deny commands mean the card that has the keyboard. */
export function NeedsYou() {
  const asks = useLive((live) => live.asks);
  const covered = useDialog(({ dialog }) => dialog !== undefined);
  const list = useRef<HTMLOListElement>(null);
  const shifts = useShifts(asks);

  // The keyboard starts on the oldest ask, and returns there when its card has gone.
  const oldest = asks[0]?.id;
  useLayoutEffect(() => void (document.activeElement as HTMLElement | null)?.blur(), []);
  // biome-ignore lint/correctness/useExhaustiveDependencies: these say when a card may have gone
  useLayoutEffect(() => {
    if (!covered && document.activeElement === document.body) list.current?.querySelector<HTMLElement>(".ask")?.focus();
  }, [oldest, shifts, covered]);

  return (
    <div className="page-column">
      <div className="row">
        <h1 className="grow">Needs you</h1>
        {asks.length > 0 && (
          <span className="hint">
            <kbd>↑ ↓</kbd> move · <Shortcut command="allow" /> allows · <Shortcut command="deny" /> denies
          </span>
        )}
      </div>
      <ol ref={list} className="ask-list" onKeyDown={arrowsAmong(".ask")}>
        {asks.map((ask) => (
          <Row key={ask.id} ask={ask} place={covered ? -1 : shifts} />
        ))}
      </ol>
      {asks.length === 0 && (
        <div className="blank">
          <CircleCheck />
          <b>Nothing needs you</b>
          <p>When an agent wants a permission, an answer or a plan approved, it appears here.</p>
        </div>
      )}
    </div>
  );
}

/** Counts the changes that can move a row: all but a new ask at the end. */
function useShifts(asks: Ask[]): number {
  const [seen, setSeen] = useState({ asks, shifts: 0 });
  if (seen.asks !== asks) {
    const shifted = seen.asks.some((ask, index) => ask !== asks[index]);
    setSeen({ asks, shifts: seen.shifts + Number(shifted) });
  }
  return seen.shifts;
}

const Row = memo(function Row({ ask, place }: { ask: Ask; place: number }) {
  const task = useTask(ask.task);
  const [focused, setFocused] = useState(false);
  const card = useRef<HTMLElement>(null);
  const open = () => showTask(ask.task);
  return (
    // When only the window loses the focus, the card stays the one that a pedal means.
    <li
      data-focused={focused}
      onFocus={() => setFocused(true)}
      onBlur={({ target }) => setFocused(target === document.activeElement)}
    >
      <AskCard
        ask={ask}
        ref={card}
        hasKeys={focused}
        place={place}
        origin={
          <>
            <b>{task?.title}</b> · {task?.project}
          </>
        }
        corner={
          <>
            <Waited ask={ask} />
            <Button tone="quiet" onClick={open}>
              Open <ArrowUpRight />
            </Button>
          </>
        }
        onSent={({ decision }) => decision === "terminal" && open()}
      />
    </li>
  );
});
