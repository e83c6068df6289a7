// Sound as lists of samples from -1 to 1, and the game's effects.

/** Samples in a second, which is the rate that the page plays them at. */
export const SAMPLE_RATE = 24000;

/** A wave gives the sample for a phase, from 0 up to 1, of its cycle. */
export const square = (phase) => (phase < 0.5 ? 1 : -1);
export const triangle = (phase) => 4 * Math.abs(phase - 0.5) - 1;

/** A sound that slides from one pitch to another as it fades out. */
// #region tone
export function tone({
  from, to = from, seconds, wave, volume,
}) {
  const count = Math.round(seconds * SAMPLE_RATE);
  const samples = new Float32Array(count);
  let phase = 0;
  for (let i = 0; i < count; i++) {
    const progress = i / count;
    const pitch = from + (to - from) * progress;
    const loudness = volume * (1 - progress);
    samples[i] = wave(phase) * loudness;
    phase = (phase + pitch / SAMPLE_RATE) % 1;
  }
  return samples;
}
// #endregion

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
