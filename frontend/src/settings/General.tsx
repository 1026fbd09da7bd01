import { useMutation } from "@tanstack/react-query";
import { Minus, Plus } from "lucide-react";
import { IconButton } from "../ui/Button";
import { Problem } from "../ui/Problem";
import { DesktopOnly, Switch, useControl } from "./controls";
import { saveFontSize, useFontSize } from "./settings";
import { themeKey } from "./theme";

const themes = { system: "System", light: "Light", dark: "Dark" };

export function General() {
  const theme = useControl(themeKey);
  const size = useFontSize();
  const resize = useMutation({ mutationFn: saveFontSize });
  return (
    <>
      <div className="row">
        <span className="grow">Theme</span>
        <div role="radiogroup" aria-label="Theme" className="segments">
          {Object.entries(themes).map(([value, label]) => (
            <label key={value}>
              <input type="radio" name="theme" checked={theme.value === value} onChange={() => theme.save(value)} />
              {label}
            </label>
          ))}
        </div>
      </div>
      <div className="row">
        <span className="grow">Terminal text size</span>
        <div className="segments">
          <IconButton label="Smaller text" icon={Minus} onClick={() => resize.mutate(size - 1)} />
          <output>{size}</output>
          <IconButton label="Bigger text" icon={Plus} onClick={() => resize.mutate(size + 1)} />
        </div>
      </div>
      <Problem error={theme.error ?? resize.error} />
      <h3 className="caption">Desktop app</h3>
      <DesktopOnly>These take effect while the desktop app runs.</DesktopOnly>
      <Switch setting="desktop.start_at_login" label="Start at login" />
      <Switch
        setting="desktop.stay_awake"
        label="Stay awake while agents work"
        hint="Keeps an idle machine from sleeping."
      />
    </>
  );
}
