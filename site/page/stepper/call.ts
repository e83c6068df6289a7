// What instrumented code makes its reports to.

import type { Recorder } from "./recorder.ts";
import type { Routine, Step } from "./recording.ts";

export type Readers = (() => unknown)[];

/** A call that has begun. Instrumented code holds it, and calls its methods. */
export class OpenCall {
  site: number;
  readers: Readers = [];
  blockReaders: Readers = [];
  /** The call below it, while it is on the stack. */
  caller: OpenCall | undefined;
  depth = 0;
  state: "running" | "returned" | "awaiting" | "yielding" = "running";

  constructor(
    readonly recorder: Recorder,
    readonly id: number,
    readonly index: number,
    readonly routine: Routine,
  ) {
    this.site = routine.site;
  }

  begin(readers: Readers): void {
    this.readers = readers;
    this.recorder.begin(this);
  }

  at(kind: Step["kind"], site: number, readers: Readers): void {
    this.recorder.report(kind, this, site, readers);
  }

  /** What comes next may never end. */
  flush(): void {
    this.recorder.flush();
  }

  leave(): void {
    this.recorder.leave(this);
  }
}

/** Whether a call is on the stack that ends in `top`. */
export function isOpen(call: OpenCall, top: OpenCall | undefined): boolean {
  let open = top;
  while (open && open.depth > call.depth) open = open.caller;
  return open === call;
}
