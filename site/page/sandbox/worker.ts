// Runs one program in this worker, on the runtime that the checker uses.

import type { Frame, TestResult } from "../../generated.ts";
import { installWebPrinter } from "../../runtime/console/web.ts";
import type { Host } from "../../runtime/host.ts";
import { installIntl } from "../../runtime/intl.ts";
import { inOwnWords } from "../../runtime/ledger.ts";
import { BRIDGE } from "../../runtime/link.ts";
import { nodeAssert } from "../../runtime/node-assert.ts";
import { packagesIn } from "../../runtime/packages.ts";
import { tests } from "../../runtime/probes.ts";
import { Run } from "../../runtime/run.ts";
import { createShield } from "../../runtime/shield.ts";
import { framesOf } from "../../runtime/stack.ts";
import { urlOfCode } from "./blobs.ts";
import { jobOf } from "./job.ts";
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
/**
 * Tests wait for the program's timers, which an interval never lets end. So after this much waiting in an exercise,
 * timers fire at once, and after this many more they are dropped.
 */
const GRADING = { patienceMs: 3000, timers: 1000 };

// The program is about to replace these.
const { Promise: NativePromise, setTimeout, setInterval, reportError } = globalThis;
const importScripts: (url: string) => void = Reflect.get(globalThis, "importScripts").bind(globalThis);
const now = performance.now.bind(performance);
const listen = addEventListener.bind(globalThis);
const tasks = new MessageChannel();

/** What follows a run from inside its worker. A run that has one waits for no timer. */
interface Observer {
  /** The realm has its console and timers, and the program has not begun. */
  installed(): void;
  wrote(text: string): void;
  skip(milliseconds: number): void;
  ended(): void;
}

type Observe = (run: Run, order: Order, send: (report: Report) => void) => Observer;

/** Waits for an order, and runs it. */
export function serve(observe?: Observe): void {
  listen("message", ({ ports: [port] }) => {
    if (port) port.onmessage = ({ data }) => start(data, port.postMessage.bind(port), observe);
  });
}

async function start(order: Order, send: (report: Report) => void, observe: Observe | undefined) {
  const printer = createPrinter(send, order.maxOutput);
  const ask: Host["ask"] = (call, args) =>
    order.tests?.answers.find((known) => known.call === call && known.args === args)?.reply ??
    JSON.stringify({ error: `reference("${call}", ${args})`, unrecorded: true });
  let printed = "";
  const write = (text: string) => {
    if (GRADES && order.tests && run.parts.length === 1 && printed.length <= order.maxOutput) printed += text;
    if (run.isEarlier) return;
    observer?.wrote(text);
    printer.write(text);
  };
  const host: Host = { write, ask, doubt() {}, shield: (work) => shield(work) };
  const run: Run = new Run(globalThis, host, jobOf(order), GRADES ? { tests } : {});
  run.source = (id) => (GRADES && nodeAssert(globalThis, run.host, id)) || order.units[id];
  const observer = observe?.(run, order, send);
  hideBrowser();
  run.install();
  installIntl(globalThis);
  installWebPrinter(globalThis, run.host);
  observer?.installed();
  const shield = createShield(globalThis);

  const { modules, entry, earlier } = order.artifact;
  const { is_module } = earlier[0] ?? entry;
  const urls = new Map<string, string>();
  run.urlOf = (path) => urls.get(path) as string;
  const own = (is_module ? [...modules, entry] : modules).map(({ path }) => path);
  for (const path of [...packagesIn(run.modules), ...own]) urls.set(path, urlOfCode(run.module(path)));
  const script = urlOfCode(run.script());
  const paths = new Map([...urls].map(([path, url]) => [url, path])).set(script, is_module ? "" : entry.path);
  const fail = watchErrors(run, paths);
  setInterval(() => {
    printer.flush();
    send({});
  }, HEARTBEAT_MS);

  await drive(run, script, fail, printer.flush, observer);
  observer?.ended();
  printer.flush();
  shield(() => {
    const { parts } = run.results();
    const { failure, result } = parts.at(-1) ?? {};
    const named = (text: string) => inOwnWords(text).replace(/blob:[\w/-]+/g, (url) => paths.get(url) ?? url);
    const worded = failure
      ? { ...failure, text: named(failure.text), detail: named(failure.detail) }
      : undefined;
    send({
      ending: {
        failure: worded,
        tests: (result as TestResult[] | null)?.map((test) =>
          test.message ? { ...test, message: named(test.message) } : test,
        ),
        printed,
        trace: parts[0]?.trace,
      },
    });
  });
}

/** Passes what nobody catches to the run, with its place. Gives a way to do the same with what we catch. */
function watchErrors(run: Run, paths: Map<string, string>): (thrown: unknown) => void {
  let reported: Frame[] = [];
  let caught: unknown;
  run.locate = (thrown) =>
    [...framesOf(thrown), ...reported].map(({ path, line }) => ({ path: paths.get(path) ?? "", line }));
  listen("error", (event) => {
    event.preventDefault();
    // A syntax error has no stack, but the event knows its line.
    reported = [{ path: event.filename, line: event.lineno }];
    // WebKit withholds an error that arose in code of its own, such as a class's default constructor.
    run.fail(caught ?? event.error);
  });
  listen("unhandledrejection", (event) => {
    event.preventDefault();
    run.fail(event.reason);
  });
  return (thrown) => {
    caught = thrown;
    reportError(thrown);
    // Firefox has no event for a stack overflow.
    run.fail(thrown);
  };
}

/** Starts the program, then fires its timers in the checker's order, each when its time has really come. */
async function drive(
  run: Run,
  script: string,
  fail: (thrown: unknown) => void,
  flush: () => void,
  observer: Observer | undefined,
): Promise<void> {
  // Loading takes real time, which the runtime must not take for an `await` that nothing will settle. So a module is
  // loaded behind one that says when all the files are there and the first is about to run.
  let loading: Promise<unknown> | undefined;
  run.load = async (path) => {
    loading = new NativePromise((resolve) => Reflect.set(run.bridge, "loaded", resolve));
    const loaded = run.bridge.loaded as () => void;
    const signal = urlOfCode(`${BRIDGE}.loaded()`);
    try {
      return (await import(urlOfCode(`import "${signal}"; export * as all from "${run.urlOf(path)}";`))).all;
    } catch (thrown) {
      if (path === run.job.artifact.entry.path) fail(thrown);
      throw thrown;
    } finally {
      loaded();
    }
  };
  try {
    // Unlike `eval`, this gives an error its line in every browser.
    importScripts(script);
  } catch (thrown) {
    fail(thrown);
  }

  let started = now();
  let [hurried, skipped] = [0, 0];
  const impatient = GRADES && run.job.probes.length > 0 ? started + GRADING.patienceMs : Infinity;
  do {
    await loading;
    await untilIdle();
    // Computing that the program's clock did not see is not taken off the next wait, or a timer would fire early.
    if (run.isEarlier || now() - started - run.timers.now > MAX_LAG_MS) started = now() - run.timers.now;
    // Nobody sees what the earlier parts print, so nobody waits for their timers.
    const wait = run.isEarlier ? undefined : run.wait();
    const early = wait === undefined ? 0 : started + run.timers.now + wait - now();
    if (wait !== undefined && now() + skipped > impatient) {
      if (++hurried % GRADING.timers === 0) run.timers.cancelAll();
    } else if (observer) {
      skipped += wait ?? 0;
      observer.skip(wait ?? 0);
    } else if (early > 0) {
      flush();
      await new NativePromise((resolve) => setTimeout(resolve, early + 1));
    }
  } while (run.advance());
}

/** Waits until the microtasks have run out and the browser has reported any rejection that nobody handled. */
async function untilIdle(): Promise<void> {
  for (let turn = 0; turn < 2; turn++) {
    await new NativePromise((resolve) => {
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
    if (total > limit) send({ ending: { halt: "too_much" } });
  };
  return { write, flush };
}

function hideBrowser(): void {
  for (let owner = globalThis; owner; owner = Object.getPrototypeOf(owner)) {
    for (const name of BROWSER_ONLY) Reflect.deleteProperty(owner, name);
  }
}
