/** Node's `console`, as it prints when its output is not a terminal. */

import type { Global, Host } from "../host.ts";
import { format } from "./format.ts";
import { inspect } from "./inspect.ts";
import { type Bag, isObject } from "./kind.ts";
import { type Message, patientWriter } from "./output.ts";
import { table } from "./table.ts";
import { indented } from "./text.ts";
import { DEFAULTS, type Options } from "./view.ts";

export { watchIterators } from "./iterators.ts";
export { inspect };

/** A console for one program. `now` gives milliseconds, and only the `time` methods call it. */
export function createConsole(global: Global, host: Host, now: () => number) {
  const wait = host.promise ? undefined : patientWriter(host);
  const counts: Record<string, number | undefined> = Object.create(null);
  const starts: Record<string, number | undefined> = Object.create(null);
  let depth = 0;

  function emit(message: Message): void {
    const spaces = depth;
    try {
      if (wait) wait((host, print) => line(message(host, print), spaces));
      else host.write(line(message(host, inspect), spaces));
    } catch (error) {
      host.doubt("a value that throws when it is printed");
      throw error;
    }
  }

  function say(args: unknown[]): void {
    emit((host, print) => format(args, host, print));
  }

  function warn(text: string): void {
    host.doubt("a warning from the console");
    host.write(`Warning: ${text}\n`);
  }

  function open(args: unknown[]): void {
    if (args.length) say(args);
    depth += 2;
  }

  function report(method: string, label: string, args: unknown[]): void {
    const start = starts[label];
    if (start === undefined) warn(`No such label '${label}' for console.${method}()`);
    else say(["%s: %s", label, duration(now() - start), ...args]);
  }

  const console = {
    log: (...args: unknown[]) => say(args),
    info: (...args: unknown[]) => say(args),
    debug: (...args: unknown[]) => say(args),
    warn: (...args: unknown[]) => say(args),
    error: (...args: unknown[]) => say(args),
    dirxml: (...args: unknown[]) => say(args),
    group: (...args: unknown[]) => open(args),
    groupCollapsed: (...args: unknown[]) => open(args),
    groupEnd() {
      if (depth) depth -= 2;
    },
    clear() {},
    dir(value?: unknown, options?: Bag) {
      emit((host) => inspect(value, host, dirOptions(options, host)));
    },
    table(data?: unknown, chosen?: string[]) {
      if (chosen !== undefined && !Array.isArray(chosen)) {
        host.doubt("an error from the console");
        throw new global.TypeError("The columns of console.table must be an array");
      }
      if (isObject(data)) emit((host) => table(data, chosen, host));
      else say([data]);
    },
    trace(...args: unknown[]) {
      host.doubt("console.trace");
      emit((host) => ["Trace", format(args, host)].filter(Boolean).join(": "));
    },
    assert(holds?: unknown, ...args: unknown[]) {
      if (!holds) say([args.length ? `Assertion failed: ${args[0]}` : "Assertion failed", ...args.slice(1)]);
    },
    count(label = "default") {
      counts[label] = (counts[label] ?? 0) + 1;
      say([`${label}: ${counts[label]}`]);
    },
    countReset(label = "default") {
      if (!counts[label]) warn(`Count for '${label}' does not exist`);
      counts[label] = undefined;
    },
    time(label = "default") {
      if (starts[label] === undefined) starts[label] = now();
      else warn(`Label '${label}' already exists for console.time()`);
    },
    timeLog: (label = "default", ...args: unknown[]) => report("timeLog", `${label}`, args),
    timeEnd(label = "default") {
      report("timeEnd", `${label}`, []);
      starts[label] = undefined;
    },
  };
  return adopt(global, Object.defineProperty(console, Symbol.toStringTag, { value: "console" }));
}

/** Makes an object and its methods inherit from the program's built-ins, not from the runtime's. */
export function adopt<T extends object>(global: Global, object: T): T {
  const functions = global.Function.prototype;
  const methods = Object.values(object);
  for (let index = 0; index < methods.length; index++) Object.setPrototypeOf(methods[index], functions);
  return Object.setPrototypeOf(object, typeof object === "function" ? functions : global.Object.prototype);
}

function line(text: string, spaces: number): string {
  return spaces ? `${" ".repeat(spaces)}${indented(text, spaces)}\n` : `${text}\n`;
}

function dirOptions(given: Bag | undefined, host: Host): Options {
  const options: Bag = { ...DEFAULTS, customInspect: false };
  for (const [name, value] of Object.entries(given ?? {})) {
    const known = typeof options[name];
    if (known === "number" && (value === null || value === false)) {
      options[name] = value === null && name !== "breakLength" && name !== "compact" ? Infinity : 0;
    } else if (known === typeof value && (name === "depth" || !((value as number) < 0))) {
      options[name] = value;
    } else if (value || known === "number") {
      host.doubt(`the option ${name} of console.dir`);
    }
  }
  return options as unknown as Options;
}

/** `1.5ms`, `1.500s`, `1:30.000 (m:ss.mmm)`. */
function duration(ms: number): string {
  if (ms < 1000) return `${Number(ms.toFixed(3))}ms`;
  const seconds = ((ms % 60000) / 1000).toFixed(3);
  const minutes = Math.floor(ms / 60000);
  if (!minutes) return `${seconds}s`;
  const tail = `:${seconds.padStart(6, "0")}`;
  if (minutes < 60) return `${minutes}${tail} (m:ss.mmm)`;
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}${tail} (h:mm:ss.mmm)`;
}
