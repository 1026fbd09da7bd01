import { useMutation } from "@tanstack/react-query";
import { Info } from "lucide-react";
import type { ReactNode } from "react";
import { useLive } from "../api/live";
import { platform } from "../platform/platform";
import { Problem } from "../ui/Problem";
import { saveSetting, shortcutLabels, useSetting } from "./settings";

/** A setting that a control changes. Changes are saved in order, and the last one shows meanwhile. */
export function useControl(key: string) {
  const saved = useSetting(key);
  const { mutate, isPending, variables, error } = useMutation({
    mutationFn: (value: string) => saveSetting(key, value),
    scope: { id: key },
  });
  return { value: (isPending && variables) || saved, save: mutate, error };
}

interface RowProps {
  setting: string;
  label: string;
  hint?: string;
  error: unknown;
  /** The control, whose id is the setting's key. */
  children: ReactNode;
}

export function SettingRow({ setting, label, hint, error, children }: RowProps) {
  return (
    <div className="setting">
      <div className="row">
        <div className="grow">
          <label htmlFor={setting}>{label}</label>
          {hint && <p className="hint">{hint}</p>}
        </div>
        {children}
      </div>
      <Problem error={error} />
      <Reported setting={setting} />
    </div>
  );
}

export function Switch(props: Pick<RowProps, "setting" | "label" | "hint">) {
  const { value, save, error } = useControl(props.setting);
  const on = value === "true";
  return (
    <SettingRow {...props} error={error}>
      <button
        id={props.setting}
        type="button"
        role="switch"
        className="switch"
        aria-checked={on}
        onClick={() => save(String(!on))}
      />
    </SettingRow>
  );
}

/** Why the desktop app cannot do what a setting asks. */
export function Reported({ setting }: { setting: string }) {
  const problem = useLive((live) => live.problems.find((each) => each.setting === setting));
  return <Problem error={problem && `${sentence(problem.detail)} ${problem.fix}`} />;
}

/** A problem is worded for the CLI too, which knows a shortcut by its key. */
function sentence(detail: string): string {
  return detail
    .replace(/shortcut\.\w+/, (key) => `“${shortcutLabels[key] ?? key}”`)
    .replace(/^./, (first) => first.toUpperCase())
    .replace(/\.?$/, ".");
}

/** Says, in a browser, that what follows is the desktop app's work. */
export function DesktopOnly({ children }: { children: ReactNode }) {
  return (
    !platform.desktop && (
      <p className="row hint desktop-only">
        <Info /> {children}
      </p>
    )
  );
}
