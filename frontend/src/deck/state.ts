import { create } from "zustand";
import { persist } from "zustand/middleware";

/** Where the deck floats: each way, the share of the free room that lies before it. */
export interface Place {
  x: number;
  y: number;
}

interface VirtualDeckState {
  open: boolean;
  model: string;
  place: Place;
}

// It starts in the corner furthest from an ask's card.
export const useVirtualDeck = create<VirtualDeckState>()(
  persist((): VirtualDeckState => ({ open: false, model: "original-mk2", place: { x: 1, y: 0 } }), {
    name: "foredeck.deck",
  }),
);

export const toggleVirtualDeck = () => useVirtualDeck.setState(({ open }) => ({ open: !open }));
