// The finished game under one name, for the lessons' experiments.

import { stageWith } from "./stage.js";
import { team } from "./team.js";

export { DOWN, LEFT, RIGHT, Rng, UP } from "../../snake/game/kit.js";
export { PX } from "./content.js";
export { hash } from "./hash.js";
export { nearest } from "./nearest.js";
export { chooseUpgrade, xpNeeded } from "./offer.js";
export { around, between, distance2, scaled } from "./point.js";
export { hud, view, waitingFor } from "./report.js";
export { hold } from "./stage.js";
export { soloInput, step } from "./world.js";

/** Each world gets its own copy of the rules, so that an experiment can replace one. */
export const stage = (scene) => stageWith({ ...team }, scene);
export const createWorld = (heroIds, seed) => stage({ heroIds, seed });
