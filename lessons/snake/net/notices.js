// What a room says besides lockstep's packets. The host posts notices, and each guest answers every one.

import { count, listOf, shape, text } from "./wire.js";

const orNull = (fits) => (value) => value === null || fits(value);
const player = { id: count, name: text };

export const NOTICE = new Map([
  ["notice", shape({
    sent: Number.isFinite, // comes back in the answer, which measures the round trip
    picks: listOf(shape({ id: count, hero: text })),
    round: count, // 0 before the first
    players: listOf(shape(player)), // those who are invited, and from the start those who play, by slot
    outcome: orNull(text), // null until the round is "agreed", "desync" or "calledOff"
    trip: count, // the round trip that the delay was chosen for
    totals: listOf(shape({ ...player, points: Number.isFinite })),
  })],
]);

export const ANSWER = new Map([
  ["answer", shape({
    sent: orNull(Number.isFinite),
    hero: text,
    ended: count, // the latest round that has ended for this guest
    hash: orNull(count), // of that round's game, if it was played to its end
  })],
]);
