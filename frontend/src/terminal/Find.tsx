import { ChevronDown, ChevronUp, Search, X } from "lucide-react";
import { type KeyboardEvent, useEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { useCommand } from "../commands/registry";
import { useTheme } from "../settings/theme";
import { IconButton } from "../ui/Button";
import { matchColors } from "./look";
import { terminal } from "./terminal";

/** Searches the terminal and its history, from the newest line up. */
export function Find() {
  const [open, setOpen] = useState(false);
  const [text, setText] = useState("");
  const [{ resultIndex, resultCount }, setResults] = useState({ resultIndex: -1, resultCount: 0 });
  const field = useRef<HTMLInputElement>(null);
  const theme = useTheme();

  useCommand("find", () => {
    flushSync(() => setOpen(true));
    field.current?.focus();
    field.current?.select();
  });
  useEffect(() => {
    if (!open) return;
    const listener = terminal.search.onDidChangeResults(setResults);
    let wanted = true;
    const search = () => terminal.search.findPrevious(text, { decorations: matchColors(theme), incremental: true });
    terminal.loadHistory().then(() => wanted && search());
    return () => {
      wanted = false;
      listener.dispose();
      terminal.search.clearDecorations();
    };
  }, [open, text, theme]);
  if (!open) return null;

  const older = () => terminal.search.findPrevious(text, { decorations: matchColors(theme) });
  const newer = () => terminal.search.findNext(text, { decorations: matchColors(theme) });
  const close = () => {
    setOpen(false);
    terminal.focus();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Escape") close();
    if (event.key === "Enter" && event.target === field.current) (event.shiftKey ? newer : older)();
  };
  const tally = resultIndex < 0 ? `${resultCount} matches` : `${resultIndex + 1} of ${resultCount}`;
  return (
    <search className="popup row find" onKeyDown={onKeyDown}>
      <Search />
      <input
        ref={field}
        aria-label="Find in the terminal"
        placeholder="Find"
        spellCheck={false}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <output className="hint">{text && (resultCount ? tally : "No matches")}</output>
      <IconButton label="Older match" icon={ChevronUp} onClick={older} />
      <IconButton label="Newer match" icon={ChevronDown} onClick={newer} />
      <IconButton label="Close Find" icon={X} onClick={close} />
    </search>
  );
}
