import { openSocket } from "../api/client";
import type { TerminalControl } from "../api/types";

export interface Size {
  cols: number;
  rows: number;
}

export interface Viewer {
  /** A connection has begun: what follows draws the whole screen anew. */
  onStart(): void;
  onSize(size: Size): void;
  /** `drawn` must be called when the bytes are, or the backend stops sending. */
  onOutput(bytes: Uint8Array, drawn: () => void): void;
  onRefused(reason: string): void;
  /** Whether to connect again after the connection was lost. */
  wantsRetry(): boolean;
}

const retryMs = 500;
const ackBytes = 64 * 1024;

/** The connection to one task's terminal. */
export class Stream {
  private socket: WebSocket;
  private retry?: number;
  /** What is sent in the first moments waits here. After a loss nothing does: it would be typed blind. */
  private early?: (string | Uint8Array)[] = [];

  constructor(
    private readonly task: string,
    private readonly viewer: Viewer,
  ) {
    this.socket = this.connect();
  }

  send(message: TerminalControl | Uint8Array): void {
    const data = message instanceof Uint8Array ? message : JSON.stringify(message);
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(data);
    else this.early?.push(data);
  }

  close(): void {
    clearTimeout(this.retry);
    this.socket.onmessage = this.socket.onclose = null;
    // Keys that were typed just before leaving still go out.
    if (this.socket.readyState === WebSocket.CONNECTING)
      this.socket.addEventListener("open", () => this.socket.close());
    else this.socket.close();
  }

  private connect(): WebSocket {
    const socket = openSocket(`/api/tasks/${this.task}/terminal?screen_first`); // parsing the history takes many frames
    let started = false;
    let unacknowledged = 0;
    const acknowledge = (bytes: number) => {
      unacknowledged += bytes;
      if (unacknowledged < ackBytes || socket !== this.socket) return;
      this.send({ type: "ack", bytes: unacknowledged });
      unacknowledged = 0;
    };
    socket.onopen = () => {
      for (const data of this.early ?? []) socket.send(data);
      this.early = undefined;
    };
    socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      if (!started) this.viewer.onStart();
      started = true;
      if (typeof data === "string") this.control(JSON.parse(data));
      else this.viewer.onOutput(new Uint8Array(data), () => acknowledge(data.byteLength));
    };
    socket.onclose = () => {
      this.early = undefined;
      this.retry = window.setTimeout(() => {
        if (this.viewer.wantsRetry()) this.socket = this.connect();
      }, retryMs);
    };
    return socket;
  }

  private control({ type, cols, rows, reason }: TerminalControl): void {
    if (type === "size" && cols && rows) this.viewer.onSize({ cols, rows });
    if (type === "refused" && reason) this.viewer.onRefused(reason);
  }
}
