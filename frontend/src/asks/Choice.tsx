import { type ComponentProps, createContext, use } from "react";
import { Button } from "../ui/Button";

/** Whether the choices inside take a press now. */
export const Actions = createContext(false);

interface Props extends ComponentProps<typeof Button> {
  onPress?: () => void;
  incomplete?: boolean;
}

/** A button of an ask. It keeps its focus while it ignores presses, and a held Enter presses it once. */
export function Choice({ onPress, incomplete, ...props }: Props) {
  const ready = use(Actions) && !incomplete;
  return (
    <Button
      aria-disabled={!ready}
      onClick={(event) => (ready ? onPress?.() : event.preventDefault())}
      onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
      {...props}
    />
  );
}
