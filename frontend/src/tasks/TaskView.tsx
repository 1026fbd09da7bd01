import { CircleStop, History, Info, Power } from "lucide-react";
import { useEffect, useState } from "react";
import { Activity, toggleActivity, useActivityOpen } from "../activity/Activity";
import { useLive, useTask } from "../api/live";
import type { Task } from "../api/types";
import { AskOverlay, AskSummary } from "../asks/AskBar";
import { runCommand, useCommand } from "../commands/registry";
import { TerminalView } from "../terminal/TerminalView";
import { Button } from "../ui/Button";
import { lookOf, StateIcon } from "../ui/StateIcon";
import { useCalled } from "../workspace/show";
import { useActive } from "../workspace/workspace";
import { canInterrupt, confirmEnd, interrupt, rename } from "./actions";
import "./task.css";

/**
 * The terminal, and a strip of fixed height under it. All else floats, so the terminal never moves.
 * It is laid out even while a page covers it, which is how a new task learns its size.
 */
export function TaskView() {
  const task = useTask(useActive());
  return (
    <div className="task-view" inert={!task}>
      <TerminalView />
      {task && <TaskControls key={task.id} task={task} />}
    </div>
  );
}

function TaskControls({ task }: { task: Task }) {
  const called = useCalled();
  const ask = useLive((live) => {
    const own = live.asks.filter((pending) => pending.task === task.id);
    return own.find(({ id }) => id === called.ask) ?? own[0];
  });
  const [foldedAsk, setFoldedAsk] = useState<string>();
  useEffect(() => setFoldedAsk((id) => (id === called.ask ? undefined : id)), [called]);
  const folded = foldedAsk === ask?.id;
  const fold = (hide: boolean) => setFoldedAsk(hide ? ask?.id : undefined);
  const activityOpen = useActivityOpen();
  useCommand("rename", () => rename(task));
  useCommand("end-task", () => confirmEnd(task));
  useCommand("interrupt", canInterrupt(task) && (() => interrupt(task)));
  useCommand("activity", toggleActivity);
  return (
    <>
      <h1 className="unseen">{task.title}</h1>
      <div className="task-overlays">
        {activityOpen && <Activity task={task} />}
        {ask?.answerable && <AskOverlay key={ask.id} ask={ask} folded={folded} onFold={fold} />}
      </div>
      <section className="row strip" aria-label="State" data-state={lookOf(task)}>
        <StateIcon state={lookOf(task)} />
        <b className="cut">{task.label}</b>
        {ask ? (
          <AskSummary ask={ask} folded={folded} onFold={fold} />
        ) : (
          <span className="grow cut selectable" title={task.detail}>
            {task.detail}
          </span>
        )}
        {task.missing && (
          <span className="row strip-missing" title={task.missing}>
            <Info /> <span className="cut">{task.missing}</span>
          </span>
        )}
        <div className="strip-actions">
          {task.agent !== "shell" && (
            <Button
              tone="quiet"
              title="Interrupt"
              aria-disabled={!canInterrupt(task)}
              onClick={() => runCommand("interrupt")}
            >
              <CircleStop /> <span>Interrupt</span>
            </Button>
          )}
          <Button tone="quiet" title="Activity" aria-pressed={activityOpen} onClick={toggleActivity}>
            <History /> <span>Activity</span>
          </Button>
          <Button tone="quiet" title="End task" onClick={() => confirmEnd(task)}>
            <Power /> <span>End task</span>
          </Button>
        </div>
      </section>
    </>
  );
}
