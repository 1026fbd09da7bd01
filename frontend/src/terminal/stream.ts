import { openSocket } from "../api/client";
import { useLive } from "../api/live";
import type { TerminalChoice, TerminalControl } from "../api/types";
import { showNotice } from "../ui/notice";

export interface Size {
  cols: number;
  rows: number;
}

export interface Frame {
  bytes: Uint8Array;
  /** The size to take before writing the bytes, when it has changed. */
  size?: Size;
  /** The first of a connection, which draws everything anew. */
  first: boolean;
  /** Must be called when the bytes have been written, or the backend stops sending. */
  written(): void;
}

const retryMs = 500;
const ackBytes = 64 * 1024;
const spareDelayMs = 100;

let spare: WebSocket | undefined;

/** Opening a socket would be half the time of a tab switch, so one is kept ready, tied to no task. */
function takeSocket(): WebSocket {
  const open = () => openSocket("/api/terminal");
  const socket = spare && spare.readyState <= WebSocket.OPEN ? spare : open();
  spare = undefined;
  setTimeout(() => {
    spare ??= open();
  }, spareDelayMs);
  return socket;
}

/** The connection to one task's terminal. It reconnects for as long as the task's process runs. */
export class Stream {
  private socket: WebSocket;
  private retry?: number;
  /** What is sent in the first moments waits here. After a loss nothing does: it would be typed blind. */
  private early?: (string | Uint8Array)[] = [];

  constructor(
    readonly task: string,
    private readonly withHistory: boolean,
    private readonly show: (frame: Frame) => void,
  ) {
    this.socket = this.connect();
  }

  send(message: TerminalControl | Uint8Array): void {
    const data = message instanceof Uint8Array ? message : JSON.stringify(message);
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(data);
    else this.early?.push(data);
  }

  close(): void {
    const { socket } = this;
    clearTimeout(this.retry);
    socket.onmessage = socket.onclose = null;
    // Keys that were typed just before leaving still go out.
    if (socket.readyState === WebSocket.CONNECTING) socket.addEventListener("open", () => socket.close());
    else socket.close();
  }

  private connect(): WebSocket {
    const socket = takeSocket();
    let first = true;
    let size: Size | undefined;
    let unacknowledged = 0;
    const acknowledge = (bytes: number) => {
      unacknowledged += bytes;
      if (unacknowledged < ackBytes || socket !== this.socket) return;
      this.send({ type: "ack", bytes: unacknowledged });
      unacknowledged = 0;
    };
    const begin = () => {
      const choice: TerminalChoice = { task: this.task, screen_only: !this.withHistory };
      for (const data of [JSON.stringify(choice), ...(this.early ?? [])]) socket.send(data);
      this.early = undefined;
    };
    if (socket.readyState === WebSocket.OPEN) begin();
    else socket.onopen = begin;
    socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      if (typeof data === "string") {
        const { type, cols, rows, reason }: TerminalControl = JSON.parse(data);
        if (type === "size" && cols && rows) size = { cols, rows };
        // A refusal before any output means that the pane is gone, which the task's state says.
        if (type === "refused" && !first) showNotice(reason);
        return;
      }
      this.show({ bytes: new Uint8Array(data), size, first, written: () => acknowledge(data.byteLength) });
      first = false;
      size = undefined;
    };
    socket.onclose = () => {
      this.early = undefined;
      this.reconnectSoon();
    };
    return socket;
  }

  /** A browser slows down every socket after failed ones, so this waits for the watch stream to return. */
  private reconnectSoon(): void {
    this.retry = window.setTimeout(() => {
      const { connection, tasks } = useLive.getState();
      if (connection !== "online") this.reconnectSoon();
      else if (tasks.get(this.task)?.pid) this.socket = this.connect();
    }, retryMs);
  }
}
