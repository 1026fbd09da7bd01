import { useLayoutEffect, useState } from "react";

const guardMs = 400;

/** False for a moment after `meaning` changes, so that a press meant for something else does nothing. */
export function useSettled(meaning: string): boolean {
  const [settled, setSettled] = useState<string>();
  useLayoutEffect(() => {
    const timer = setTimeout(setSettled, guardMs, meaning);
    return () => {
      clearTimeout(timer);
      setSettled(undefined);
    };
  }, [meaning]);
  return settled === meaning;
}
