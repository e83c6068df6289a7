/** Node 24's `console`, as it prints when its output is not a terminal. */

import { type Global, type Host, shielded } from "../host.ts";
import { format } from "./format.ts";
import { inspect } from "./inspect.ts";
import { type Bag, isObject } from "./kind.ts";
import { type Pending, patientWriter } from "./output.ts";
import { table } from "./table.ts";
import { indented } from "./text.ts";
import { DEFAULTS, type Options } from "./view.ts";

export { watchIterators } from "./iterators.ts";
export { inspect };

/** Makes the text of a call, with this way to print values. */
type Message = (args: unknown[], host: Host, print: typeof inspect) => string;

/** A console for one program. `now` gives milliseconds, and only the `time` methods call it. */
export function createConsole(global: Global, host: Host, now: () => number) {
  const wait = host.promise ? undefined : patientWriter(host);
  const counts: Record<string, number | undefined> = Object.create(null);
  const starts: Record<string, number | undefined> = Object.create(null);
  let depth = 0;

  function emit(message: Message, args: unknown[] = []): void {
    try {
      if (host.shield) host.shield(() => write(message, args));
      else write(message, args);
    } catch (error) {
      host.doubt("a value that throws when it is printed");
      throw error;
    }
  }

  function write(message: Message, args: unknown[]): void {
    if (wait) wait(later(message, args, depth));
    else host.write(line(message(args, host, inspect), depth));
  }

  function warn(text: string): void {
    host.doubt("a warning from the console");
    shielded(host, () => host.write(`Warning: ${text}\n`));
  }

  function open(args: unknown[]): void {
    if (args.length) emit(format, args);
    depth += 2;
  }

  function report(method: string, label: string, args: unknown[]): void {
    const start = starts[label];
    if (start === undefined) warn(`No such label '${label}' for console.${method}()`);
    else shielded(host, () => emit(format, ["%s: %s", label, duration(now() - start), ...args]));
  }

  const console = {
    log: (...args: unknown[]) => emit(format, args),
    info: (...args: unknown[]) => emit(format, args),
    debug: (...args: unknown[]) => emit(format, args),
    warn: (...args: unknown[]) => emit(format, args),
    error: (...args: unknown[]) => emit(format, args),
    dirxml: (...args: unknown[]) => emit(format, args),
    group: (...args: unknown[]) => open(args),
    groupCollapsed: (...args: unknown[]) => open(args),
    groupEnd() {
      if (depth) depth -= 2;
    },
    clear() {},
    dir(value?: unknown, options?: Bag) {
      emit((_, host) => inspect(value, host, dirOptions(options, host)));
    },
    table(data?: unknown, chosen?: string[]) {
      if (chosen !== undefined && !shielded(host, () => Array.isArray(chosen))) {
        host.doubt("an error from the console");
        throw new global.TypeError("The columns of console.table must be an array");
      }
      if (isObject(data)) emit((_, host) => table(data, chosen, host));
      else emit(format, [data]);
    },
    trace(...args: unknown[]) {
      host.doubt("console.trace");
      emit((_, host) => ["Trace", format(args, host)].filter(Boolean).join(": "));
    },
    assert(holds?: unknown, ...args: unknown[]) {
      if (!holds) emit(failedAssertion, args);
    },
    count(label = "default") {
      counts[label] = (counts[label] ?? 0) + 1;
      emit(format, [`${label}: ${counts[label]}`]);
    },
    countReset(label = "default") {
      if (!counts[label]) warn(`Count for '${label}' does not exist`);
      counts[label] = undefined;
    },
    time(label = "default") {
      if (starts[label] === undefined) starts[label] = shielded(host, now);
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

/** A message that keeps its arguments and its indentation until it can be made. */
function later(message: Message, args: unknown[], spaces: number): Pending {
  return (host, print) => line(message(args, host, print), spaces);
}

/** A first argument that is a string follows a colon, and may hold `%` specifiers. */
function failedAssertion(args: unknown[], host: Host, print: typeof inspect): string {
  const worded = typeof args[0] === "string";
  const first = worded ? `Assertion failed: ${args[0]}` : "Assertion failed";
  return format([first, ...args.slice(worded ? 1 : 0)], host, print);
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
