// The entry point for a bot in an embedded engine: see `src/run/duel/`.

import type { Module } from "../generated.ts";
import { BRIDGE, link } from "../runtime/link.ts";
import { consult, takeSeat } from "./seat.ts";

export { takeSeat };

/**
 * Tells a bot again what it was told in a game, with `1` for each move that was possible, and prints its
 * directions, then its offence if it commits one. It runs as an ordinary program, so any engine can confirm a game.
 */
export async function rehearse(bot: Module, seed: number, told: string): Promise<void> {
  const { console, setTimeout } = globalThis;
  // The bot's code is evaluated from text, so the changes of a watched run are made here.
  const { power, caught } = Reflect.get(globalThis, BRIDGE);
  const { operators = [], catches = [] } = bot.features?.rewrites ?? {};
  const source = link(bot, String, [...(power ? operators : []), ...(caught ? catches : [])]);
  const pause = () => new Promise((resolve) => setTimeout(resolve));
  Reflect.deleteProperty(globalThis, "console");
  const seat = takeSeat(globalThis, source, seed);
  const answers = [];
  for (let turn = 0; turn < told.length; turn++) {
    const given = consult(seat, turn === 0 ? undefined : told[turn] === "1", pause);
    // In boa an `await` costs as much as a simple bot's move.
    const answer = "then" in given ? await given : given;
    answers.push("reason" in answer ? answer.reason : answer.direction);
    if ("reason" in answer) break;
  }
  console.log(answers.join(""));
}
