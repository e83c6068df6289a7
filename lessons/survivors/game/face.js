// Survivors as one tab shows it. `Face` in ../../snake/net/tabs.js explains each part.

import { pilot } from "./pilot.js";
import { Effects } from "./screen/effects.js";
import { drawRun } from "./screen/hud.js";
import { HEIGHT, WIDTH } from "./screen/paint.js";
import { nameOf, title } from "./screen/words.js";
import { Seat } from "./seat.js";

/** One player's view of a run, and its menus. */
function open({ slot }) {
  // Leaving is a matter for lockstep, and has its own button.
  const emptySeat = () => new Seat(slot, { action: "Space", canLeave: false });
  const effects = new Effects();
  let seat = emptySeat(), steered = false;
  return {
    input(world, mask) {
      steered = true;
      return seat.input(world, mask);
    },
    stepped(world) {
      effects.watch(world);
      // While the bot plays, the player's menus close.
      if (!steered) seat = emptySeat();
      steered = false;
    },
    draw: (world, ctx) => drawRun(ctx, world, [seat], effects),
  };
}

export const face = {
  name: "Survivors",
  width: WIDTH,
  height: HEIGHT,
  keys: "Walk with the arrow keys. Space picks an upgrade, or pauses.",
  playerName: nameOf,
  heroName: title,
  pilot,
  open,
};
