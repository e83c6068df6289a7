// A player that reads the board and answers with a mask, as a keyboard would.

import { DIRS, distance, moved } from "../game/kit.js";

/** The buttons that a bot in that slot holds now. */
export function bot(game, slot) {
  const snake = game.players[slot];
  if (!snake.alive) return 0;
  const costs = DIRS.map((dir) => cost(game, snake, moved(snake.body[0], dir)));
  return 1 << costs.indexOf(Math.min(...costs));
}

/** A bot for lockstep. Its `pending` masks come first, so it guesses what the board will be after them. */
export function botAhead(game, slot, pending) {
  const future = game.copy();
  for (const own of pending) {
    const steps = future.stepsAt(future.tick + 1);
    const guess = (other) => (steps ? bot(future, other) : 0);
    future.update(future.players.map((_, i) => (i === slot ? own : guess(i))));
  }
  return bot(future, slot);
}

/** A crash is worst, then a dead end, then a cell that a rival may take too. */
function cost(game, snake, head) {
  if (game.blocked(head)) return 10000;
  const cramped = snake.body.length - room(game, head, snake.body.length);
  const contested = game.living().some(
    (rival) => rival !== snake && distance(rival.body[0], head) === 1,
  );
  const hunger = game.fruit ? distance(head, game.fruit) : 0;
  return (cramped ? 1000 + 50 * cramped : 0) + (contested ? 100 : 0) + hunger;
}

/** How many free cells can be reached from `start`, counting up to `enough`. */
function room(game, start, enough) {
  const key = ({ x, y }) => y * game.cols + x;
  const cells = [start];
  const seen = new Set([key(start)]);
  for (let i = 0; i < cells.length && cells.length < enough; i++) {
    for (const dir of DIRS) {
      const next = moved(cells[i], dir);
      if (game.blocked(next) || seen.has(key(next))) continue;
      seen.add(key(next));
      cells.push(next);
    }
  }
  return Math.min(cells.length, enough);
}
