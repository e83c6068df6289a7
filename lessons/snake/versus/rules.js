// Snake VS as lockstep sees it. `Rules` in ../net/session.js explains each part.

import { hashText } from "../game/kit.js";
import { RATE, STARTS, TIME_LIMIT, Versus } from "./versus.js";

export const snakeVs = {
  rate: RATE,
  minPlayers: 2,
  maxPlayers: STARTS.length,
  heroes: ["snake"],
  content: hashText(JSON.stringify([RATE, TIME_LIMIT, STARTS])),
  neutral: 0,
  isInput: (mask) => Number.isInteger(mask) && mask >= 0 && mask < 32,
  start: (heroIds, seed) => new Versus({ players: heroIds.length, seed }),
  step: (game, { players, leaving }) => game.update(players, leaving),
  hash: (game) => game.hash(),
  isOver: (game) => game.over,
  corrupt: (game) => game.rng.draw(),
};
