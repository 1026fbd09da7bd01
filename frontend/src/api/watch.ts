import { shallow } from "zustand/shallow";
import { connect, messageOf, openSocket, Refusal } from "./client";
import { applyUpdate, empty, useLive } from "./live";
import { queries } from "./queries";
import type { Presence, Show, Update } from "./types";

const firstRetryMs = 200;
const slowestRetryMs = 2000;

let socket: WebSocket | undefined;
let presence: Presence = { task: "" };

/** Keeps `useLive` equal to the backend's state for the life of the page. */
export async function watch(obey: (show: Show) => void): Promise<never> {
  for (let delay = firstRetryMs; ; delay = Math.min(delay * 2, slowestRetryMs)) {
    try {
      await connect();
      await follow(obey);
      if (useLive.getState().connection === "online") delay = firstRetryMs;
      useLive.setState({ connection: "offline", problem: "" });
    } catch (error) {
      const unauthorized = error instanceof Refusal && error.status === 401;
      useLive.setState({ connection: unauthorized ? "unauthorized" : "offline", problem: messageOf(error) });
    }
    await new Promise((resume) => setTimeout(resume, delay));
  }
}

/** Follows one watch stream until it closes. */
function follow(obey: (show: Show) => void): Promise<unknown> {
  const stream = openSocket("/api/watch");
  socket = stream;
  let first = true;
  stream.onopen = () => stream.send(JSON.stringify(presence));
  stream.onmessage = ({ data }) => {
    const update: Update = JSON.parse(data);
    const mirror = applyUpdate(first ? empty : useLive.getState(), update);
    useLive.setState({ ...mirror, connection: "online", loaded: true });
    if (first) queries.invalidateQueries();
    first = false;
    if (update.show) obey(update.show);
  };
  return new Promise((closed) => stream.addEventListener("close", closed));
}

/** Tells the backend what the person sees; "" is none. Fields that are left out stay as they were. */
export function setPresence(change: Partial<Presence>): void {
  if (shallow(presence, { ...presence, ...change })) return;
  presence = { ...presence, ...change };
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(presence));
}
