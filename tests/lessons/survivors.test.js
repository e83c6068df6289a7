// What the Survivors course says of its game, beyond what `check` can see.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { RIGHT } from "../../lessons/snake/game/kit.js";
import { HEROES } from "../../lessons/survivors/game/content.js";
import { survivors } from "../../lessons/survivors/game/couch.js";
import { hash } from "../../lessons/survivors/game/hash.js";
import { pilot } from "../../lessons/survivors/game/pilot.js";
import { solo } from "../../lessons/survivors/game/solo.js";
import { team } from "../../lessons/survivors/game/team.js";
import { newWorld, soloInput, step } from "../../lessons/survivors/game/world.js";
import { FIGURES, FOLDER } from "../../scripts/survivors-figures.js";

const COURSE = new URL("../../lessons/survivors/", import.meta.url);
const unixLines = (text) => text.replaceAll("\r\n", "\n");
const read = (name, folder) => unixLines(readFileSync(new URL(name, folder), "utf8"));

test("the figures show what the game's code does today", () => {
  for (const [name, picture] of Object.entries(FIGURES)) {
    assert.equal(
      read(name, FOLDER),
      picture,
      `${name} is outdated: run \`node scripts/survivors-figures.js\``,
    );
  }
});

test("each co-op rule is an exercise that starts from the one-hero rule", () => {
  const lessons = readdirSync(COURSE).filter((name) => name.endsWith(".md"));
  const text = lessons.map((name) => read(name, COURSE)).join("");
  const starters = [...text.matchAll(/```js exercise becomes=.*?export (.*?)\n```/gs)].map(
    ([, code]) => code,
  );
  const replaced = Object.keys(solo).filter((name) => team[name] !== solo[name]);
  assert.deepEqual(starters.sort(), replaced.map((name) => unixLines(String(solo[name]))).sort());
});

test("a lone hero's whole run is the same under both sets of rules", () => {
  for (const { id } of HEROES) {
    const [before, after] = [solo, team].map((rules) => {
      const world = newWorld(rules, [id], 5);
      while (!world.outcome) step(world, soloInput(pilot(world, 0)));
      return world;
    });
    assert.ok(before.level > 2);
    assert.equal(hash(after), hash(before), id);
  }
});

/** The heroes after P1 has held right for that many ticks. */
function heroesAfter(ticks, options) {
  const game = survivors(team, { heroIds: ["mage"], ...options });
  const couch = game.create(1, { isTouch: false });
  for (let tick = 0; tick < ticks; tick++) game.update(couch, [RIGHT]);
  return couch.world.heroes;
}

test("a delay holds the inputs back by that many ticks", () => {
  assert.equal(heroesAfter(4, { delay: 4 })[0].x, 0);
  assert.equal(heroesAfter(10, { delay: 4 })[0].x, heroesAfter(6)[0].x);
});

test("bots take the free slots, and walk by themselves", () => {
  const bots = ["knight", "cleric", "ranger", "knight"];
  const [start, later] = [0, 90].map((ticks) => heroesAfter(ticks, { bots }));
  assert.deepEqual(
    later.map((hero) => hero.kind.id),
    ["mage", "knight", "cleric", "ranger"],
  );
  assert.notEqual(later[1].x, start[1].x);
});
