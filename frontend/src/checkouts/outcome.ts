import { body } from "../api/client";
import type { Outcome } from "../api/types";
import { openLink } from "../platform/links";
import { showToast } from "../ui/Toast";

/** Waits for an operation and says what it did. A form that it left for the person opens. */
export async function announce(call: Promise<{ data?: Outcome }>): Promise<void> {
  const { summary, url, unfinished } = await body(call);
  showToast(summary, url);
  if (url && unfinished) openLink(url);
}
