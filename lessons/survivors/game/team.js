// The rules of the finished game, for one to four heroes.

import { solo } from "./solo.js";
import { chaseTarget } from "./team/chase.js";
import { isFrozen } from "./team/freeze.js";
import { inputFor } from "./team/input.js";
import { openOffers } from "./team/offers.js";
import { outcomeOf } from "./team/outcome.js";
import { holdsPause } from "./team/pause.js";
import { upgradeFor } from "./team/pick.js";
import { playing } from "./team/playing.js";
import { spawnTarget } from "./team/spawn.js";

// #region team
export const team = {
  ...solo,
  playing, inputFor, spawnTarget,
  chaseTarget, openOffers, isFrozen,
  upgradeFor, holdsPause, outcomeOf,
};
// #endregion
