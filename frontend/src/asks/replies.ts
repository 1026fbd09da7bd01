import type { Question } from "../api/types";

/** What the person has chosen and written for one question. */
export interface Reply {
  chosen: string[];
  text: string;
}

export const noReply: Reply = { chosen: [], text: "" };

export function choose({ multi, options }: Question, reply: Reply, option: string): Reply {
  if (!multi) return { ...reply, chosen: [option] };
  return { ...reply, chosen: options.filter((each) => reply.chosen.includes(each) !== (each === option)) };
}

/** Where one answer is wanted, writing replaces the choice. */
export function write({ multi }: Question, reply: Reply, text: string): Reply {
  return { chosen: multi ? reply.chosen : [], text };
}

export function answerOf({ multi }: Question, { chosen, text }: Reply): string[] {
  const all = [...chosen, text.trim()].filter(Boolean);
  return multi ? all : all.slice(0, 1);
}
