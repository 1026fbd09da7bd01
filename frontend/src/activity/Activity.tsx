import { useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { useEffect } from "react";
import { create } from "zustand";
import { api, body } from "../api/client";
import { useLive } from "../api/live";
import type { Task } from "../api/types";
import { terminal } from "../terminal/terminal";
import { IconButton } from "../ui/Button";
import { Problem } from "../ui/Problem";
import { showTask } from "../workspace/workspace";
import "./activity.css";

export const useActivityOpen = create(() => false);

export function toggleActivity(): void {
  useActivityOpen.setState((open) => !open);
  terminal.focus();
}

export function showActivity(task: string): void {
  showTask(task);
  useActivityOpen.setState(true);
}

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });

export function Activity({ task }: { task: Task }) {
  return (
    <aside className="popup activity" aria-label="Activity">
      <div className="row">
        <h2 className="grow">Activity</h2>
        <IconButton label="Close Activity" icon={X} onClick={toggleActivity} />
      </div>
      <Timeline id={task.id} />
    </aside>
  );
}

/** A task's events, newest first. */
export function Timeline({ id }: { id: string }) {
  const { data, error, refetch } = useQuery({
    queryKey: ["events", id],
    queryFn: () => body(api.GET("/api/tasks/{task}/events", { params: { path: { task: id } } })),
  });
  // Events come with a change to the task or its asks, so the watch stream says when to look again.
  useEffect(
    () =>
      useLive.subscribe((live, before) => {
        if (live.tasks.get(id) !== before.tasks.get(id) || live.asks.length !== before.asks.length) refetch();
      }),
    [id, refetch],
  );
  const events = data?.map((event, position) => ({ ...event, position })).reverse();
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <ol className="timeline selectable" tabIndex={0}>
        {events?.map(({ position, at, kind, source, text }) => (
          <li key={position}>
            <time className="hint" dateTime={at} title={new Date(at).toLocaleString()}>
              {clock.format(new Date(at))}
            </time>
            <span>
              <b>{kind}</b> <span className="hint">{source}</span>
            </span>
            <p>{text}</p>
          </li>
        ))}
      </ol>
      <Problem error={error} />
    </>
  );
}
