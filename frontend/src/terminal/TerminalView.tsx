import "@xterm/xterm/css/xterm.css";
import { useEffect, useLayoutEffect, useRef } from "react";
import type { Task } from "../api/types";
import { runCommand, useCommand } from "../commands/registry";
import { platform } from "../platform/platform";
import { fontSizes, saveFontSize, useFontSize } from "../settings/settings";
import { useTheme } from "../settings/theme";
import { Menu, MenuItem } from "../ui/Menu";
import { useDialog } from "../workspace/dialogs";
import { copy, paste } from "./clipboard";
import { Find } from "./Find";
import { terminal } from "./terminal";
import { shellQuote } from "./text";
import "./terminal.css";

export function TerminalView({ task }: { task: Task | undefined }) {
  const host = useRef<HTMLDivElement>(null);
  const theme = useTheme();
  const fontSize = useFontSize();
  const covered = useDialog(({ dialog }) => dialog !== undefined);
  const id = task?.id;
  const pane = task?.conversations.find(({ current }) => current)?.pane;

  useLayoutEffect(() => terminal.mount(host.current as HTMLElement), []);
  useLayoutEffect(() => terminal.setTheme(theme), [theme]);
  useLayoutEffect(() => terminal.setFontSize(fontSize), [fontSize]);
  useLayoutEffect(() => (id && pane ? terminal.attach(id) : undefined), [id, pane]);
  useEffect(() => {
    if (id && !covered) terminal.focus();
  }, [id, covered]);
  useEffect(() => platform.desktop?.onFileDrop((paths) => terminal.paste(`${paths.map(shellQuote).join(" ")} `)), []);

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

function TerminalMenu() {
  return (
    <>
      <MenuItem run={terminal.selection !== "" && copy}>Copy</MenuItem>
      <MenuItem run={paste}>Paste</MenuItem>
      <MenuItem run={() => runCommand("find")}>Find…</MenuItem>
    </>
  );
}
