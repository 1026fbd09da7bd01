import { CircleAlert } from "lucide-react";
import { messageOf } from "../api/client";

/** Shows an error inline, or nothing when there is none. Lines after its first are what a program printed. */
export function Problem({ error }: { error: unknown }) {
  if (!error) return null;
  const [what, printed] = messageOf(error).split(/\n(.*)/s);
  return (
    <div role="alert" className="problem selectable">
      <CircleAlert />
      <div className="grow">
        {what} <Output text={printed} />
      </div>
    </div>
  );
}

export function Output({ text }: { text: string | undefined }) {
  return (
    text && (
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      <pre className="output selectable" tabIndex={0}>
        {text}
      </pre>
    )
  );
}
