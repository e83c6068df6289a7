// Plays the example bots against each other in turns. A seed gives the same game as in
// `tickbook contest play --pace alternate`, but Node plays it much faster.

import { readFileSync } from "node:fs";
import { Game, setup } from "../../lessons/contest/game/referee.js";
import { Rng } from "../../lessons/snake/game/kit.js";

/** Starts a bot. The result is a function that tells it how its last move went, and gives its next direction. */
export function start(name, seed) {
  const code = readFileSync(new URL(`../../lessons/contest/bots/${name}.js`, import.meta.url), "utf8");
  const rng = new Rng(seed);
  const seededMath = { floor: Math.floor, sign: Math.sign, random: () => rng.draw() / 2 ** 32 };
  const self = {};
  let direction;
  const postMessage = (answer) => {
    direction = answer.direction;
  };
  new Function("self", "postMessage", "Math", code)(self, postMessage, seededMath);
  return (done) => {
    self.onmessage({ data: { done } });
    return direction;
  };
}

/** The game between two bots after `limit` moves, or at its end. */
export function play(names, seed, limit) {
  const { starts, seeds } = setup(seed);
  const game = new Game({ starts, limit });
  const bots = names.map((name, player) => start(name, seeds[player]));
  const done = [];
  while (!game.over) {
    const player = game.tick % 2;
    game.move({ player, direction: bots[player](done[player]) });
    done[player] = game.done;
  }
  return game;
}

/** The wins of each pair of bots over the seeds from 1 to `games`. A draw is a win for neither. */
export function roundRobin(names, games) {
  const pairs = names.flatMap((first, i) => names.slice(i + 1).map((second) => [first, second]));
  return pairs.map((bots) => {
    const wins = [0, 0];
    for (let seed = 1; seed <= games; seed++) {
      const [a, b] = play(bots, seed).fields;
      if (a !== b) wins[a > b ? 0 : 1]++;
    }
    return { bots, wins };
  });
}
