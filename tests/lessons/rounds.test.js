// The rounds of a room, on a clock and a network of the test's own.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DOWN, LEFT, RIGHT, UP } from "../../lessons/snake/game/kit.js";
import { Snake } from "../../lessons/snake/game/snake.js";
import { Turns } from "../../lessons/snake/game/turns.js";
import { Network } from "../../lessons/snake/net/network.js";
import { Organiser } from "../../lessons/snake/net/organiser.js";
import { Visitor } from "../../lessons/snake/net/visitor.js";
import { face } from "../../lessons/snake/versus/face.js";
import { snakeVs } from "../../lessons/snake/versus/rules.js";
import { Versus } from "../../lessons/snake/versus/versus.js";

/** A host and two guests of Snake VS, in which nobody steers. */
function room(conditions) {
  const network = new Network(conditions, 1);
  const members = ["Ada", "Bob", "Cleo"].map((name, id) => ({ id, name, away: false }));
  let now = 0;
  const sides = members.map(({ id }) => {
    const send = (to, text) => network.send(now, { from: id, to, text });
    return new (id ? Visitor : Organiser)({ id, members, send }, snakeVs, "snake", face.points);
  });
  const [host] = sides;
  host.membersChanged(now);
  const runUntil = (isDone, each = () => {}) => {
    for (const deadline = now + 60_000; !isDone(); now += 1000 / 30) {
      assert.ok(now < deadline, `never: ${isDone}`);
      for (const { from, to, text } of network.deliver(now)) sides[to].receive(now, from, text);
      for (const side of sides) side.tick(now, 0);
      each();
    }
  };
  const play = (each) => {
    host.start(now, 7);
    runUntil(() => sides.every(({ notice }) => notice.round === host.notice.round && notice.outcome), each);
  };
  const stall = (milliseconds) => {
    now += milliseconds;
  };
  return { sides, host, play, stall };
}

test("the input delay covers the measured round trip, so the game does not stutter", () => {
  const delays = [0, 100, 250].map((latency) => {
    const { host, play } = room({ latency });
    let waits = 0;
    play(() => {
      if (host.round.peer.state.status === "waiting" && host.round.peer.session.step > 40) waits++;
    });
    assert.deepEqual([host.notice.outcome, waits], ["agreed", 0], `${latency} ms`);
    return host.round.peer.session.setup.inputDelay;
  });
  assert.ok(delays[0] <= 5 && delays[0] < delays[1] && delays[1] < delays[2], `${delays}`);
});

test("rematches keep the slots and add up, however many messages are lost", () => {
  const { sides, host, play } = room({ latency: 20, jitter: 200, loss: 30 });
  for (const rounds of [1, 2, 3]) {
    play();
    const { game } = host.round.peer.session;
    for (const [slot, { round, notice }] of sides.entries()) {
      assert.equal(round.peer.slot, slot);
      assert.equal(notice.totals.find(({ id }) => id === slot).points, rounds * face.points(game, slot));
    }
  }
});

test("a game that differs only after the last regular check is found out, and earns nothing", () => {
  const { sides, host, play } = room({ latency: 20 });
  play(() => {
    const { session } = sides[2].round?.peer ?? {};
    if (session?.step === 70) snakeVs.corrupt(session.game);
  });
  assert.ok(host.round.peer.session.game.tick < 120);
  assert.deepEqual([host.notice.outcome, host.notice.totals], ["desync", []]);
});

test("the guests hear the result even if the host stalls as soon as it has one", () => {
  // The result falls at another point between two notices with each latency.
  for (const latency of [0, 20, 40, 60, 80]) {
    const { sides, host, play, stall } = room({ latency });
    let hasStalled = false;
    play(() => {
      if (hasStalled || !host.notice.outcome) return;
      stall(4000);
      hasStalled = true;
    });
    assert.deepEqual(
      sides.map(({ notice }) => notice.outcome),
      Array(3).fill("agreed"),
    );
  }
});

/** Where a snake's head goes over four steps of 8 ticks, given the buttons that are held from tick `from` on. */
function headings(buttons, from) {
  const [game, turns] = [new Snake({ cols: 20, rows: 20, fruit: false, dir: { x: 1, y: 0 } }), new Turns()];
  const seen = [];
  for (let tick = 0; tick < 32; tick++) {
    game.update(turns.mask(buttons[Math.min(tick - from, buttons.length - 1)] ?? 0, game.dir));
    if (game.dir !== seen.at(-1)) seen.push(game.dir);
  }
  return seen.map(({ x, y }) => (x ? ["left", "", "right"][x + 1] : ["up", "", "down"][y + 1])).join(" ");
}

test("every quick turn is taken, wherever it falls between two steps", () => {
  for (let from = 1; from <= 8; from++) {
    assert.equal(headings([UP, LEFT, 0], from), "right up left");
    assert.equal(headings([RIGHT, RIGHT | UP, RIGHT], from), "right up");
    assert.equal(headings([LEFT, 0, DOWN, 0, RIGHT, 0], from), "right down right");
  }
});

test("and so it is when the masks apply some steps later", () => {
  for (let from = 0; from < 7; from++) {
    const [game, view] = [new Versus({ players: 2, seed: 1 }), face.open({ slot: 0 })];
    const pending = Array(9).fill(0);
    while (game.tick < 35) {
      pending.push(view.input(game, [UP, LEFT][game.tick - from] ?? 0, [...pending]));
      game.update([pending.shift(), 0]);
    }
    const [head] = game.players[0].body;
    assert.deepEqual([head.y, game.players[0].dir.x], [2, -1], `from tick ${from}`);
  }
});
