// What instrumented code makes its reports to.

import type { Routine, Step } from "./recording.ts";

export type Readers = (() => unknown)[];

/** Where a call passes its reports on to. */
interface Listener {
  begin(call: OpenCall): void;
  report(kind: Step["kind"], call: OpenCall, site: number, readers: Readers): void;
  flush(): void;
  leave(call: OpenCall): void;
}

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
    readonly recorder: Listener,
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
