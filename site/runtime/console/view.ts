/** The state of printing one value. */

import type { Host } from "../host.ts";

/** The options of `console.dir`, with Node's names. */
export interface Options {
  depth: number;
  breakLength: number;
  /** How many inner levels may share a line. */
  compact: number;
  maxArrayLength: number;
  maxStringLength: number;
  customInspect: boolean;
  showHidden: boolean;
  sorted: boolean;
}

/** The options, and where in the value the printer stands. */
export interface View {
  host: Host;
  options: Options;
  /** Prints a value that lies `level` objects deep. Shapes print their contents with it. */
  show(view: View, value: unknown, level: number): string;
  /** The objects that are being printed, outermost first. */
  path: object[];
  /** The objects that turned out to contain themselves, in the order of their numbers. */
  cycles: object[];
  /** How far lines are indented here. */
  indent: number;
  /** The level of the object that was entered last. */
  lastLevel: number;
  /** Counts the stacks left out. Node lays out what holds an error as if the stack were there. */
  stacks: number;
}

/** What `console.log` prints with. */
export const DEFAULTS: Options = {
  depth: 2,
  breakLength: 80,
  compact: 3,
  maxArrayLength: 100,
  maxStringLength: 10000,
  customInspect: true,
  showHidden: false,
  sorted: false,
};
