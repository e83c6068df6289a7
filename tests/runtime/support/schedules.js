// Seeded programs that mix timers, immediates, microtasks and busy waits. Every time in them is a whole number of units.

/** The source of a program, for `play`. */
export function scheduleSource({ below, pick, times }) {
  let [prints, handles] = [0, 0];
  const delay = () => pick([1, 2, 2, 3, 3, 5, 7]);
  const keep = (call) => `h[${handles++}] = ${call}`;
  const some = () => `h[${below(handles + 1)}]`;
  const block = (depth) => `{ print(${prints++}); ${statements(depth - 1, below(4))} }`;
  const nesting = [
    (depth) => keep(`timer(${delay()}, 1, () => ${block(depth)})`),
    (depth) => keep(`timer(${delay()}, 1, () => ${block(depth)})`),
    (depth) => keep(`timer(${delay()}, ${2 + below(2)}, () => ${block(depth - 1)})`),
    (depth) => keep(`immediate(() => ${block(depth)})`),
    (depth) => `queueMicrotask(() => ${block(depth)})`,
    (depth) => `Promise.resolve().then(() => ${block(depth)}).then(() => ${block(1)})`,
    (depth) => `(async () => { await ${pick(["null", `sleep(${delay()})`])}; ${block(depth)} })()`,
  ];
  const plain = [
    () => `busy(${1 + below(4)})`,
    () => `busy(${1 + below(4)})`,
    () => keep(`immediate(() => print(${prints++}))`),
    () => `${some()}?.${pick(["clear", "refresh", "refresh", "unref", "unref", "ref"])}()`,
  ];
  const statements = (depth, count) =>
    times(count, () => `${pick(depth > 0 && below(5) < 3 ? nesting : plain)(depth)};`).join(" ");
  return statements(3, 4 + below(4));
}

/**
 * Runs a program on the timers of the realm that this function's source is evaluated in. `block` is a busy wait.
 * Beside the order of the prints, it keeps the time that an ideal machine would show, which tells two things:
 * whether the program `races`, since two things happen at one time, and whether this run was `disturbed`.
 */
export function play(source, unit, block) {
  const record = { order: [], races: false, disturbed: false, units: 0 };
  const began = performance.now();
  /** What happens at each time. Only timers of one delay may share one. */
  const moments = new Map();
  const mark = (time, kind, start) => {
    const other = moments.get(time);
    if (other && (other.kind !== kind || !kind)) record.races = true;
    if (!other) moments.set(time, { kind, start });
    return moments.get(time).start;
  };
  const reach = (time) => {
    record.units = Math.max(record.units, time);
    if (performance.now() - began > (record.units + 0.75) * unit) record.disturbed = true;
  };
  const timer = (delay, beats, callback) => {
    let [due, fired, refreshes] = [0, 0, 0];
    const tick = () => {
      reach(due);
      const next = record.units + delay;
      callback();
      reach(0);
      if (beats === 1) return;
      if (++fired === beats) return clearInterval(handle);
      due = next;
      mark(due);
    };
    const handle = (beats === 1 ? setTimeout : setInterval)(tick, delay * unit);
    const started = () => {
      reach(0);
      due = record.units + delay;
      // Timers that are set together would race if a millisecond ended between them, so they share one start.
      handle._idleStart = mark(due, delay, handle._idleStart);
    };
    started();
    return {
      clear: () => clearTimeout(handle),
      refresh: () => refreshes++ < 2 && started(handle.refresh()),
      ref: () => handle.ref(),
      unref: () => handle.unref(),
    };
  };
  const immediate = (callback) => {
    const handle = setImmediate(callback);
    // An unreferenced immediate runs whenever anything wakes Node, so it has no ideal time.
    return { clear: () => clearImmediate(handle), refresh() {}, ref() {}, unref() {} };
  };
  const busy = (units) => {
    block(units * unit);
    reach(record.units + units);
    mark(record.units);
  };
  const print = (label) => {
    reach(0);
    record.order.push(label);
  };
  const sleep = (delay) => new Promise((wake) => timer(delay, 1, wake));
  const tools = { h: [], timer, immediate, busy, print, sleep };
  new Function(...Object.keys(tools), source)(...Object.values(tools));
  return record;
}
