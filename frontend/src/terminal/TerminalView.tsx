import "@xterm/xterm/css/xterm.css";
import { useEffect, useLayoutEffect, useRef } from "react";
import { useLive } from "../api/live";
import { runCommand, useCommand } from "../commands/registry";
import { platform } from "../platform/platform";
import { fontSizes, saveFontSize, useFontSize } from "../settings/settings";
import { useTheme } from "../settings/theme";
import { Menu, MenuItem } from "../ui/Menu";
import { useDialog } from "../workspace/dialogs";
import { useActive, useWorkspace } from "../workspace/workspace";
import { copy, insert, paste } from "./clipboard";
import { Find } from "./Find";
import { terminal } from "./terminal";
import { shellQuote } from "./text";
import "./terminal.css";

export function TerminalView() {
  const host = useRef<HTMLDivElement>(null);
  const theme = useTheme();
  const fontSize = useFontSize();
  const covered = useDialog(({ dialog }) => dialog !== undefined);
  const id = useActive();

  useLayoutEffect(() => terminal.mount(host.current as HTMLElement), []);
  useLayoutEffect(() => terminal.setTheme(theme), [theme]);
  useLayoutEffect(() => terminal.setFontSize(fontSize), [fontSize]);
  useLayoutEffect(showActivePane, []);
  useEffect(() => {
    if (id && !covered) terminal.focus();
  }, [id, covered]);
  useEffect(() => platform.desktop?.onFileDrop((paths) => insert(`${paths.map(shellQuote).join(" ")} `)), []);

  useCommand("copy", copy);
  useCommand("paste", paste);
  useCommand("font-bigger", () => saveFontSize(fontSize + 1));
  useCommand("font-smaller", () => saveFontSize(fontSize - 1));
  useCommand("font-reset", () => saveFontSize(fontSizes.usual));

  return (
    <section className="terminal-view" aria-label="Terminal">
      <Menu items={<TerminalMenu />}>
        <div ref={host} className="terminal-host" />
      </Menu>
      {id && <Find key={id} />}
    </section>
  );
}

/** Listens to the stores directly, so that the next screen is on its way while React renders. */
function showActivePane(): () => void {
  let shown: string | undefined;
  const follow = () => {
    const task = useLive.getState().tasks.get(useWorkspace.getState().active ?? "");
    const pane = task?.conversations.find(({ current }) => current)?.pane;
    if (pane !== shown) terminal.show(pane && task?.id);
    shown = pane;
  };
  const stops = [useWorkspace.subscribe(follow), useLive.subscribe(follow), () => terminal.show(undefined)];
  follow();
  return () => {
    for (const stop of stops) stop();
  };
}

function TerminalMenu() {
  return (
    <>
      <MenuItem run={terminal.selection !== "" && copy}>Copy</MenuItem>
      <MenuItem run={paste}>Paste</MenuItem>
      <MenuItem run={() => runCommand("find")}>Find…</MenuItem>
    </>
  );
}
