import type { Access } from "../api/types";
import type { Platform } from "./platform";

/** What Wails puts on `window`: the methods of app/desktop's Bridge, and its own runtime. */
interface Injected {
  go: {
    desktop: {
      Bridge: {
        Access(): Promise<Access>;
        PickFolder(): Promise<string>;
        OpenLink(url: string): Promise<void>;
        SaveFile(name: string, base64: string): Promise<void>;
      };
    };
  };
  runtime: {
    ClipboardGetText(): Promise<string>;
    ClipboardSetText(text: string): Promise<boolean>;
    EventsOn(name: string, handle: (data: string) => void): void;
    OnFileDrop(handle: (x: number, y: number, paths: string[]) => void, onlyOnTargets: boolean): void;
    OnFileDropOff(): void;
  };
}

export function wails(): Platform {
  const { go, runtime } = window as unknown as Injected;
  const bridge = go.desktop.Bridge;
  return {
    access: bridge.Access,
    readClipboard: runtime.ClipboardGetText,
    writeClipboard: runtime.ClipboardSetText,
    openURL: bridge.OpenLink,
    saveFile: bridge.SaveFile,
    desktop: {
      pickFolder: bridge.PickFolder,
      onMenu: (run) => runtime.EventsOn("command", run),
      onFileDrop(take) {
        runtime.OnFileDrop((_x, _y, paths) => take(paths), false);
        return runtime.OnFileDropOff;
      },
    },
  };
}
