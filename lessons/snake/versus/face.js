// Snake VS as one of its networked players sees it. `Face` in ../net/tabs.js explains each part.

import { botAhead } from "./bot.js";
import { RATE } from "./versus.js";
import { NAMES, VersusView } from "./view.js";

const view = new VersusView();

export const face = {
  name: "Snake VS",
  width: view.width,
  height: view.height,
  keys: "Steer with the arrows.",
  playerName: (slot) => NAMES[slot],
  pilot: botAhead,
  open: ({ slot }) => ({
    input: (_game, mask) => mask,
    draw(game, ctx) {
      const screen = view.draw(game);
      if (game.over) view.results(game, "Results");
      else if (game.tick < 3 * RATE) view.label(game, slot, NAMES[slot]);
      screen.show(ctx);
    },
  }),
};
