import { SAMPLE_RATE } from "./waves.js";

// A sound that slides from one pitch to another as it fades out.
export function tone({ from, to = from, seconds, wave, volume }) {
  const count = Math.round(seconds * SAMPLE_RATE);
  const samples = [];
  let phase = 0;
  for (let i = 0; i < count; i++) {
    const progress = i / count;
    const pitch = from + (to - from) * progress;
    samples.push(wave(phase) * volume * (1 - progress));
    phase = (phase + pitch / SAMPLE_RATE) % 1;
  }
  return Float32Array.from(samples);
}
