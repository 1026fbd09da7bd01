import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Timeline } from "../activity/Activity";
import { api, body } from "../api/client";
import { useLive } from "../api/live";
import type { Task } from "../api/types";
import { WorktreeMark } from "../checkouts/marks";
import { Button } from "../ui/Button";
import { Elapsed } from "../ui/Elapsed";
import { Modal } from "../ui/Modal";
import { Shelf } from "../ui/Shelf";
import { age } from "../ui/time";
import { openDialog } from "../workspace/dialogs";

const step = 10;

/** The closed tasks of one project, by its id, or of all. The latest come first. */
export function ClosedTasks({ project }: { project?: string }) {
  // A task closes by leaving the open ones, and goes for good with its project.
  const stamp = useLive((live) => [live.projects.length, ...live.tasks.keys()].join());
  const { data = [] } = useQuery({
    queryKey: ["all tasks", stamp],
    queryFn: () => body(api.GET("/api/tasks", { params: { query: { all: true } } })),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const [shown, setShown] = useState(step);
  const closed = data
    .filter((task) => task.status === "closed" && (!project || task.project_id === project))
    .sort((a, b) => Date.parse(b.since) - Date.parse(a.since));
  return (
    <Shelf title="Recently closed" size={closed.length}>
      {closed.slice(0, shown).map((task) => (
        <button key={task.id} type="button" className="row closed-task" onClick={() => showTimeline(task)}>
          <span className="cut">{task.title}</span>
          <WorktreeMark task={task} />
          <span className="hint">
            {!project && `${task.project} · `}
            <Elapsed since={task.since} format={age} />
          </span>
        </button>
      ))}
      {closed.length > shown && (
        <Button tone="quiet" onClick={() => setShown(shown * 3)}>
          Show more
        </Button>
      )}
    </Shelf>
  );
}

function showTimeline(task: Task): void {
  openDialog(
    <Modal title={task.title}>
      <Timeline id={task.id} />
    </Modal>,
  );
}
