import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useState } from "react";
import type { DeckPicture } from "../api/types";
import type { Send } from "./useDeck";

interface Props {
  index: number;
  name: string;
  /** Whether Tab stops here. The arrows reach the others. */
  first?: boolean;
  send: Send;
  children: ReactNode;
}

const pressesKey = ({ key }: KeyboardEvent) => key === " " || key === "Enter";

/** Reports going down and coming up, since the backend times a long press. */
export function Key({ index, name, first, send, children }: Props) {
  const [down, setDown] = useState(false);
  const press = () => {
    setDown(true);
    send({ type: "down", index });
  };
  const release = () => {
    setDown(false);
    send({ type: "up", index });
  };
  const letGo = () => down && release();
  // A window that loses the focus hears of no release.
  const onWindowBlur = useEffectEvent(letGo);
  useEffect(() => {
    const listener = () => onWindowBlur();
    addEventListener("blur", listener);
    return () => removeEventListener("blur", listener);
  }, []);
  return (
    <button
      type="button"
      className="deck-key"
      aria-label={name}
      data-key={index}
      data-down={down}
      tabIndex={first ? 0 : -1}
      onPointerDown={({ button, ctrlKey }) => button === 0 && !ctrlKey && press()}
      onPointerUp={letGo}
      onPointerLeave={letGo}
      onContextMenu={(event) => event.preventDefault()}
      onKeyDown={(event) => {
        if (!pressesKey(event)) return;
        event.preventDefault();
        if (!event.repeat) press();
      }}
      onKeyUp={(event) => {
        if (!pressesKey(event)) return;
        event.preventDefault();
        letGo();
      }}
      onBlur={letGo}
      onClick={({ detail }) => {
        if (detail > 0) return; // a screen reader's click has no pointer
        press();
        release();
      }}
    >
      {children}
    </button>
  );
}

export function Picture({ of, alt = "" }: { of: DeckPicture | undefined; alt?: string }) {
  return of && <img src={`data:image/png;base64,${of.png}`} alt={alt} draggable={false} />;
}
