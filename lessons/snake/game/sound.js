// Sound as lists of samples from -1 to 1, and the game's effects.

import { square } from "./waves.js";

export { tone } from "./tone.js";
export { SAMPLE_RATE, square, triangle } from "./waves.js";

/** Sounds played together. */
export function mix(sounds) {
  if (sounds.length === 1) return sounds[0];
  const sum = new Float32Array(Math.max(0, ...sounds.map((sound) => sound.length)));
  for (const sound of sounds) {
    for (let i = 0; i < sound.length; i++) sum[i] += sound[i];
  }
  return sum;
}

// #region effects
export const EFFECTS = {
  fruit: { from: 500, to: 1000, seconds: 0.1, wave: square, volume: 0.12 },
  bonus: { from: 700, to: 2100, seconds: 0.3, wave: square, volume: 0.12 },
  end: { from: 220, to: 40, seconds: 0.4, wave: square, volume: 0.16 },
};
// #endregion

/** The effect for a tick, given `{ over, eaten, score }` from before it and after it. */
export function effectOf(before, after) {
  if (after.over && !before.over) return "end";
  if (after.eaten > before.eaten) return "fruit";
  return after.score > before.score ? "bonus" : null;
}
