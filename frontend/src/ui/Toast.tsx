import { Check } from "lucide-react";
import { create } from "zustand";
import { openLink } from "../platform/links";
import { Button } from "./Button";

const shownMs = 7000;

const useToast = create<{ text?: string; url?: string }>(() => ({}));

let timer: number | undefined;

/** Confirms in passing that something was done. */
export function showToast(text: string, url?: string): void {
  useToast.setState({ text, url });
  clearTimeout(timer);
  timer = window.setTimeout(() => useToast.setState({}, true), shownMs);
}

export function Toast() {
  const { text, url } = useToast();
  return (
    <div aria-live="polite">
      {text && (
        <div className="popup banner toast row">
          <Check /> {text}
          {url && <Button onClick={() => openLink(url)}>Open</Button>}
        </div>
      )}
    </div>
  );
}
