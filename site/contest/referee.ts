// The rules of a game, as far as the arena needs them. The browser tests hold them to those of `games/contest`.

import { seededRandom } from "../runtime/random.ts";
import { both, type Pair, PLAYERS, type Place, type Player } from "./record.ts";

export const SIZE = 100;
export const MOVES = 10_000;

/** What a seed decides: two different starts, and the seed of each bot's `Math.random`. */
export function setup(seed: number): { starts: Pair<Place>; seeds: Pair<number> } {
  const random = seededRandom(seed);
  const below = (limit: number) => Math.floor(random() * limit);
  const first = below(SIZE * SIZE);
  const other = below(SIZE * SIZE - 1);
  const second = other >= first ? other + 1 : other;
  return { starts: [placeOf(first), placeOf(second)], seeds: both(() => below(2 ** 32)) };
}

/** Cells are numbered row by row, from the top left. */
export function placeOf(cell: number): Place {
  return { x: cell % SIZE, y: Math.floor(cell / SIZE) };
}

/** The cell one step up (0), down (1), left (2) or right (3). Beyond the edge it is -1. */
export function neighbour(cell: number, direction: number): number {
  if (direction > 1 && cell % SIZE === (direction === 2 ? 0 : SIZE - 1)) return -1;
  const next = cell + (direction > 1 ? 1 : SIZE) * (direction % 2 ? 1 : -1);
  return next >= 0 && next < SIZE * SIZE ? next : -1;
}

export class Game {
  /** How many moves have been made, by both players together. */
  tick = 0;
  /** How many cells each player owns. */
  readonly fields: Pair<number> = [0, 0];
  /** For each player, a 1 for each cell that it owns. */
  readonly owned = both(() => new Uint8Array(SIZE * SIZE));
  /** The cell that each player stands on. */
  readonly cells: Pair<number> = [0, 0];

  constructor(starts: Pair<Place>) {
    for (const player of PLAYERS) this.#enter(player, starts[player].y * SIZE + starts[player].x);
  }

  get over(): boolean {
    return this.tick === MOVES;
  }

  /** Says whether the move was possible. A blocked one changes nothing on the field, but it counts. */
  move(player: Player, direction: number): boolean {
    this.tick++;
    return this.#enter(player, neighbour(this.cells[player], direction));
  }

  #enter(player: Player, cell: number): boolean {
    if (cell < 0 || this.owned[player ? 0 : 1][cell]) return false;
    if (!this.owned[player][cell]) this.fields[player]++;
    this.owned[player][cell] = 1;
    this.cells[player] = cell;
    return true;
  }
}
