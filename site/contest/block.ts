// Runs a `js bot` block: plays its games in turns, shows them in its card, and prints what the checker printed.

import type { Rival } from "../generated.ts";
import { find, make } from "../page/dom.ts";
import type { Runner } from "../page/sandbox/protocol.ts";
import { Duel } from "./duel.ts";
import { Field } from "./field.ts";
import { average, type Pair } from "./record.ts";
import { listOfGames } from "./tally.ts";
import type { Match } from "./words.ts";

/** What each card shows its games in. */
const views = new WeakMap<HTMLElement, { field: Field; list: HTMLElement }>();

/** What runs the bot in `card`. `report` in `src/verify/blocks/bot.rs` prints the same lines. */
export function runner(card: HTMLElement, rival: Rival): Runner {
  const names: Pair<string> = ["you", rival.name];
  const pair = ([a, b]: Pair<number>) => `${names[0]} ${a}, ${names[1]} ${b}`;

  return async ({ artifact, version }, print, signal) => {
    const bots: Pair<string> = [artifact.entry.code, rival.code];
    const { field, list } = viewOf(card);
    const games: Match[] = [];
    list.replaceChildren();
    try {
      while (games.length < rival.games) {
        const seed = (rival.seed + games.length) >>> 0;
        const { recording, finished, errorLines } = new Duel(bots, seed, "alternate", signal);
        field.show({ recording, names });
        const { fault, fields } = await finished;
        print(
          `seed ${seed}: ${pair(fields)}${fault ? ` (disqualified: ${names[fault.player]} ${fault.reason})` : ""}\n`,
        );
        games.push({ recording, names });
        if (rival.games > 1) list.replaceChildren(listOfGames(games, field));
        const line = errorLines[0];
        if (fault?.player === 0 && line && !version.throws) {
          const text = `Uncaught ${fault.detail}`;
          return { failure: { kind: "uncaught", text, detail: text, frames: [{ path: "main", line }] } };
        }
      }
    } catch {
      field.skip();
      return { halt: signal.aborted ? "stopped" : "no_runner" };
    }
    if (games.length > 1) print(`average: ${pair(average(games.map(({ recording }) => recording)))}\n`);
    return {};
  };
}

function viewOf(card: HTMLElement) {
  const view = views.get(card) ?? { field: new Field(), list: make("div", { className: "tally" }) };
  views.set(card, view);
  find(".terminal", card).before(view.field.element, view.list);
  return view;
}
