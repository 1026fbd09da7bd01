import { create } from "zustand";

// One timer serves every clock, and a clock renders only when its text changes.
const useNow = create(() => Date.now());
setInterval(() => useNow.setState(Date.now()), 1000);

export function Elapsed({ since, format }: { since: string; format: (ms: number) => string }) {
  const text = useNow((now) => format(now - Date.parse(since)));
  return <time dateTime={since}>{text}</time>;
}
