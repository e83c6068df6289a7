// Puts together work that was kept apart: in two browsers, or under two addresses of a lesson.

import type { Draft, Progress } from "./store.ts";

/** The same for two copies of a draft, even if one has since been put aside. */
export const identity = ({ lesson, place, files }: Draft) => JSON.stringify([lesson, place, files]);

export function join(ours: Progress, theirs: Progress): Progress {
  const [older, newer] = ours.at > theirs.at ? [theirs, ours] : [ours, theirs];
  const reached = [...new Set([...ours.reached, ...theirs.reached])];
  const both = { ...older, ...newer, reached, answers: { ...older.answers, ...newer.answers } };
  const done = both.needs?.filter((marks) => marks.every((mark) => reached.includes(mark))).length;
  return { ...both, done: done ?? Math.max(ours.done, theirs.done) };
}
