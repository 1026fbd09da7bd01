import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { api, body } from "../api/client";
import type { Removal } from "../api/types";
import { FormModal } from "../ui/Modal";
import { Problem } from "../ui/Problem";
import { Paths } from "./marks";
import { announce } from "./outcome";
import { type Target, useCheckout, useLook } from "./repository";

/** What removing a worktree would take away, asked again whenever it changes. */
export function useRemoval(target: Target | undefined) {
  useLook(target?.project, target?.checkout);
  const revision = useCheckout(target ?? {})?.revision;
  const ask = (path: Target) =>
    body(api.GET("/api/projects/{project}/checkouts/{checkout}/removal", { params: { path } }));
  return useQuery({
    queryKey: ["removal", target, revision],
    queryFn: target ? () => ask(target) : skipToken,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

/** The one thing that a removal cannot save. */
export function Losses({ removal: { ignored } }: { removal: Removal }) {
  return (
    ignored.length > 0 && (
      <div className="card losses">
        <b>Git ignores these, so they are not saved and go for good</b>
        <Paths paths={ignored} />
      </div>
    )
  );
}

export function RemoveDialog({ target, name }: { target: Target; name: string }) {
  const { data: removal, error } = useRemoval(target);
  const occupied = useCheckout(target)?.remove_blocked;
  const blocked = removal?.blocked ?? occupied;
  const discard = removal?.needs_discard;
  const verb = discard ? "Discard" : "Remove";
  const remove = () =>
    announce(
      api.DELETE("/api/projects/{project}/checkouts/{checkout}", { params: { path: target, query: { discard } } }),
    );
  return (
    <FormModal
      title={`${verb} the worktree ${name}?`}
      verb={verb}
      danger
      disabled={!removal || Boolean(blocked)}
      meaning={[removal]}
      action={remove}
    >
      {removal && (
        <>
          <p>
            It {discard ? "has" : "is"} <b>{removal.summary}</b>.{" "}
            {removal.branch ? (
              <>
                Its branch <code>{removal.branch}</code> goes with it.
              </>
            ) : (
              "No branch is deleted."
            )}{" "}
            You can restore it from Saved work for 30 days.
          </p>
          <Losses removal={removal} />
        </>
      )}
      <Problem error={error ?? blocked} />
    </FormModal>
  );
}
