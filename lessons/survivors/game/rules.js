// The rules of Survivors under one name, for the lessons to import.

export { DOWN, LEFT, RIGHT, Rng, UP } from "../../snake/game/kit.js";
export { PX } from "./content.js";
export { hash } from "./hash.js";
export { chooseUpgrade, xpNeeded } from "./offer.js";
export { around, between, distance2, nearest, scaled } from "./point.js";
export { hud, view, waitingFor } from "./report.js";
export { hold, stage } from "./stage.js";
export { createWorld, soloInput, step } from "./world.js";
