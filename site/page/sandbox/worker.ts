// Runs one program in this worker, on the runtime that the checker uses.

import { type TestResult, tests } from "../../runtime/companions.ts";
import type { Host } from "../../runtime/host.ts";
import type { Frame, Job } from "../../runtime/job.ts";
import { Run } from "../../runtime/run.ts";
import { BRIDGE } from "../../runtime/wrap.ts";
import { isModule, link, moduleUrl } from "./link.ts";
import type { Order, Report } from "./protocol.ts";

/** Whether this bundle grades exercises: see `bundle.mjs`. */
declare const GRADES: boolean;

/** What a worker has and Node has not. A program that names one must fail here as it did when checked. */
const BROWSER_ONLY =
  `self name location navigator origin close postMessage onmessage onerror importScripts fetch caches indexedDB
  fonts scheduler requestAnimationFrame XMLHttpRequest WebSocket EventSource Worker`.split(/\s+/);
/** How many writes are sent singly before they are gathered, so that endless printing cannot flood the page. */
const BURST = 1000;
const FLUSH_MS = 30;
const HEARTBEAT_MS = 250;
/** How far timers may run late and still catch up, since browsers round short waits up. */
const MAX_LAG_MS = 20;
/** What stack traces call the program when it is a script. */
const SCRIPT = "lesson.js";

// The program is about to replace these.
const { setTimeout, setInterval, reportError } = globalThis;
const now = performance.now.bind(performance);
const listen = addEventListener.bind(globalThis);
const tasks = new MessageChannel();

listen("message", ({ ports: [port] }) => {
  if (port) port.onmessage = ({ data }) => start(data, port.postMessage.bind(port));
});

async function start({ files, version, tests: exercise, maxOutput }: Order, send: (report: Report) => void) {
  const { code, paths } = link(files, version.path, `${BRIDGE}.load`);
  const job: Job = {
    code,
    module: isModule(code, version.module),
    files,
    chance: version.seed ?? "free",
    throws: version.throws,
    companion: exercise ? { role: "tests", code: exercise.code } : null,
  };
  const printer = createPrinter(send, maxOutput);
  const ask: Host["ask"] = (call, args) =>
    exercise?.answers.find((known) => known.call === call && known.args === args)?.reply ??
    JSON.stringify({ error: `reference("${call}", ${args})`, unrecorded: true });
  const run = new Run(
    globalThis,
    { write: printer.write, ask, doubt() {} },
    job,
    GRADES ? { tests: { ...tests, echoes: true } } : {},
  );
  const entry = job.module ? moduleUrl(run.wrapped) : SCRIPT;
  const place = createPlacer(files.setup ?? "", files.main ?? "", entry, paths);
  let reported: Frame[] = [];
  run.locate = (thrown) => [...framesOf(thrown), ...reported].flatMap(place);

  listen("error", (event) => {
    event.preventDefault();
    // A syntax error has no stack, but the event knows its line.
    reported = [{ file: job.module ? event.filename : SCRIPT, line: event.lineno }];
    run.fail(event.error);
  });
  listen("unhandledrejection", (event) => {
    event.preventDefault();
    run.fail(event.reason);
  });
  hideBrowser();
  run.install();
  setInterval(() => {
    printer.flush();
    send({});
  }, HEARTBEAT_MS);

  await drive(run, entry, printer.flush);
  const { failure, result } = run.ending();
  printer.flush();
  send({ outcome: { failure, tests: result as TestResult[] | undefined } });
}

/** Starts the program, then fires its timers in the checker's order, each when its time has really come. */
async function drive(run: Run, entry: string, flush: () => void): Promise<void> {
  const loads: Promise<unknown>[] = [];
  // Loading takes real time, which the runtime must not take for an `await` that nothing will settle.
  const load = (url: string) => {
    const name = `begun${loads.length}`;
    const begun = new Promise((resolve) => Reflect.set(run.bridge, name, resolve));
    const signal = moduleUrl(`${BRIDGE}.${name}()`);
    const loading = import(moduleUrl(`import "${signal}"; import * as all from "${url}"; export { all };`));
    loads.push(Promise.race([begun, loading.catch(() => {})]));
    return loading.then(({ all }) => all);
  };
  run.bridge.load = load;
  try {
    if (run.job.module) (run.bridge.settle as (promise: unknown) => void)(load(entry).catch(reportError));
    // biome-ignore lint/security/noGlobalEval: running the learner's code is this worker's job
    else globalThis.eval(`${run.wrapped}\n//# sourceURL=${SCRIPT}`);
  } catch (thrown) {
    reportError(thrown);
  }

  let started = now();
  let awaited = 0;
  do {
    await settle();
    while (awaited < loads.length) {
      await loads[awaited++];
      await settle();
    }
    // Time spent computing is not taken off the next wait, or a timer set after it would fire early.
    if (now() - started - run.timers.now > MAX_LAG_MS) started = now() - run.timers.now;
    const wait = run.ending().failure ? undefined : run.timers.wait();
    const early = wait === undefined ? 0 : started + run.timers.now + wait - now();
    if (early > 0) {
      flush();
      await new Promise((resolve) => setTimeout(resolve, early + 1));
    }
  } while (run.advance());
}

/** Waits until the microtasks have run out and the browser has reported any rejection that nobody handled. */
async function settle(): Promise<void> {
  for (let turn = 0; turn < 2; turn++) {
    await new Promise((resolve) => {
      tasks.port1.onmessage = resolve;
      tasks.port2.postMessage(0);
    });
  }
}

function createPrinter(send: (report: Report) => void, limit: number) {
  let [pending, total, writes, flushed] = ["", 0, 0, 0];
  const flush = () => {
    if (pending) send({ printed: pending });
    [pending, flushed] = ["", now()];
  };
  const write = (text: string) => {
    if (total > limit) return;
    pending += text.slice(0, limit - total).toWellFormed();
    total += text.length;
    if (++writes < BURST || total > limit || now() - flushed > FLUSH_MS) flush();
    if (total > limit) send({ outcome: { halt: "too_much" } });
  };
  return { write, flush };
}

function hideBrowser(): void {
  for (let owner = globalThis; owner; owner = Object.getPrototypeOf(owner)) {
    for (const name of BROWSER_ONLY) Reflect.deleteProperty(owner, name);
  }
}

function framesOf(thrown: unknown): Frame[] {
  const stack = thrown instanceof Error ? String(thrown.stack) : "";
  return [...stack.matchAll(/([^\s(@]+):(\d+):\d+\)?$/gm)].map(([, file = "", line]) => ({
    file,
    line: Number(line),
  }));
}

/** Turns a line of what was run into a line of one of the learner's files, if it is one. */
function createPlacer(setup: string, main: string, entry: string, paths: Map<string, string>) {
  const count = (text: string) => (text ? text.replace(/\n$/, "").split("\n").length : 0);
  return ({ file, line }: Frame): Frame[] => {
    const path = paths.get(file);
    if (file !== entry) return path ? [{ file: path, line }] : [];
    if (line <= count(setup)) return [{ file: "setup", line }];
    return line - count(setup) <= count(main) ? [{ file: "main", line: line - count(setup) }] : [];
  };
}
