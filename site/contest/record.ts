import type { Offence } from "./seat.ts";

export type Pair<Item> = [Item, Item];
export type Player = 0 | 1;
export type Place = { x: number; y: number };
export type Pace = "race" | "alternate";

export const PLAYERS: Pair<Player> = [0, 1];

/** A game, which may still be growing. `Record` in `games/contest` is the other end of this type. */
export interface Recording {
  seed: number;
  starts: Pair<Place>;
  fields: Pair<number>;
  fault: (Offence & { player: Player }) | null;
  /** One digit for each move: 4 times the player, plus the direction: up, down, left or right, from 0. */
  moves: string;
}

export function both<Item>(make: (player: Player) => Item): Pair<Item> {
  return [make(0), make(1)];
}

/** The player that was not disqualified, else the one with more fields, if one has. */
export function winner({ fault, fields: [a, b] }: Recording): Player | undefined {
  if (fault) return fault.player === 0 ? 1 : 0;
  return a === b ? undefined : a > b ? 0 : 1;
}

export function average(games: Pick<Recording, "fields">[]): Pair<number> {
  return both((player) =>
    Math.round(games.reduce((sum, game) => sum + game.fields[player], 0) / games.length),
  );
}

/** Reads the games that tickbook wrote to a file, and throws if that is not what the text holds. */
export function readRecordings(text: string): Recording[] {
  const games: Recording[] = JSON.parse(text);
  const isGame = (game: Recording) =>
    /^[0-7]{0,10000}$/.test(game.moves) && game.starts.length === 2 && game.fields.length === 2;
  if (!Array.isArray(games) || games.length === 0 || !games.every(isGame))
    throw new Error("It holds no games.");
  return games;
}
