// What Snake says around its rules.

import assert from "node:assert/strict";
import { test } from "node:test";
import { arcade } from "../../lessons/snake/game/arcade.js";
import { RIGHT, UP } from "../../lessons/snake/game/kit.js";
import { Screen } from "../../lessons/snake/game/screen.js";

const DATE = "2027-03-18";

/** Eats the day's first fruit and runs into the edge. Gives what was written while playing, and at the end. */
function play(t, { rival, kept, isTouch = false }) {
  const text = t.mock.method(Screen.prototype, "text", () => {});
  t.mock.method(Screen.prototype, "show", () => {});
  const written = () => new Set(text.mock.calls.map((call) => call.arguments[0]));
  const game = arcade(DATE, rival);
  const visit = game.create(1, { isTouch, recall: () => kept, remember() {} });
  for (let tick = 0; !visit.game.over; tick++) {
    game.draw(visit);
    game.update(visit, [tick < 20 ? UP : RIGHT]);
  }
  const playing = written();
  text.mock.resetCalls();
  game.draw(visit);
  return { playing, end: written() };
}

test("passing the best score is cheered at once, and again at the end", (t) => {
  const { playing, end } = play(t, { rival: () => ({ score: 5, replay: "" }) });
  assert.ok(playing.has("NEW BEST!") && end.has("NEW BEST!") && end.has("SPACE: AGAIN"), `${[...end]}`);
});

test("a lesser game is not, and a touch screen is told of its own button", (t) => {
  const { playing, end } = play(t, { rival: () => ({ score: 500, replay: "" }), isTouch: true });
  assert.ok(playing.has("+10") && !playing.has("NEW BEST!") && end.has("GAME OVER") && end.has("A: AGAIN"));
});

test("a kept game that is damaged or of another day is no ghost", (t) => {
  for (const kept of [`${DATE} not-a-replay`, DATE, `2027-03-17 ${"1".repeat(20)}${"8".repeat(99)}`]) {
    const { playing } = play(t, { kept });
    assert.ok(playing.has("+10") && !playing.has("GHOST 0"), kept);
  }
});
