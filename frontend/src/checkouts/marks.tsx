import { GitBranch, House } from "lucide-react";
import type { Checkout, Task } from "../api/types";
import "./checkouts.css";

export const CheckoutIcon = ({ checkout }: { checkout: Checkout }) => (checkout.main ? <House /> : <GitBranch />);

export function WorktreeMark({ task }: { task: Task }) {
  return task.worktree && <GitBranch className="worktree-mark" role="img" aria-label="in a worktree" />;
}

/** How far a checkout is from the default branch. A merged one is ahead only in name. */
export function Distance({ checkout: { ahead, behind, merged, default_branch } }: { checkout: Checkout }) {
  return (
    <span className="distance hint">
      {ahead > 0 && !merged && <span title={`Commits ahead of ${default_branch}`}>↑{ahead}</span>}
      {behind > 0 && <span title={`Commits behind ${default_branch}`}>↓{behind}</span>}
    </span>
  );
}

const origins = { foredeck: "", agent: "by an agent", hand: "by hand" };

/** Who made a worktree, unless Foredeck did. */
export const originOf = ({ origin }: Checkout) => origin && origins[origin];

/** Paths, of which the first few show and the rest unfold. */
export function Paths({ paths }: { paths: string[] }) {
  const list = (some: string[]) => (
    <ul className="paths mono selectable">
      {some.map((path) => (
        <li key={path}>{path}</li>
      ))}
    </ul>
  );
  const shown = 5;
  return (
    <div>
      {list(paths.slice(0, shown))}
      {paths.length > shown && (
        <details>
          <summary className="hint">{paths.length - shown} more</summary>
          {list(paths.slice(shown))}
        </details>
      )}
    </div>
  );
}
