import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "../ui/Button";
import { Problem } from "../ui/Problem";
import "./files.css";

/** Shows a query's data, or why there is none and a way to try again. */
export function Loaded<T>({ query, children }: { query: UseQueryResult<T>; children: (data: T) => ReactNode }) {
  if (query.isSuccess) return children(query.data);
  if (query.isPending) return <p className="hint loading">Loading…</p>;
  return (
    <div className="failed-load">
      <Problem error={query.error} />
      <Button onClick={() => query.refetch()}>Try again</Button>
    </div>
  );
}
