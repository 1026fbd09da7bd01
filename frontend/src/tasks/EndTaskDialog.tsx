import { useState } from "react";
import { api } from "../api/client";
import type { Task } from "../api/types";
import { Losses, useRemoval } from "../checkouts/RemoveDialog";
import { useCheckout } from "../checkouts/repository";
import { FormModal } from "../ui/Modal";
import { Tick } from "../ui/Tick";

/** A task in a worktree can take that with it. */
export function EndTaskDialog({ task }: { task: Task }) {
  const target = task.worktree ? { project: task.project_id, checkout: task.checkout } : undefined;
  const checkout = useCheckout(target ?? {});
  const { data: removal, error, isLoading } = useRemoval(target);
  const [wantsRemoval, setWantsRemoval] = useState<boolean>();
  const [wantsDiscard, setWantsDiscard] = useState(false);
  const shared = checkout?.tasks.some((id) => id !== task.id);
  const blocked = removal?.blocked ?? (shared ? "Another task is running in it" : undefined);
  const unmerged = removal?.needs_discard ?? false;
  // A worktree that the person made is theirs to remove.
  const spent = removal !== undefined && !unmerged && checkout !== undefined && checkout.origin !== "hand";
  const remove = !blocked && (wantsRemoval ?? spent);
  const discard = remove && unmerged && wantsDiscard;
  const end = () =>
    api.POST("/api/tasks/{task}/end", { params: { path: { task: task.id }, query: { remove, discard } } });
  const state = removal
    ? unmerged
      ? `It has ${removal.summary}, kept unless you discard that too.`
      : `It is ${removal.summary}.`
    : error && "It could not be read, and stays unless you tick this.";
  return (
    <FormModal
      title={`End “${task.title}”?`}
      verb="End task"
      danger
      disabled={isLoading || (remove && unmerged && !discard)}
      meaning={target && [removal, remove, discard]}
      action={end}
    >
      <p>
        {task.pid ? "Everything that runs in its terminal stops, and the terminal's" : "Its terminal's"} history is
        lost. {!remove && "Files stay as they are."}
      </p>
      {target && (
        <Tick
          checked={remove}
          disabled={Boolean(blocked)}
          hint={blocked ?? state ?? "Reading it…"}
          onChange={setWantsRemoval}
        >
          Remove the worktree{" "}
          {removal?.branch && (
            <>
              and the branch <code>{removal.branch}</code>
            </>
          )}
        </Tick>
      )}
      {unmerged && !blocked && (
        <Tick
          danger
          checked={discard}
          disabled={!remove}
          hint="You can restore it from Saved work for 30 days."
          onChange={setWantsDiscard}
        >
          Discard the unmerged work too
        </Tick>
      )}
      {remove && removal && <Losses removal={removal} />}
    </FormModal>
  );
}
