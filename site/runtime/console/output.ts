/** Writes messages in order, where the state of a promise can only be had by waiting for it. */

import { type Host, shielded } from "../host.ts";
import { inspect } from "./inspect.ts";

/** Makes a message with this way to print values. It may be asked again once more is known. */
export type Pending = (host: Host, print: typeof inspect) => string;

type State = ReturnType<NonNullable<Host["promise"]>>;

/** A place in the output. It has its text once the states of its promises are known. */
type Slot = { text: string | undefined };

/** A writer for a browser. A message with a promise in it, and all after it, come out a microtask late. */
export function patientWriter(host: Host): (message: Pending) => void {
  const queue: Slot[] = [];
  host.backlog = () => queue.length;
  return (message) => {
    const slot: Slot = { text: undefined };
    const states = new Map<object, State>();
    const texts = new Map<unknown, string>();
    let unknown: object[];
    const promise = (value: object): State => {
      if (!states.has(value)) unknown.push(value);
      return states.get(value) ?? ["pending"];
    };
    // A value with no promise in it keeps its first text, since the program may change it meanwhile.
    const print: typeof inspect = (value, host, options) => {
      const before = unknown.length;
      const text = (!options && texts.get(value)) || inspect(value, host, options);
      if (!options && unknown.length === before) texts.set(value, text);
      return text;
    };
    const attempt = () => {
      unknown = [];
      const text = message({ ...host, promise }, print);
      if (unknown.length) learn(unknown, states, host, retry);
      else slot.text = text;
    };
    const retry = () =>
      shielded(host, () => {
        attempt();
        flush();
      });
    attempt();
    queue.push(slot);
    flush();
  };

  function flush(): void {
    while (queue[0]?.text !== undefined) host.write(queue.shift()?.text as string);
  }
}

/** Records the present states. A settled promise queues its callback at once, and so ahead of `done`. */
function learn(promises: object[], states: Map<object, State>, host: Host, done: () => void): void {
  let open = true;
  for (const promise of promises) {
    const record = (state: "fulfilled" | "rejected") => (value: unknown) =>
      open && shielded(host, () => states.set(promise, [state, value]));
    states.set(promise, ["pending"]);
    Promise.prototype.then.call(promise, record("fulfilled"), record("rejected"));
  }
  Promise.resolve().then(() => {
    open = false;
    done();
  });
}
