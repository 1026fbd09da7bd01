import type { ComponentProps, ReactNode } from "react";

interface Props extends Omit<ComponentProps<"input">, "onChange"> {
  /** What it does or, when it is disabled, why. */
  hint?: ReactNode;
  danger?: boolean;
  onChange(checked: boolean): void;
}

/** A checkbox or radio button, with its label and a line under that. */
export function Tick({ hint, danger, onChange, children, ...input }: Props) {
  return (
    <label className="tick" data-state={danger ? "error" : undefined}>
      <input type="checkbox" {...input} onChange={(event) => onChange(event.target.checked)} />
      <span>{children}</span>
      {hint && <span className="hint">{hint}</span>}
    </label>
  );
}
