// What peers say to each other. Every message is one JSON text.

import { newItems } from "./receiver.js";

/** The host's address. */
export const HOST = 0;
/** The most items of one list in one message. */
export const MAX_BATCH = 64;
/** Milliseconds of stalling or silence after which a peer is given up on. */
export const TIMEOUT = 10_000;
const MAX_LENGTH = 65_536;

/** The oldest items not acknowledged yet. */
export const batch = (list, acked) => ({
  from: acked,
  items: list.slice(acked, acked + MAX_BATCH),
});

/** The items that continue a list this long. An oversized batch is cut. */
export const fresh = ({ from, items }, length) =>
  newItems({ from, items: items.slice(0, MAX_BATCH) }, length);

/** An acknowledgement never goes back, and never passes what was sent. */
export const acknowledge = (acked, claimed, list) =>
  Math.min(Math.max(acked, claimed), list.length);

/** A message, ready to send to the peer at that address. */
export const packet = (to, message) => ({ to, text: JSON.stringify(message) });

export const count = (value) => Number.isInteger(value) && value >= 0;
export const text = (value) => typeof value === "string";
export const listOf = (fits) => (value) => Array.isArray(value) && value.every(fits);
const batchOf = (fits) => shape({ from: count, items: listOf(fits) });

export function shape(fields) {
  const entries = Object.entries(fields);
  return (value) => entries.every(([key, fits]) => fits(value?.[key]));
}

/** The messages that a host takes, by `type`. It checks inputs later, as a bad one removes its sender. */
export const TO_HOST = new Map([
  ["join", shape({ content: count, hero: text, picks: count })],
  ["play", shape({ inputs: batchOf(() => true), hashes: batchOf(count), steps: count })],
  ["goodbye", shape({})],
]);

const step = (value) => Array.isArray(value?.players) && listOf(count)(value.leaving);
const setup = shape({ heroIds: listOf(text), seed: count, inputDelay: count });

/** The messages that a guest takes, by `type`. */
export const TO_GUEST = new Map([
  ["room", shape({ slot: count, heroIds: listOf(text) })],
  ["start", shape({ slot: count, setup })],
  ["play", shape({ steps: batchOf(step), inputs: count, hashes: count, late: listOf(count) })],
  ["stop", shape({ state: shape({ status: text }) })],
]);

/** The message in a text, or null if it is none of those kinds. */
export function decode(kinds, json) {
  if (json.length > MAX_LENGTH) return null;
  try {
    const message = JSON.parse(json);
    return kinds.get(message.type)?.(message) ? message : null;
  } catch {
    return null;
  }
}
