import { useMutation } from "@tanstack/react-query";
import { api, Refusal } from "../api/client";
import { useLive, useOnline } from "../api/live";
import type { Answer, Ask } from "../api/types";
import { useSettled } from "../ui/guard";
import { showNotice } from "../ui/notice";

export interface Answering {
  /** Whether a press counts now. */
  ready: boolean;
  send(answer: Answer): void;
  error: Error | null;
}

/** Answers one ask. `meaning` must change whenever a control moves or comes to do something else. */
export function useAnswering(ask: Ask, meaning: string, onSent: (answer: Answer) => void): Answering {
  const online = useOnline();
  const settled = useSettled(`${ask.id} ${ask.on_screen} ${online} ${meaning}`);
  const { mutate, isPending, error } = useMutation({
    mutationFn: (answer: Answer) =>
      api.POST("/api/asks/{ask}/answer", { params: { path: { ask: ask.id } }, body: answer }),
    onError(error) {
      // An ask that was answered elsewhere takes its card away, and the reason must outlive that.
      const gone = !useLive.getState().asks.some(({ id }) => id === ask.id);
      if (gone || (error instanceof Refusal && error.status === 409)) showNotice(error.message);
    },
  });
  const ready = online && settled && !isPending;
  return {
    ready,
    error,
    send(answer) {
      if (!ready) return;
      mutate(answer);
      onSent(answer);
    },
  };
}
