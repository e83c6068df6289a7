// Snake VS as one of its networked players sees it. `Face` in ../net/together.js explains each part.

import { turn } from "../game/turn.js";
import { Turns } from "../game/turns.js";
import { botAhead } from "./bot.js";
import { points, RATE } from "./versus.js";
import { NAMES, VersusView } from "./view.js";

const view = new VersusView();

/** The way that a snake will last have stepped once its `pending` masks have applied. */
function dirAfter(game, slot, pending) {
  let { dir, nextDir } = game.players[slot];
  for (const [ahead, mask] of pending.entries()) {
    nextDir = turn(dir, nextDir, mask);
    if (game.stepsAt(game.tick + 1 + ahead)) dir = nextDir;
  }
  return dir;
}

function open({ slot }) {
  let turns = new Turns(), steeredAt = 0;
  return {
    input(game, buttons, pending) {
      // Turns that were waiting when the bot took over are out of date.
      if (game.tick > steeredAt + 1) turns = new Turns();
      steeredAt = game.tick;
      return turns.mask(buttons, dirAfter(game, slot, pending));
    },
    draw(game, ctx) {
      const screen = view.draw(game);
      if (game.over) view.results(game, { heading: "Results", names: NAMES });
      else if (game.tick < RATE) view.label(game, slot, NAMES[slot]);
      screen.show(ctx);
    },
  };
}

export const face = {
  name: "Snake VS",
  width: view.width,
  height: view.height,
  diagonals: false,
  help: ({ isTouch }) => `Steer with the ${isTouch ? "pad" : "arrows"}.`,
  playerName: (slot) => NAMES[slot],
  points: (game, slot) => points(game.players[slot]),
  unit: "Points",
  pilot: botAhead,
  open,
};
