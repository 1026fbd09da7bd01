import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import "./shelf.css";

/** A list under a caption that folds it. An empty one takes no room. */
export function Shelf({
  title,
  size,
  open,
  children,
}: {
  title: string;
  size: number;
  open?: boolean;
  children: ReactNode;
}) {
  return (
    size > 0 && (
      <details className="shelf" aria-label={title} open={open}>
        <summary className="caption">
          {title} · {size} <ChevronRight />
        </summary>
        {children}
      </details>
    )
  );
}

/** A line of such a list: a name over a hint, with a button beside them. */
export function Entry({ name, hint, children }: { name: string; hint: ReactNode; children: ReactNode }) {
  return (
    <div className="row entry">
      <div className="grow">
        <p className="cut" title={name}>
          {name}
        </p>
        <p className="hint">{hint}</p>
      </div>
      {children}
    </div>
  );
}
