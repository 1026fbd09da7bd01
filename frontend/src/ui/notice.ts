import { create } from "zustand";
import { messageOf } from "../api/client";

/** A failure that has no form or card of its own to show in. It stays until it is dismissed or a command runs. */
export const useNotice = create<{ notice?: string }>(() => ({}));

export const showNotice = (notice: string | undefined) => useNotice.setState({ notice });

export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    showNotice(messageOf(error));
  }
}
