// Runs programs, each in a fresh worker. The next worker is always started ahead of time, so Run is instant.

import type { Ending, Listeners, Order, Report } from "./protocol.ts";
import { Sandbox } from "./sandbox.ts";

/** The bundle of `worker.ts`, which `bundle.mjs` puts here. */
declare const WORKER: string;

/** A learner's device may be slower than the machine that checked the lesson. */
const PATIENCE = 2;

let sandbox = new Sandbox();
const spawn = () => sandbox.spawn(WORKER);
let spare = spawn();
let stopCurrent: (() => void) | undefined;

/** Runs one program, and stops any other. `signal` stops this one. */
export function run(
  order: Order,
  print: (text: string) => void,
  signal: AbortSignal,
  { keep }: Listeners = {},
): Promise<Ending> {
  stopCurrent?.();
  const worker = spare;
  return new Promise((resolve) => {
    let watchdog = 0;
    const finish = (ending: Ending) => {
      clearTimeout(watchdog);
      signal.removeEventListener("abort", stop);
      stopCurrent = undefined;
      worker.stop();
      // A program that runs out of memory takes the frame with it, and looks like one that never ends.
      if (ending.halt === "too_long" || ending.halt === "stopped") {
        sandbox.close();
        sandbox = new Sandbox();
      }
      spare = spawn();
      resolve(ending);
    };
    const stop = () => finish({ halt: "stopped" });
    const watch = () => {
      clearTimeout(watchdog);
      watchdog = window.setTimeout(finish, 1000 * (1 + order.version.seconds * PATIENCE), {
        halt: "too_long",
      });
    };
    worker.port.onmessage = ({ data: { printed, ending, recorded } }: MessageEvent<Report>) => {
      if (recorded) keep?.(recorded);
      if (printed) print(printed);
      if (ending) finish(ending);
      else if (!printed) watch();
    };
    stopCurrent = stop;
    signal.addEventListener("abort", stop);
    worker.port.postMessage(order);
    watch();
    if (signal.aborted) stop();
  });
}
