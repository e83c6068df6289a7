// Survivors as lockstep sees it. `Rules` in ../../snake/net/session.js explains each part.

import { hashText } from "../../snake/game/kit.js";
import * as content from "./content.js";
import { hash } from "./hash.js";
import { team } from "./team.js";
import { newWorld, step } from "./world.js";

/** Whether a value is an object with only these keys. */
const hasOnly = (keys, value) =>
  typeof value === "object" && value !== null && !Array.isArray(value) &&
  Object.keys(value).every((key) => keys.includes(key));

const isPick = (pick) =>
  hasOnly(["offer", "index"], pick) &&
  pick.offer >>> 0 === pick.offer && (pick.index | 0) === pick.index;

/** Whether a value off the wire is one hero's input. */
function isInput(input) {
  if (!hasOnly(["mask", "pick", "paused"], input)) return false;
  const { mask = 0, pick = null, paused = false } = input;
  return Number.isInteger(mask) && mask >= 0 && mask < 32 &&
    typeof paused === "boolean" && (pick === null || isPick(pick));
}

// #region coop
export const coop = {
  rate: content.RATE,
  minPlayers: 2,
  maxPlayers: content.MAX_HEROES,
  heroes: content.HEROES.map((kind) => kind.id),
  content: hashText(JSON.stringify(content)),
  neutral: {},
  isInput,
  start: (heroIds, seed) =>
    newWorld(team, heroIds, seed),
  step,
  hash,
  isOver: (world) => world.outcome !== null,
  // For a lab to cause a desync with.
  corrupt: (world) => world.rng.draw(),
};
// #endregion
