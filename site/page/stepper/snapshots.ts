// Reads the state of a run at one step: its calls with their variables, its objects and its waiting timers.
// This uses methods that a program could replace, so it must run behind the shield.

import type { Run } from "../../runtime/run.ts";
import type { Timer } from "../../runtime/timers.ts";
import { isOpen, type OpenCall, type Readers } from "./call.ts";
import type { Box, Call, Plan, Site, Step, Variable, WaitingTimer } from "./recording.ts";
import { Memory } from "./values.ts";

/** How many of the innermost calls, and of the next timers, a step shows. */
const MAX_CALLS = 12;
const MAX_TIMERS = 20;

type Snapshot = Pick<Step, "calls" | "callsLeftOut" | "value" | "boxes" | "timers">;

export class Snapshots {
  readonly memory: Memory;
  /** Each timer that may be waiting, and where it was set. */
  readonly #timers = new Map<Timer, number | undefined>();

  /** `keep` adds a box to the recording, and gives its index. */
  constructor(
    readonly run: Run,
    readonly plan: Plan,
    keep: (box: Box) => number,
  ) {
    this.memory = new Memory((value) => run.host.proxyTarget?.(value), keep);
  }

  /** Notes a timer that was set while `top` was the innermost call. */
  watch(timer: Timer, top: OpenCall | undefined): void {
    let call = top;
    // The learner's own line says more than one inside a helper.
    while (call?.caller && !this.plan.sites[call.site]?.isOwn) call = call.caller;
    if (!this.#timers.has(timer)) this.#timers.set(timer, call?.site);
  }

  take(top: OpenCall | undefined, program: OpenCall | undefined, value?: [unknown]): Snapshot {
    const shown = value && this.memory.value(value[0]);
    const open: OpenCall[] = [];
    let call = top;
    for (; call && call !== program && open.length < MAX_CALLS; call = call.caller) open.push(call);
    const callsLeftOut = call ? call.depth - Number(program ? isOpen(program, top) : 0) : 0;
    // The innermost call is read first, so that its boxes are the last to be left out.
    const calls = [...open, ...(program ? [program] : [])].map((it) => this.#read(it)).reverse();
    return { calls, callsLeftOut, value: shown, boxes: this.memory.boxes(), timers: this.#waitingTimers() };
  }

  #read({ id, index, routine, site, state, readers, blockReaders }: OpenCall): Call {
    const { position, isOwn, variables: inBlocks } = this.plan.sites[site] as Site;
    const read =
      (readers: Readers) =>
      (variable: Variable, index: number): Call["variables"] => {
        const { name, role, from } = variable;
        if (from > position || (role === "hidden" && isOwn)) return [];
        let value: unknown;
        try {
          value = (readers[index] as Readers[0])();
        } catch {
          // Its declaration has not run yet.
          return [];
        }
        // The functions that others wrote are many, and say nothing about the run.
        const isClutter =
          role === "borrowed" && typeof value === "function" && (!isOwn || routine.kind !== "function");
        return isClutter ? [] : [[name, this.memory.value(value), role]];
      };
    const variables = [...routine.variables.flatMap(read(readers)), ...inBlocks.flatMap(read(blockReaders))];
    return {
      id,
      routine: index,
      site: state === "returned" && routine.kind === "program" ? undefined : site,
      variables,
    };
  }

  #waitingTimers(): WaitingTimer[] {
    for (const timer of this.#timers.keys())
      if (timer.cleared || !(timer.link || timer.repeats)) this.#timers.delete(timer);
    return [...this.#timers]
      .filter(([{ link }]) => link)
      .sort(([a], [b]) => a.due - b.due || a.order - b.order)
      .slice(0, MAX_TIMERS)
      .map(([{ due, delay, repeats }, site]) => ({
        site,
        remaining: Math.max(0, Math.floor(due - this.run.timers.now)),
        delay,
        repeats,
      }));
  }
}
