import { useEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { openSocket } from "../api/client";
import { useOnline } from "../api/live";
import type { DeckFrame, DeckInput, DeckPicture } from "../api/types";

const retryMs = 1000;

/** All that the frames of one stream have said. */
export interface Display {
  keys: Record<number, DeckPicture>;
  strip?: DeckPicture;
  dimmed: boolean;
}

export type Send = (input: DeckInput) => void;

/** Runs a deck in the backend, for pictures that are drawn inside `surface`. There is no display without a stream. */
export function useDeck(model: string) {
  const online = useOnline();
  const surface = useRef<HTMLDivElement>(null);
  const stream = useRef<WebSocket>(undefined);
  const [display, setDisplay] = useState<Display>();

  useEffect(() => {
    if (!online) return;
    let retry: number | undefined;
    const connect = () => {
      const socket = openSocket(`/api/deck/virtual?model=${encodeURIComponent(model)}`);
      socket.onmessage = async ({ data }) => {
        const frame: DeckFrame = JSON.parse(data);
        flushSync(() => setDisplay((before) => withFrame(before, frame)));
        await painted(surface.current as HTMLElement).then(
          () => sendOn(socket, { type: "drawn" }),
          () => socket.close(), // a new stream sends every picture again
        );
      };
      socket.onclose = () => {
        setDisplay(undefined);
        retry = window.setTimeout(connect, retryMs);
      };
      stream.current = socket;
    };
    connect();
    return () => {
      const socket = stream.current as WebSocket;
      socket.onmessage = socket.onclose = null;
      socket.close();
      clearTimeout(retry);
      setDisplay(undefined);
    };
  }, [model, online]);

  const send: Send = (input) => sendOn(stream.current, input);
  return { surface, display, send };
}

function sendOn(socket: WebSocket | undefined, input: DeckInput): void {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(input));
}

function withFrame(before: Display | undefined, { keys, strip, dimmed }: DeckFrame): Display {
  const changed = Object.fromEntries(keys.map((key) => [key.index, key]));
  return { keys: { ...before?.keys, ...changed }, strip: strip ?? before?.strip, dimmed };
}

/** The second animation frame follows the paint of the first. A hidden page has none, so its keys stay as they were. */
async function painted(surface: HTMLElement): Promise<void> {
  await Promise.all([...surface.querySelectorAll("img")].map((picture) => picture.decode()));
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
}
