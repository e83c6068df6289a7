// Runs a card's order in a web frame, and makes an ending of what the frame reports.

import type { Part, TestResult } from "../../generated.ts";
import { WebFrame } from "../../web/frame.ts";
import type { WebOrder, WebReport } from "../../web/protocol.ts";
import { make, say } from "../dom.ts";
import { jobOf } from "../sandbox/job.ts";
import type { Ending, Listeners, Order } from "../sandbox/protocol.ts";

/** How a run is to go. */
export type Wish = Pick<WebOrder, "manner" | "isQuiet" | "keepsStorage">;

/** What a `Runner` is called with. */
export interface Call {
  order: Order;
  print(text: string): void;
  signal: AbortSignal;
  later: Listeners["later"];
}

let grader: WebFrame | undefined;

/** Tests run out of sight, in a frame of the checker's size. */
export async function grade(call: Call): Promise<Ending> {
  if (!grader) {
    grader = new WebFrame(say("web_grader"));
    grader.element.tabIndex = -1;
    document.body.append(make("div", { className: "grader", ariaHidden: "true" }, grader.element));
  }
  const focused = document.activeElement as HTMLElement | null;
  const ending = await runIn(grader, { ...call, later: undefined }, { manner: "grade" });
  if (document.activeElement === grader.element) focused?.focus({ preventScroll: true });
  return ending;
}

export function runIn(
  frame: WebFrame,
  { order, print, signal, later }: Call,
  wish: Wish,
  hear?: (report: WebReport) => void,
): Promise<Ending> {
  return new Promise((resolve) => {
    let end = (ending: Ending) => {
      signal.removeEventListener("abort", stop);
      end = (ending) => later?.({ ...ending, isPartial: true, isQuiet: true });
      resolve(ending);
    };
    const stop = () => {
      frame.send("stop");
      end({ halt: "stopped" });
    };
    if (signal.aborted) return end({ halt: "stopped" });
    signal.addEventListener("abort", stop);
    frame.run({ job: jobOf(order), units: order.units, ...wish }, (report) => {
      const { printed, parts, failure, halt, frames } = report;
      hear?.(report);
      if (printed) print(printed);
      if (parts) end(endingOf(parts));
      else if (failure) end({ failure });
      else if (halt) end({ halt, frames });
    });
  });
}

function endingOf([program, tests]: Part[]): Ending {
  return {
    failure: (tests ?? program)?.failure ?? undefined,
    tests: (tests?.result ?? undefined) as TestResult[] | undefined,
    printed: program?.output ?? "",
    trace: program?.trace,
  };
}
