/** Writes messages in order, where the state of a promise can only be had by waiting for it. */

import type { Host } from "../host.ts";

/** Makes a message, line end included. It may be asked again once more is known. */
export type Message = (host: Host) => string;

type State = ReturnType<NonNullable<Host["promise"]>>;

/** A writer for a browser. A message with a promise in it, and all after it, come out a microtask late. */
export function patientWriter(host: Host): (message: Message) => void {
  const queue: { text?: string }[] = [];
  return (message) => {
    const slot: { text?: string } = {};
    const states = new Map<object, State>();
    const attempt = () => {
      const known = states.size;
      const text = message({ ...host, promise: (promise) => states.get(promise) ?? watch(promise, states) });
      // A settled promise has queued its callback by now, and one that settles later queues it after this.
      if (states.size > known) Promise.resolve().then(attempt);
      else slot.text = text;
      while (queue[0]?.text !== undefined) host.write(queue.shift()?.text as string);
    };
    attempt();
    if (slot.text === undefined || queue.length) queue.push(slot);
    else host.write(slot.text);
  };
}

function watch(promise: object, states: Map<object, State>): State {
  states.set(promise, ["pending"]);
  Promise.prototype.then.call(
    promise,
    (value) => states.set(promise, ["fulfilled", value]),
    (reason) => states.set(promise, ["rejected", reason]),
  );
  return ["pending"];
}
