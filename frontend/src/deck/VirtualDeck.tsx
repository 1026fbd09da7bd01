import { useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { flushSync } from "react-dom";
import { api, body } from "../api/client";
import { useCommand } from "../commands/registry";
import { terminal } from "../terminal/terminal";
import { IconButton } from "../ui/Button";
import { Face } from "./Face";
import { Grip } from "./Grip";
import { useVirtualDeck } from "./state";
import "./deck.css";

const holdsFocus = () => document.activeElement?.closest(".deck");

function close(): void {
  if (holdsFocus()) terminal.focus();
  useVirtualDeck.setState({ open: false });
}

function enter(): void {
  flushSync(() => useVirtualDeck.setState({ open: true }));
  document.querySelector<HTMLElement>(".deck-key")?.focus();
}

/** A Stream Deck for people who have none. The backend draws its keys and judges its presses. */
export function VirtualDeck() {
  const { open, model: chosen, place } = useVirtualDeck();
  const models = useQuery({ queryKey: ["deck models"], queryFn: () => body(api.GET("/api/deck/models")) }).data ?? [];
  const model = models.find(({ id }) => id === chosen) ?? models[0];
  useCommand("virtual-deck", () => (holdsFocus() ? close() : enter()));
  if (!open || !model) return null;
  const around = (share: number) => `${share}fr max-content ${1 - share}fr`;
  return (
    <div className="deck-room" style={{ gridTemplate: `${around(place.y)} / ${around(place.x)}` }}>
      <section
        className="deck always-dark"
        aria-label="Virtual deck"
        onKeyDown={(event) => event.key === "Escape" && terminal.focus()}
      >
        <div className="row deck-head">
          <Grip />
          <select
            className="input"
            aria-label="Model"
            value={model.id}
            onChange={(event) => useVirtualDeck.setState({ model: event.target.value })}
          >
            {models.map(({ id, name }) => (
              <option key={id} value={id}>
                {name.replace("Stream Deck ", "").replace("+", "Plus")}
              </option>
            ))}
          </select>
          <IconButton label="Close the virtual deck" icon={X} onClick={close} />
        </div>
        <Face key={model.id} model={model} />
      </section>
    </div>
  );
}
