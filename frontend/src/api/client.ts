import createClient from "openapi-fetch";
import { platform } from "../platform/platform";
import type { paths } from "./schema.gen";
import type { Access } from "./types";

/** The backend's refusal, with its own words for the cause and the next step. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    detail: string,
  ) {
    super(detail);
  }
}

let access: Access = { url: "", token: "" };

export let api = createClient<paths>();

/** Finds the backend, which may have moved, and checks that it admits us. */
export async function connect(): Promise<void> {
  access = await platform.access();
  api = createClient<paths>({
    baseUrl: access.url,
    headers: { Authorization: `Bearer ${access.token}`, "Foredeck-Surface": "window" },
  });
  api.use({
    async onResponse({ response }) {
      if (!response.ok) throw new Refusal(response.status, (await response.json()).detail);
    },
    onError: () => new Error("The backend does not answer."),
  });
  await api.GET("/api/status");
}

/** Gives a call's body. A call that fails has thrown by then. */
export async function body<T>(call: Promise<{ data?: T }>): Promise<T> {
  return (await call).data as T;
}

export function openSocket(path: string): WebSocket {
  const socket = new WebSocket(access.url.replace(/^http/, "ws") + path, ["foredeck", `token.${access.token}`]);
  socket.binaryType = "arraybuffer";
  return socket;
}

/** Wails rejects with a string, and everything else with an Error. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
