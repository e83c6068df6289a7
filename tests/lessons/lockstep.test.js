// What the course's lockstep does with messages that its parity block never sends.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Guest } from "../../lessons/snake/net/guest.js";
import { Host } from "../../lessons/snake/net/host.js";
import { Lab } from "../../lessons/snake/net/lab.js";
import { snakeVs } from "../../lessons/snake/versus/rules.js";

const steps = (...items) => ({ type: "play", steps: { from: 0, items }, inputs: 0, hashes: 0, late: [] });
const GARBAGE = [
  "{",
  ...[
    null,
    [],
    { type: "constructor" },
    { type: "play" },
    { type: "play", inputs: { from: -1, items: [] }, hashes: { from: 0, items: [] }, steps: 0 },
    { type: "goodbye", padding: "x".repeat(70_000) },
    { type: "stop", state: { status: "running" } },
    steps({ players: [0, 99], leaving: [] }),
    steps({ players: [0], leaving: [] }),
    steps({ players: [0, 0], leaving: [2] }),
  ].map((message) => JSON.stringify(message)),
];

test("a message that makes no sense changes nothing", () => {
  const play = (texts) => {
    const lab = new Lab(snakeVs, {});
    for (const text of texts) {
      lab.peers[0].receive(0, 1, text);
      lab.peers[1].receive(0, 0, text);
    }
    for (let tick = 0; tick < 20; tick++) lab.update([2, 1]);
    return lab.report();
  };
  for (const text of GARBAGE) assert.deepEqual(play([text]), play([]), text.slice(0, 80));
});

test("a room seats guests with their latest heroes, until it is full or has started", () => {
  const rules = { ...snakeVs, maxPlayers: 2, heroes: ["cat", "dog"] };
  const host = new Host(rules, "cat");
  const ask = (address, guest) => {
    const [{ text }] = guest.tick(0);
    host.receive(0, address, text);
    for (const answer of host.tick(0)) if (answer.to === address) guest.receive(0, 0, answer.text);
    return { text, reason: guest.state.reason };
  };
  assert.equal(ask(1, new Guest(rules, "eel", 0)).reason, "hero");
  const guest = new Guest(rules, "cat", 0);
  const earlier = ask(2, guest).text;
  guest.pickHero("dog");
  ask(2, guest);
  host.receive(0, 2, earlier);
  assert.deepEqual(host.heroIds(), ["cat", "dog"]);
  assert.equal(ask(3, new Guest(rules, "cat", 0)).reason, "full");
  host.start(0, 1);
  assert.equal(ask(4, new Guest(rules, "cat", 0)).reason, "started");
});
