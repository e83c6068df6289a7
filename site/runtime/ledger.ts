// Notes what the statements with claims print and give. `src/compile/claims/subjects.rs` makes them report here.

import type { Sighting, Trace } from "../generated.ts";
import { format } from "./console/format.ts";
import { inspect } from "./console/inspect.ts";
import { DEFAULTS } from "./console/view.ts";
import { type Global, type Host, shielded } from "./host.ts";
import { SITES } from "./link.ts";
import { isTimerHandle } from "./timer-globals.ts";

type Callback = (...args: unknown[]) => unknown;

/** A run that has not ended, with the index of its first print. */
interface Open {
  from: number;
  outer: Open | undefined;
}

/** A comment may state all of a value, where the console would cut it short. */
const WHOLE = { ...DEFAULTS, depth: 20 };

// The program may replace these, and the methods of arrays.
const { apply } = Reflect;
const { create } = Object;

export function createLedger(global: Global, host: Host) {
  let prints: string[] = [];
  let runs: Sighting[] = [];
  /** The innermost open run of each site. */
  let open: Record<number, Open | undefined> = create(null);
  let hasRun: Record<number, boolean> = create(null);
  /** The first site of the program that is running. An earlier one's functions still report, and are not heard. */
  let first: number | undefined = 0;
  const now = () => prints.length + (host.backlog?.() ?? 0);

  /** Whether a run is worth keeping, so that a long loop which prints nothing costs no memory. */
  const counts = (site: number, from: number) =>
    first !== undefined && site >= first && (from < now() || !hasRun[site]);

  function keep(site: number, from: number, isString: boolean | null, text: string | null): void {
    hasRun[site] = true;
    runs[runs.length] = [site, from, now(), isString, text];
  }

  /** What stands before a print's last argument, if it starts with a string. */
  function labelOf(args: unknown[]): string | null {
    const [label, { length }] = [args[0], args];
    if (length < 2 || typeof label !== "string") return null;
    return shielded(host, () =>
      label.includes("%") ? null : `${length > 2 ? format(args.slice(0, -1), host) : label} `,
    );
  }

  const bridge = {
    open(site: number): number {
      open[site] = { from: now(), outer: open[site] };
      return site;
    },
    close(site: number, ...values: unknown[]): unknown {
      const run = open[site];
      const value = values[0];
      if (!run) return value;
      const { from } = run;
      open[site] = run.outer;
      if (!counts(site, from)) return value;
      const hasValue = site % 2 === 0 && values.length > 0 && !hasRun[site] && !isTimerHandle(value);
      if (!hasValue) keep(site, from, null, null);
      else if (typeof value === "string") keep(site, from, true, value);
      else
        keep(
          site,
          from,
          false,
          value === undefined ? "undefined" : shielded(host, () => inspect(value, host, WHOLE)),
        );
      return value;
    },
    /** Stands in for `console.log`, `alert` or the like. */
    print:
      (site: number, print: Callback) =>
      (...args: unknown[]) => {
        const from = now();
        const result = apply(print, global.console, args);
        if (!counts(site, from)) return result;
        const [label, isString] = [labelOf(args), typeof args[args.length - 1] === "string"];
        const isPlain = isString || (args.length === 1 && print === global.console.log) || label !== null;
        keep(site, from, isPlain ? isString : null, label);
        return result;
      },
    callback: (site: number, callback: unknown) =>
      typeof callback === "function"
        ? (...args: unknown[]) => bridge.close(bridge.open(site), apply(callback, undefined, args))
        : callback,
  };

  return {
    bridge,
    wrote(text: string): void {
      if (first !== undefined) prints[prints.length] = text;
    },
    /** Gives what it has, and goes on to the program at this depth of a chain, or to none. */
    take(depth: number | undefined): Trace | null {
      const unfinished: Trace["unfinished"] = [];
      for (const site in open) {
        const from = open[site]?.from;
        if (from !== undefined) unfinished[unfinished.length] = [+site, from];
      }
      const trace = runs.length + unfinished.length > 0 ? { prints, runs, unfinished } : null;
      [prints, runs, open, hasRun] = [[], [], create(null), create(null)];
      first = depth === undefined ? depth : depth * SITES;
      return trace;
    },
  };
}

export type Ledger = ReturnType<typeof createLedger>;

/** Text that was added to code so that it reports its claims, its calls or its steps. An arrow function may end inside it. */
export const REPORT = /\f?\/\*<\*\/.*?(?:\/\*>\*\/|$)/g;

/** The end of a report, at the start of an expression that has been cut out of its code. */
const OPENED = /__tickbook.*?\/\*>\*\//g;

export function withoutReports(code: string): string {
  return code.replace(REPORT, "").replace(OPENED, "");
}

/** An engine's message without the reports that it quotes. */
export function inOwnWords(message: string): string {
  return withoutReports(message).replace(/__tickbook\w*\.\w+\((?:\.\.\.)?\)/g, "(intermediate value)");
}
