import { RotateCcw, RotateCw } from "lucide-react";
import type { CSSProperties, KeyboardEvent } from "react";
import { useLive } from "../api/live";
import type { DeckModel } from "../api/types";
import { IconButton } from "../ui/Button";
import { Key, Picture } from "./Key";
import { type Send, useDeck } from "./useDeck";

const pedals = ["Deny", "Next", "Allow"];

/** What the first dials move through. A deck's other dials have no use. */
const dialUses = ["Asks", "Pages"];

const upTo = (count: number) => [...Array(count).keys()];

/** The keys, strip and dials of one model. */
export function Face({ model }: { model: DeckModel }) {
  const { surface, display, send } = useDeck(model.id);
  const keys = model.columns * model.rows;
  const isPedal = model.key_size === 0;
  const key = (index: number) => {
    const picture = display?.keys[index];
    const pedal = isPedal && display && pedals[index];
    return (
      <Key key={index} index={index} name={pedal || picture?.label || "Blank key"} first={index === 0} send={send}>
        {pedal || <Picture of={picture} />}
      </Key>
    );
  };
  const strip = display?.strip;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the controls inside
    <div
      ref={surface}
      className="deck-face"
      data-pedal={isPedal}
      data-dimmed={display?.dimmed}
      style={{ "--columns": model.columns, "--strip": model.strip_width / model.strip_height || 1 } as CSSProperties}
      onKeyDown={(event) => moveAmongKeys(event, model.columns)}
      // As with a real deck, a press leaves the keyboard where it was.
      onMouseDown={(event) => event.preventDefault()}
    >
      <div className="deck-keys">{upTo(keys).map(key)}</div>
      {model.touch_keys > 0 && (
        <div className="deck-bar">
          {key(keys)}
          <div className="deck-strip">
            <Picture of={strip} alt={strip?.label} />
          </div>
          {key(keys + 1)}
        </div>
      )}
      {model.dials > 0 && (
        <>
          <button
            type="button"
            className="deck-strip"
            aria-label={`Strip: ${strip?.label || "blank"}`}
            onClick={() => send({ type: "tap" })}
          >
            <Picture of={strip} />
          </button>
          <div className="deck-dials">
            {upTo(model.dials).map((index) => (
              <Dial key={index} index={index} send={send} />
            ))}
          </div>
        </>
      )}
      {isPedal && display && <PedalHint />}
    </div>
  );
}

function moveAmongKeys(event: KeyboardEvent<HTMLElement>, columns: number): void {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  const from = (event.target as HTMLElement).dataset.key;
  if (!step || !from) return;
  event.preventDefault();
  event.currentTarget.querySelector<HTMLElement>(`[data-key="${Number(from) + step}"]`)?.focus();
}

function Dial({ index, send }: { index: number; send: Send }) {
  const use = dialUses[index];
  const turn = (steps: number) => send({ type: "turn", index, steps });
  return (
    <div className="deck-dial">
      {use && <IconButton label={`${use} dial: turn left`} icon={RotateCcw} onClick={() => turn(-1)} />}
      {index === 0 ? (
        <button
          type="button"
          className="deck-knob"
          aria-label={`${use} dial: press`}
          onClick={() => send({ type: "push", index })}
        >
          {use}
        </button>
      ) : (
        <span className="deck-knob">{use}</span>
      )}
      {use && <IconButton label={`${use} dial: turn right`} icon={RotateCw} onClick={() => turn(1)} />}
    </div>
  );
}

/** A pedal has no display, so this says what it would act on. */
function PedalHint() {
  const hint = useLive(({ asks, onShow, tasks }) => {
    const answerable = asks.filter((ask) => ask.answerable);
    const shown = onShow.length === 1 && answerable.find(({ id }) => id === onShow[0]);
    if (!shown) return answerable.length ? "No request is in full view. Press to show one." : "Nothing to answer.";
    const hold = shown.risk === "careful" ? "Hold to allow" : "Acts on";
    return `${hold} the request of ${tasks.get(shown.task)?.title}`;
  });
  return (
    <p role="status" className="hint cut">
      {hint}
    </p>
  );
}
