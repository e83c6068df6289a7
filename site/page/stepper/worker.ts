// The worker that records a run. It runs the program as any other does, but waits for no timer.

import { shielded } from "../../runtime/host.ts";
import { intercept } from "../../runtime/patch.ts";
import { seededRandom } from "../../runtime/random.ts";
import type { Timer } from "../../runtime/timers.ts";
import { serve } from "../sandbox/worker.ts";
import type { OpenCall, Readers } from "./call.ts";
import { Recorder } from "./recorder.ts";
import type { Plan, Step } from "./recording.ts";
import type { Secret } from "./values.ts";

// The program may replace this.
const { apply } = Reflect;

serve((run, order, send) => {
  const plan = order.plan as Plan;
  const recorder = new Recorder(run, plan, send);
  const draw = seededRandom(plan.seed);
  Object.assign(Math, { random: () => draw() });
  const pass =
    (kind: Step["kind"]) => (call: OpenCall | undefined, site: number, readers: Readers, value: unknown) => {
      if (call) recorder.report(kind, call, site, readers, [value]);
      return value;
    };
  Object.assign(run.bridge, {
    enter: (routine: number) => recorder.enter(routine),
    return: pass("return"),
    throw: pass("throw"),
    await: pass("await"),
    yield: pass("yield"),
    resume: pass("resume"),
    pull(call: OpenCall | undefined, site: number, readers: Readers, value: unknown) {
      if (call) recorder.pull(call, site, readers);
      return value;
    },
    reveal: (owner: { prototype: object }, secrets: Secret[]) =>
      shielded(run.host, () => recorder.snapshots.memory.reveal(owner, secrets)),
  });
  run.host.tested = (results) => recorder.tested(results);
  run.timers.onStart = (timer: Timer) => recorder.timerSet(timer);
  intercept(run.timers, "fire", (fire, timers) => recorder.fire(() => apply(fire, timers, [])));
  intercept(run, "fail", (fail, _, args) => {
    if (!run.isEarlier) recorder.end(true);
    return apply(fail, run, args);
  });

  // The program's clock goes on as if it had waited, and stands still while a step is recorded.
  let skipped = 0;
  intercept(Date, "now", (now) => (apply(now, Date, []) as number) + ((skipped - recorder.overhead) | 0));
  return {
    installed() {
      const watch = (owner: object, key: string, name: string) =>
        intercept(owner, key, (print, self, args) => {
          const before = recorder.printed;
          const result = apply(print, self, args);
          if (recorder.printed > before) recorder.print(name);
          return result;
        });
      for (const key of Object.keys(console)) watch(console, key, `console.${key}`);
      for (const key of ["alert", "confirm", "prompt"]) watch(globalThis, key, key);
    },
    wrote: (text) => recorder.wrote(text),
    skip(milliseconds) {
      skipped += milliseconds;
    },
    ended() {
      recorder.end(false);
      recorder.flush();
    },
  };
});
