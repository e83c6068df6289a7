import type { TestResult } from "../generated.ts";
import type { View } from "./console/view.ts";

/** The global object of the realm that a program runs in. The runtime itself may live in another. */
export type Global = typeof globalThis;

/** What the runtime needs from the engine around it. */
export interface Host {
  /** Takes printed text, line ends included. */
  write(text: string): void;
  /** Puts a JSON question to a reference, and gives `{"ok":…}` or `{"error":"…"}`. */
  ask(call: string, args: string): string;
  /** A faster `JSON.parse` for those answers, where the engine has one. */
  parse?(json: string): ReturnType<JSON["parse"]>;
  /** Notes that the output rests on something that engines do differently, so that Node decides it. */
  doubt(reason: string): void;
  /** The state of a promise, which no script can read at once. Undefined where the engine cannot tell. */
  promise?(promise: object): ["pending"] | ["fulfilled" | "rejected", unknown] | undefined;
  /** The target of a proxy, which Node prints without touching the traps. Undefined for other objects. */
  proxyTarget?(value: object): object | undefined;
  /** The text of a browser's own object, such as a `URL`, which lies `level` objects deep. Undefined for others. */
  printWeb?(value: object, view: View, level: number): string | undefined;
  /** How many messages wait to be written, where the state of a promise has to be waited for. */
  backlog?(): number;
  /** Told how the tests have gone so far, before each test or hook and after the last. */
  tested?(results: TestResult[]): void;
  /** Needed only where the runtime shares its realm with the program. */
  shield?: Shield;
}

/** Runs `work` with the original built-ins, whatever the program has put in their place. */
export type Shield = <T>(work: () => T) => T;

/** Runs `work` behind the host's shield, if it has one. */
export function shielded<T>(host: Host, work: () => T): T {
  return host.shield ? host.shield(work) : work();
}
