// Runs a `js bot` block: plays its games in turns, shows them in its card, and prints what the checker printed.

import type { Rival } from "../generated.ts";
import { find } from "../page/dom.ts";
import type { Runner } from "../page/sandbox/protocol.ts";
import { Duel } from "./duel.ts";
import { Field } from "./field.ts";
import { average, type Pair, type Recording } from "./record.ts";

const fields = new WeakMap<HTMLElement, Field>();

/** What runs the bot in `card`. `report` in `src/verify/blocks/bot.rs` prints the same lines. */
export function runner(card: HTMLElement, rival: Rival): Runner {
  const names: Pair<string> = ["you", rival.name];
  const pair = ([a, b]: Pair<number>) => `${names[0]} ${a}, ${names[1]} ${b}`;

  return async ({ artifact }, print, signal) => {
    const bots: Pair<string> = [artifact.entry.code, rival.code];
    const field = fieldOf(card);
    const games: Recording[] = [];
    try {
      while (games.length < rival.games) {
        const seed = (rival.seed + games.length) >>> 0;
        const { recording, finished } = new Duel(bots, seed, "alternate", signal);
        field.show(recording, names);
        const { fault, fields } = await finished;
        print(
          `seed ${seed}: ${pair(fields)}${fault ? ` (disqualified: ${names[fault.player]} ${fault.reason})` : ""}\n`,
        );
        games.push(recording);
      }
    } catch {
      field.skip();
      return { halt: signal.aborted ? "stopped" : "no_runner" };
    }
    if (games.length > 1) print(`average: ${pair(average(games))}\n`);
    return {};
  };
}

function fieldOf(card: HTMLElement): Field {
  const field = fields.get(card) ?? new Field();
  fields.set(card, field);
  find(".terminal", card).before(field.element);
  return field;
}
