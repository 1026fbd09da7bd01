import { attempt } from "../ui/notice";
import { platform } from "./platform";

/** Opens a web address. Links come from agents, so any other scheme is ignored. */
export function openLink(url: string): void {
  if (/^https?:\/\//i.test(url)) attempt(() => platform.openURL(url));
}
