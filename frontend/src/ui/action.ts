import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { messageOf } from "../api/client";
import { showNotice } from "./notice";

/** Runs one action at a time for a component that shows its failure. If the component has gone by then, a notice does. */
export function useAction() {
  const mounted = useRef(false);
  useEffect(() => {
    mounted.current = true;
    return () => {
      mounted.current = false;
    };
  }, []);
  const { mutate, isPending, error, reset } = useMutation({
    mutationFn: async (action: () => unknown) => action(),
    onError: (failure) => mounted.current || showNotice(messageOf(failure)),
  });
  const run = (action: () => unknown, onSuccess?: () => void) => isPending || mutate(action, { onSuccess });
  return { run, isPending, error, reset };
}
