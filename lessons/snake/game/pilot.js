// A simple player, for when the lessons need a game and nobody is at the keys.

import { crash } from "./crash.js";
import { DIRS, distance, moved } from "./kit.js";
import { encode } from "./replay.js";
import { Snake } from "./snake.js";

/** The mask for the next tick: the safe way that ends nearest to the food. It looks one step ahead. */
export function pilot(game) {
  if ((game.tick + 1) % game.interval !== 0) return 0;
  const food = game.bonus ?? game.fruit;
  const costs = DIRS.map((dir) => {
    const head = moved(game.body[0], dir);
    return crash(game.arena, game.body, head) ? Infinity : distance(head, food);
  });
  return 1 << costs.indexOf(Math.min(...costs));
}

/** The replay of the pilot's game, cut off after that many ticks. */
export function record(setup, ticks) {
  const game = new Snake(setup), masks = [];
  while (!game.over && game.tick < ticks) {
    masks.push(pilot(game));
    game.update(masks.at(-1));
  }
  return encode(masks);
}
