import type { components } from "./schema.gen";

type Schemas = components["schemas"];

export type Access = Schemas["Access"];
export type Agent = Schemas["Agent"];
export type Answer = Schemas["Answer"];
export type Ask = Schemas["Ask"];
export type NewTask = Schemas["NewTask"];
export type Presence = Schemas["Presence"];
export type Project = Schemas["Project"];
export type Question = Schemas["Question"];
export type State = Task["state"];
export type Task = Schemas["Task"];
export type TerminalChoice = Schemas["TerminalChoice"];
export type TerminalControl = Schemas["TerminalControl"];
export type Update = Schemas["Update"];
