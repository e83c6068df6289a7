// What draws in a page: the tools that widgets get, which `play` and `replay` blocks use too.

import type { Options } from "../../contest/arena.ts";
import type { Game } from "../../runtime/game.ts";
import { find, remark } from "../dom.ts";
import { load } from "../lazy.ts";
import type { Shape } from "./display.ts";

/** The second argument of a widget's `mount`. `src/render/blocks/widget.rs` knows which part each one loads. */
export const tools = {
  /** Puts a game in an element, as a `play` block does. */
  play: async (element: HTMLElement, game: Game) => new (await load("player")).Player(element, game),
  /** The player's keys and touch pads, for a game that keeps its own clock. */
  controls: async (players: number, options?: Pick<Game, "diagonals">) =>
    new (await load("player")).Controls(players, options),
  /** The player's canvas, keys, pads and full screen, for such a game. */
  display: async (shape: Shape) => new (await load("player")).Display(shape),
  /** Joins this browser to others through a relay, or to its own tabs. */
  room: async (name: string) => (await load("room")).room(name),
  /** Puts a player of frames in an element, as a `replay` block does. */
  replay: async (element: HTMLElement, frames: unknown[]) => (await load("replay")).replay(element, frames),
  /** Puts the Game page of the Web Worker Contest in an element. */
  arena: async (element: HTMLElement, options?: Options) =>
    new (await load("contest")).Arena(element, options),
};

/** Fills a card's stage, and shows there whatever goes wrong. */
export function fillStage(card: HTMLElement, fill: (stage: HTMLElement) => Promise<unknown>): void {
  const stage = find(".stage", card);
  fill(stage).catch((error) => stage.append(remark("bad", `${error}`)));
}
