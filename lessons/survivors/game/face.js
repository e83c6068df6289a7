// Survivors as one networked player sees it. `Face` in ../../snake/net/together.js explains each part.

import { pilot } from "./pilot.js";
import { Effects } from "./screen/effects.js";
import { drawRun } from "./screen/hud.js";
import { HEIGHT, WIDTH } from "./screen/paint.js";
import { nameOf, title } from "./screen/words.js";
import { Seat } from "./seat.js";

/** One player's view of a run, and its menus. */
function open({ slot, device }) {
  // Leaving is a matter for lockstep, and has its own button.
  const emptySeat = () => new Seat(slot, { action: device.isTouch ? "A" : "Space", canLeave: false });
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
    isChoosing: () => seat.menu !== null,
    draw: (world, ctx) => drawRun(ctx, world, [seat], effects, device),
  };
}

export const face = {
  name: "Survivors",
  width: WIDTH,
  height: HEIGHT,
  help: ({ isTouch }) => `Walk with the ${isTouch ? "pad. A" : "arrow keys. Space"} picks an upgrade, or pauses.`,
  playerName: nameOf,
  heroName: title,
  points: (world) => world.kills,
  unit: "Team kills",
  pilot,
  open,
};
