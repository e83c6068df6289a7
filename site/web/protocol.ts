import type { Failure, Frame, Job, Part } from "../generated.ts";

/** What a frame is to run. */
export interface WebOrder {
  job: Job;
  /** The code of its packages and the content of its files, by id. The frame keeps those that it was given before. */
  units: Record<string, string>;
  /**
   * `check` and `grade` play the actions and the probes as fast as they can, and then close the page. `show` and `play`
   * take real time and leave it open. Only `play` plays the actions.
   */
  manner: "check" | "grade" | "show" | "play";
  /** Whether the learner did not ask for it. It then leaves the focus where it is. */
  isQuiet?: boolean;
  keepsStorage?: boolean;
  /** Whether it runs as on another device, to find out what depends on that. */
  isElsewhere?: boolean;
}

/** What the learner is told of something that a preview cannot do as a tab would. It is a phrase with its values. */
export type Notice = [phrase: string, values: Record<string, string>];

/** What a frame sends. */
export interface WebReport {
  printed?: string;
  notice?: Notice;
  /** How tall an open page is, in pixels. */
  height?: number;
  /** The run is over: the program's part, and then each probe's. An open page goes on printing. */
  parts?: Part[];
  /** An error in an open page, after that. */
  failure?: Failure;
  /** Why the page was closed. */
  halt?: "too_long" | "too_much";
  /** Where it was then. */
  frames?: Frame[];
}

export type WebCommand = "reload" | "stop";
