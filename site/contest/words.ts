// How the arena words a game.

import { say } from "../page/dom.ts";
import { type Pair, type Recording, winner } from "./record.ts";

/** A game, with the names of its players. */
export interface Match {
  recording: Recording;
  names: Pair<string>;
  /** Whether the players sit the other way round than in the first game of their series. */
  isSwapped?: boolean;
  /** In a ranked game, the bot that a draw goes to. */
  earlier?: string | undefined;
}

export function number(value = 0): string {
  return value.toLocaleString(say("arena_locale"));
}

/** Faults are stored in English, with any detail after a colon. `src/contest/words.rs` does the same. */
export function faultInWords(stored: string): string {
  const [reason = ""] = stored.split(": ");
  const key = `fault_${reason.toLowerCase().replaceAll(" ", "_")}`;
  return (say(key) === key ? reason : say(key)) + (stored.slice(reason.length) || ".");
}

/** How a game ended, in a sentence. */
export function verdict({ recording, names, earlier }: Match): string {
  const { fault, fields } = recording;
  const won = winner(recording);
  if (won === undefined) return earlier ? say("arena_ranked_draw", { name: earlier }) : say("arena_draw");
  if (!fault) return say("arena_won", { name: names[won], lead: number(Math.abs(fields[0] - fields[1])) });
  const reason = faultInWords(fault.detail ? `${fault.reason}: ${fault.detail}` : fault.reason);
  return say("arena_disqualified", { name: names[won], loser: names[fault.player], reason });
}
