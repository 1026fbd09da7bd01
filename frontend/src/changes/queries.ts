import { queryOptions } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { api, body } from "../api/client";
import { queries } from "../api/queries";
import type { components } from "../api/schema.gen";

export type ChangedFile = components["schemas"]["ChangedFile"];
export type FileDiff = components["schemas"]["FileDiff"];

/** Which changes of which checkout. */
export interface Span {
  project: string;
  checkout: string;
  task?: string;
  uncommitted: boolean;
}

export function changesQuery({ project, checkout, ...query }: Span) {
  return queryOptions({
    queryKey: ["changes", checkout, query],
    queryFn: ({ signal }) =>
      body(
        api.GET("/api/projects/{project}/checkouts/{checkout}/changes", {
          params: { path: { project, checkout }, query },
          signal,
        }),
      ),
  });
}

/** Gives null when the file no longer differs. */
export function diffQuery({ project, checkout, ...span }: Span, { path, old_path }: ChangedFile) {
  const query = { ...span, path: old_path ? [path, old_path] : [path], whole: true };
  return queryOptions({
    queryKey: ["changes", checkout, query],
    gcTime: 0, // an old diff must never stand in for the present one
    async queryFn({ signal }) {
      const params = { path: { project, checkout }, query };
      const diffs = await body(api.GET("/api/projects/{project}/checkouts/{checkout}/diff", { params, signal }));
      return diffs.find((diff) => diff.path === path) ?? null;
    },
  });
}

/** Fetches again what shows of a checkout. A fetch under way is left to finish, or a busy agent would starve it. */
export async function refresh(kind: "changes" | "files", place: string): Promise<void> {
  const filter = { queryKey: [kind, place] };
  if (queries.isFetching(filter)) await queries.invalidateQueries(filter, { cancelRefetch: false });
  await queries.invalidateQueries(filter, { cancelRefetch: false });
}

/** Refreshes whenever `stamp` changes. */
export function useRefresh(kind: "changes" | "files", place: string, stamp: string | undefined): void {
  const seen = useRef(stamp);
  useEffect(() => {
    if (seen.current !== stamp) refresh(kind, place);
    seen.current = stamp;
  }, [kind, place, stamp]);
}
