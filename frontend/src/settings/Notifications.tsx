import { DesktopOnly, Reported, Switch } from "./controls";

export function Notifications() {
  return (
    <>
      <DesktopOnly>Only the desktop app sends notifications.</DesktopOnly>
      <p className="hint">They come while the window is not active, and go once the matter is settled.</p>
      <Reported setting="notify" />
      <Switch setting="notify.permission" label="Permissions" hint="An agent wants a permission, or has a plan." />
      <Switch setting="notify.question" label="Questions" hint="An agent has a question, or shows a dialog." />
      <Switch setting="notify.error" label="Failures" hint="A task fails." />
      <Switch setting="notify.finished" label="Finished turns" hint="An agent has finished its turn." />
    </>
  );
}
