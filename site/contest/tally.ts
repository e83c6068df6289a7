// The finished games of two bots.

import { button, make, say } from "../page/dom.ts";
import type { Field } from "./field.ts";
import { average, both, type Pair, PLAYERS, type Player, winner } from "./record.ts";
import { type Match, number, verdict } from "./words.ts";

export function tableOfWins(games: Match[], names: Pair<string>): HTMLElement {
  const seatOf = (bot: Player, { isSwapped }: Match) => (isSwapped ? 1 - bot : bot) as Player;
  const hasWon = (bot: Player, game: Match) =>
    (winner(game.recording) ?? (game.earlier ? seatOf(0, game) : undefined)) === seatOf(bot, game);
  const fields = average(
    games.map((game) => ({ fields: both((bot) => game.recording.fields[seatOf(bot, game)]) })),
  );
  const row = (tag: "th" | "td", ...cells: string[]) =>
    make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
  const line = (bot: Player) =>
    row("td", names[bot], `${games.filter((game) => hasWon(bot, game)).length}`, number(fields[bot]));
  return make(
    "table",
    {},
    row("th", say("arena_tally"), say("arena_wins"), say("arena_fields")),
    ...PLAYERS.map(line),
  );
}

/** The latest first, each with a button that shows it on the field. */
export function listOfGames(games: Match[], field: Field): HTMLElement {
  const item = (game: Match) => {
    const watch = button(`${say("arena_seed")} ${game.recording.seed}`, () => field.show(game), "link");
    return make("li", {}, watch, ` ${verdict(game)}`);
  };
  return make("ol", { reversed: true }, ...games.map(item).reverse());
}
