import type { Access } from "../api/types";
import { browser } from "./browser";
import { wails } from "./wails";

/** What differs between the desktop window and a browser tab. */
export interface Platform {
  /** Finds the backend. It is asked again for every attempt to connect. */
  access(): Promise<Access>;
  readClipboard(): Promise<string>;
  writeClipboard(text: string): Promise<unknown>;
  openURL(url: string): unknown;
  saveFile(name: string, base64: string): unknown;
  desktop?: {
    /** Gives "" when the person cancels. */
    pickFolder(): Promise<string>;
    onMenu(run: (command: string) => void): void;
    onFileDrop(take: (paths: string[]) => void): () => void;
  };
}

export const platform: Platform = location.protocol === "wails:" ? wails() : browser();

export const isMac = navigator.platform.startsWith("Mac");
