// A tune from a seed and a recipe. A note is a count of semitones up from the A at 440 Hz.

import { Rng } from "./kit.js";
import { square, triangle } from "./sound.js";

const SEMITONE = 1.0594630943592953;

// #region recipe
export const RECIPE = {
  scale: [0, 3, 5, 7, 10, 12, 15, 17],
  moves: [-2, -1, -1, 1, 1, 2],
  form: "ABAC", // the order of the phrases
  bass: [-24, -28, -21, -26], // one a phrase
  beats: 8, // in a phrase
};
// #endregion

/** A note's pitch in cycles a second. */
export function hertz(note) {
  let pitch = 440;
  for (let up = 0; up < note; up++) pitch *= SEMITONE;
  for (let down = 0; down > note; down--) pitch /= SEMITONE;
  return pitch;
}

/** A walk along the scale, from its middle. */
function phrase(rng, { scale, moves, beats }) {
  let place = Math.floor(scale.length / 2);
  return Array.from({ length: beats }, () => {
    place = Math.min(Math.max(place + rng.pick(moves), 0), scale.length - 1);
    return scale[place];
  });
}

/** A list of beats, each `{ melody, bass }`. The bass rests, as null, on every other beat. */
export function compose(seed, recipe = RECIPE) {
  const rng = new Rng(seed), phrases = {};
  return [...recipe.form].flatMap((letter, bar) => {
    phrases[letter] ??= phrase(rng, recipe);
    return phrases[letter].map((melody, beat) => ({ melody, bass: beat % 2 ? null : recipe.bass[bar] }));
  });
}

/** What to give `tone` for one beat. */
export function voices({ melody, bass }) {
  const high = { from: hertz(melody), seconds: 0.12, wave: square, volume: 0.035 };
  if (bass === null) return [high];
  return [high, { from: hertz(bass), seconds: 0.2, wave: triangle, volume: 0.2 }];
}
