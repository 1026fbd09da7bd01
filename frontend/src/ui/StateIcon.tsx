import type { ReactElement } from "react";
import type { State, Task } from "../api/types";

// Every state has a shape of its own, so that colour is never the only sign.
const shapes: Record<State, ReactElement> = {
  waiting: <path d="M7 2.2 11.8 7 7 11.8 2.2 7z" fill="currentColor" />,
  working: <circle cx="7" cy="7" r="3.7" fill="currentColor" />,
  starting: <circle cx="7" cy="7" r="4" strokeDasharray="1.4 2.8" />,
  done: <path d="m2.8 7.6 2.9 2.9 5.5-6.7" />,
  error: <path d="m3.5 3.5 7 7m0-7-7 7" />,
  idle: <circle cx="7" cy="7" r="3.8" />,
  parked: <path d="M5 3.5v7m4-7v7" />,
  ended: <path d="M3.5 7h7" />,
  unknown: <path d="M4.8 5a2.2 2.2 0 1 1 3.4 1.8c-.8.5-1.2.8-1.2 1.5M7 11v.1" />,
};

/** Leave `label` out where the state stands in words beside the icon. */
export function StateIcon({ state, label }: { state: State; label?: string }) {
  return (
    <svg
      className="state-icon"
      data-state={state}
      role="img"
      aria-label={label}
      aria-hidden={!label}
      viewBox="0 0 14 14"
      fill="none"
      stroke="currentColor"
      strokeWidth="1.5"
      strokeLinecap="round"
      strokeLinejoin="round"
    >
      {shapes[state]}
    </svg>
  );
}

/** The state that a task is drawn in: one that ended with an error looks failed. */
export const lookOf = ({ state, urgency }: Task): State => (state === "ended" && urgency > 0 ? "error" : state);

export const TaskIcon = ({ task }: { task: Task }) => <StateIcon state={lookOf(task)} label={task.label} />;
