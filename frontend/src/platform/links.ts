import { attempt } from "../ui/notice";
import { platform } from "./platform";

/** Opens a web address. Links come from agents, so any other scheme is ignored. */
export function openLink(url: string): void {
  if (/^https?:\/\//i.test(url)) attempt(() => platform.openURL(url));
}

/** By default, a dropped file or link replaces the page. WebKitGTK reports a file as a link. */
export function stayOnDrops(): void {
  const refuse = (event: DragEvent) => {
    if (event.dataTransfer?.types.some((type) => type === "Files" || type === "text/uri-list")) event.preventDefault();
  };
  addEventListener("dragover", refuse);
  addEventListener("drop", refuse);
}
