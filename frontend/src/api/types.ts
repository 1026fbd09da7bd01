import type { components } from "./schema.gen";

type Schemas = components["schemas"];

export type Access = Schemas["Access"];
export type Agent = Schemas["Agent"];
export type Answer = Schemas["Answer"];
export type Ask = Schemas["Ask"];
export type Checkout = Schemas["Checkout"];
export type Deck = Schemas["Deck"];
export type DeckFrame = Schemas["DeckFrame"];
export type DeckInput = Schemas["DeckInput"];
export type DeckModel = Schemas["DeckModel"];
export type DeckPicture = Schemas["DeckPicture"];
export type Merge = Schemas["Merge"];
export type NewTask = Schemas["NewTask"];
export type Outcome = Schemas["Outcome"];
export type Presence = Schemas["Presence"];
export type Project = Schemas["Project"];
export type Question = Schemas["Question"];
export type Repository = Schemas["Repository"];
export type Setting = Schemas["Setting"];
export type Show = Schemas["Show"];
export type State = Task["state"];
export type Task = Schemas["Task"];
export type TerminalChoice = Schemas["TerminalChoice"];
export type TerminalControl = Schemas["TerminalControl"];
export type Update = Schemas["Update"];
