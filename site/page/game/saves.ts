// The saved data of sandboxed games. The learner's code writes to a copy, and never to what the lesson's game keeps.

import { deviceMemory } from "../../runtime/game.ts";
import { NAME_KEY, store } from "../stage/device.ts";

type Entry = [key: string, text: string];

const isGames = ([key]: Entry) => key !== NAME_KEY;

export function savedFor(isLearners: boolean): Entry[] {
  return [...new Map([...store.list("game").filter(isGames), ...(isLearners ? store.list("remix") : [])])];
}

/** The limit is held here too, since a worker's word cannot be trusted. */
export function keep(entries: Entry[], isLearners: boolean): void {
  if (entries.length === 0) return;
  const kind = isLearners ? "remix" : "game";
  const memory = deviceMemory(store.list(kind), (entry) => store.set(kind, ...entry));
  try {
    for (const entry of new Map(entries.filter(isGames))) memory.remember(...entry);
  } catch {
    // It is full.
  }
}
