import { Check, CircleDashed, GitPullRequest, Minus, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Checkout } from "../api/types";
import { openLink } from "../platform/links";

const marks = { failed: X, pending: CircleDashed, passed: Check, skipped: Minus };

/** A checkout's pull request, whose checks unfold. */
export function PullRequest({ pull }: { pull: Checkout["pull_request"] }) {
  if (!pull) return null;
  const tally = Object.keys(marks).flatMap((kind) => {
    const { length } = pull.checks.filter(({ result }) => result === kind);
    return length > 0 ? `${length} ${kind}` : [];
  });
  return (
    <div className="pull-request">
      <p className="row">
        <GitPullRequest />
        <Link url={pull.url}>Pull request #{pull.number}</Link>
        <span className="hint">{pull.state}</span>
      </p>
      {tally.length > 0 && (
        <details>
          <summary data-state={pull.checks.some(({ result }) => result === "failed") ? "error" : undefined}>
            {tally.join(", ")}
          </summary>
          {pull.checks.map(({ name, result, url }) => {
            const Mark = marks[result];
            return (
              <p key={name + url} className="row verdict" data-result={result}>
                <Mark role="img" aria-label={result} /> <Link url={url}>{name}</Link>
              </p>
            );
          })}
        </details>
      )}
    </div>
  );
}

function Link({ url, children }: { url: string | undefined; children: ReactNode }) {
  if (!url) return <span className="cut">{children}</span>;
  return (
    <button type="button" className="link cut" title={url} onClick={() => openLink(url)}>
      {children}
    </button>
  );
}
