import { SAMPLE_RATE } from "../../runtime/game.ts";

/** How far ahead sound is scheduled, in seconds, so that a late frame leaves no gap. */
const LEAD = 0.06;

/** Plays each tick's samples exactly one tick after the last tick's, over whatever is still sounding. */
export class Speaker {
  #context: AudioContext | undefined;
  /** When the current tick sounds, on the audio clock. */
  #time = 0;

  constructor(readonly tickSeconds: number) {}

  /** A browser allows this only in answer to a click or a key. */
  open(): void {
    this.#context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
  }

  /** Cuts off what is sounding. */
  close(): void {
    this.#context?.close();
    this.#context = undefined;
  }

  tick(samples: ArrayLike<number> | null | undefined): void {
    const context = this.#context;
    if (!context) return;
    this.#time += this.tickSeconds;
    const ahead = this.#time - context.currentTime;
    if (ahead < 0 || ahead > LEAD * 4) this.#time = context.currentTime + LEAD;
    if (!samples?.length) return;
    const buffer = context.createBuffer(1, samples.length, SAMPLE_RATE);
    buffer.getChannelData(0).set(samples);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(Math.round(this.#time * SAMPLE_RATE) / SAMPLE_RATE);
  }
}
