import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

interface ButtonProps extends ComponentProps<"button"> {
  /** Amber is only for answering an ask. */
  tone?: "primary" | "danger" | "amber" | "quiet";
}

export function Button({ tone, ...props }: ButtonProps) {
  return <button type="button" className={`button ${tone ?? ""}`} {...props} />;
}

interface IconButtonProps extends ComponentProps<"button"> {
  label: string;
  icon: LucideIcon;
}

export function IconButton({ label, icon: Icon, ...props }: IconButtonProps) {
  return (
    <button type="button" className="icon-button" aria-label={label} title={label} {...props}>
      <Icon />
    </button>
  );
}
