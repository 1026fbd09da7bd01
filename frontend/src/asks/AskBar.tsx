import { ChevronDown, ChevronUp } from "lucide-react";
import { useRef } from "react";
import { flushSync } from "react-dom";
import { useLive, useTask } from "../api/live";
import type { Ask } from "../api/types";
import { useCommand } from "../commands/registry";
import { Shortcut } from "../commands/Shortcut";
import { terminal } from "../terminal/terminal";
import { Button, IconButton } from "../ui/Button";
import { Elapsed } from "../ui/Elapsed";
import { stopwatch } from "../ui/time";
import { useDialog } from "../workspace/dialogs";
import { AskCard } from "./AskCard";

interface Props {
  ask: Ask;
  folded: boolean;
  onFold(folded: boolean): void;
}

/** The card over a task's terminal. It takes the keyboard only when the person asks for that. */
export function AskOverlay({ ask, folded, onFold }: Props) {
  const task = useTask(ask.task);
  const card = useRef<HTMLElement>(null);
  const covered = useDialog(({ dialog }) => dialog !== undefined);
  const fold = () => {
    onFold(true);
    terminal.focus();
  };
  useCommand("focus-ask", () => {
    if (card.current?.contains(document.activeElement)) return terminal.focus();
    flushSync(() => onFold(false));
    card.current?.querySelector<HTMLElement>(".option input, .ask-actions button")?.focus();
  });
  // Allow on a folded card opens it, since nothing is approved unseen.
  useCommand("allow", folded && (() => onFold(false)));
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears Escape from the controls inside
    <div className="ask-overlay" hidden={folded} onKeyDown={(event) => event.key === "Escape" && terminal.focus()}>
      <AskCard
        ref={card}
        ask={ask}
        hasKeys={!folded}
        showsKeys
        place={Number(folded || covered)}
        origin={task && `in ${[task.project, task.branch].filter(Boolean).join(" · ")}`}
        corner={
          <>
            <Waited ask={ask} />
            <IconButton label="Hide the request" icon={ChevronDown} onClick={fold} />
          </>
        }
        onSent={({ decision }) => (decision === "terminal" ? fold() : terminal.focus())}
      />
    </div>
  );
}

/** The ask's line in the strip under the terminal. */
export function AskSummary({ ask, folded, onFold }: Props) {
  if (ask.answerable && !folded) {
    return (
      <span className="grow cut">
        <Shortcut command="focus-ask" /> moves the keyboard to the request
      </span>
    );
  }
  return (
    <>
      <span className="grow cut" title={ask.detail}>
        {!ask.answerable && "Answer in the terminal: "}
        {ask.detail || ask.headline}
      </span>
      <Waited ask={ask} />
      {ask.answerable && (
        <Button tone="amber" onClick={() => onFold(false)}>
          <ChevronUp /> Show request
        </Button>
      )}
    </>
  );
}

/** The ask's place in the one queue, and its clock. */
export function Waited({ ask }: { ask: Ask }) {
  const place = useLive(({ asks }) => `${asks.findIndex(({ id }) => id === ask.id) + 1} of ${asks.length}`);
  return (
    <span className="waited">
      {place} · <Elapsed since={ask.created_at} format={stopwatch} />
    </span>
  );
}
