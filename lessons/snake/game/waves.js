/** Samples in a second, which is the rate that the page plays them at. */
export const SAMPLE_RATE = 24000;

/** A wave gives the sample for a phase, from 0 up to 1, of its cycle. */
export const square = (phase) => (phase < 0.5 ? 1 : -1);
export const triangle = (phase) => 4 * Math.abs(phase - 0.5) - 1;
