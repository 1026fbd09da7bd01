import { setPresence } from "../api/watch";
import { useWorkspace } from "./workspace";

/** A result counts as read only when its tab shows in a visible, focused window. */
export function reportPresence(): void {
  const report = () => {
    const seen = !document.hidden && document.hasFocus();
    setPresence({ task: (seen && useWorkspace.getState().active) || "" });
  };
  for (const type of ["focus", "blur", "visibilitychange"]) addEventListener(type, report);
  useWorkspace.subscribe(report);
  report();
}
