// What a tune is made of. A note is a count of semitones up from the A at 440 Hz.

import { square, triangle } from "./waves.js";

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
export function phrase(rng, { scale, moves, beats }) {
  let place = Math.floor(scale.length / 2);
  return Array.from({ length: beats }, () => {
    place = Math.min(Math.max(place + rng.pick(moves), 0), scale.length - 1);
    return scale[place];
  });
}

/** What to give `tone` for one beat. */
export function voices({ melody, bass }) {
  const high = { from: hertz(melody), seconds: 0.12, wave: square, volume: 0.035 };
  if (bass === null) return [high];
  return [high, { from: hertz(bass), seconds: 0.2, wave: triangle, volume: 0.2 }];
}
