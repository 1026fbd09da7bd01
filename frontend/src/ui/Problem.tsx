import { CircleAlert } from "lucide-react";
import { messageOf } from "../api/client";

/** Shows an error inline, or nothing when there is none. */
export function Problem({ error }: { error: unknown }) {
  if (!error) return null;
  return (
    <p role="alert" className="problem selectable">
      <CircleAlert /> {messageOf(error)}
    </p>
  );
}
