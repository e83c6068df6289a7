/** The global object of the realm that a program runs in. The runtime itself may live in another. */
export type Global = typeof globalThis;

/** What the runtime needs from the engine around it. */
export interface Host {
  /** Takes printed text, line ends included. */
  write(text: string): void;
  /** Puts a JSON question to a reference, and gives `{"ok":…}` or `{"error":"…"}`. */
  ask(call: string, args: string): string;
  /** Notes that the output rests on something that engines do differently, so that Node decides it. */
  doubt(reason: string): void;
  /** The state of a promise, which no script can read at once. Undefined where the engine cannot tell. */
  promise?(promise: object): ["pending"] | ["fulfilled" | "rejected", unknown] | undefined;
  /** The target of a proxy, which Node prints without touching the traps. Undefined for other objects. */
  proxyTarget?(value: object): object | undefined;
}
