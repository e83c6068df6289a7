// Draws the Survivors course's figures, with numbers from the game's own code.
// `node scripts/survivors-figures.js` writes them, and a test makes sure that they are current.

import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { A, DOWN, LEFT, RIGHT, Rng, UP } from "../lessons/snake/game/kit.js";
import { byId, ENEMIES, RING } from "../lessons/survivors/game/content.js";
import { around, distance2, scaled, stage, step } from "../lessons/survivors/game/rules.js";
import { COLOURS, GOLD, GREY, WHITE } from "../lessons/survivors/game/screen/paint.js";
import { spawnTarget } from "../lessons/survivors/game/team/spawn.js";

export const FOLDER = new URL("../lessons/survivors/figures/", import.meta.url);

/** Narrow enough to be read on a phone. The dark ground suits both themes. */
const WIDTH = 400;
const [BLUE, ORANGE, GREEN] = COLOURS;
const DIM = "#5d6889";

const svg = (height, ...parts) =>
  [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" height="${height}" font-family="system-ui, sans-serif" font-size="14" text-anchor="middle">`,
    `<rect width="${WIDTH}" height="${height}" rx="10" fill="#10141f"/>`,
    ...parts.flat(Infinity),
    "</svg>\n",
  ].join("\n");

const text = (x, y, words, colour = WHITE, anchor = "middle") =>
  `<text x="${x}" y="${y + 5}" fill="${colour}" text-anchor="${anchor}">${words}</text>`;
const line = (points, colour, extra = "") =>
  `<polyline points="${points.join(" ")}" fill="none" stroke="${colour}" stroke-width="2"${extra}/>`;
const dashed = (points, colour) => line(points, colour, ' stroke-dasharray="4 4"');
const dot = (x, y, colour, radius = 7) => `<circle cx="${x}" cy="${y}" r="${radius}" fill="${colour}"/>`;
const arrowDown = (x, top, end, colour) => [
  line([x, top, x, end], colour),
  line([x - 5, end - 6, x, end, x + 5, end - 6], colour),
];

/** Words in a box around a point. */
const card = (x, y, width, words, colour) => [
  `<rect x="${x - width / 2}" y="${y - 15}" width="${width}" height="30" rx="5" fill="#1a1f30" stroke="${colour}" stroke-width="2"/>`,
  text(x, y, words, colour === DIM ? GREY : WHITE),
];

function mask() {
  const held = UP | RIGHT;
  const bits = Object.entries({ A, RIGHT, LEFT, DOWN, UP }).map(([name, bit], place) => {
    const x = 104 + place * 62;
    const colour = held & bit ? GOLD : GREY;
    const digit = held & bit ? card(x, 86, 50, 1, GOLD) : card(x, 86, 50, 0, DIM);
    return [text(x, 26, name, colour), text(x, 52, bit, colour), digit];
  });
  const rows = Object.entries({ button: 26, worth: 52, bit: 86 });
  const labels = rows.map(([name, y]) => text(16, y, name, GREY, "start"));
  return svg(150, labels, bits, text(200, 126, `UP | RIGHT = ${UP} + ${RIGHT} = ${held}`));
}

function slots() {
  const row = (top, title, heroes) => [
    text(200, top, title, GOLD),
    heroes.map(([name, colour], slot) => {
      const x = 74 + slot * 126;
      return [
        text(x, top + 28, `P${slot + 1}'s input`, COLOURS[slot]),
        arrowDown(x, top + 40, top + 60, COLOURS[slot]),
        card(x, top + 80, 116, `${slot}: ${name}`, colour),
      ];
    }),
  ];
  const mage = ["mage", BLUE];
  const knight = ["knight", GREEN];
  return svg(
    270,
    row(24, "The ranger is marked as left", [mage, ["ranger (left)", DIM], knight]),
    row(156, "The ranger is removed", [mage, knight, ["nobody", DIM]]),
  );
}

function cursor() {
  const heroes = ["playing", "down", "playing"].map((status, slot) => ({ slot, status }));
  const world = { heroes, spawnCursor: 0 };
  const xOf = (slot) => 140 + slot * 100;
  const spawns = [1, 2, 3, 4].map((number) => {
    const y = 40 + number * 42;
    const from = world.spawnCursor;
    const { slot } = spawnTarget(world);
    return [
      text(14, y, `spawn ${number}`, GREY, "start"),
      from === slot ? [] : card(xOf(from), y, 76, "skipped", DIM),
      card(xOf(slot), y, 76, "gets it", COLOURS[slot]),
      text(xOf(from) - 48, y, "▸", GOLD),
    ];
  });
  const heads = heroes.map(({ slot, status }) => [
    text(xOf(slot), 24, `slot ${slot}`, COLOURS[slot]),
    text(xOf(slot), 44, status, GREY),
  ]);
  return svg(266, heads, spawns, text(200, 244, "▸ is the cursor before that spawn", GOLD));
}

function draws() {
  const rng = new Rng(7);
  const column = (x, draw, uses) => {
    const bat = Math.floor(draw / uses.length);
    const use = uses[draw % uses.length];
    return card(x, 60 + draw * 38, 138, `bat ${bat + 1}: ${use}`, use === "hero" ? DIM : COLOURS[bat]);
  };
  const rows = [0, 1, 2, 3, 4, 5].map((draw) => [
    text(46, 60 + draw * 38, rng.below(256), GOLD),
    column(160, draw, ["kind", "direction"]),
    column(312, draw, ["hero", "kind", "direction"]),
  ]);
  const heads = [text(46, 24, "Card", GOLD), text(160, 24, "Taking turns"), text(312, 24, "A random hero")];
  return svg(282, heads, rows);
}

function nearest() {
  const bat = { x: 0, y: 0 };
  const mage = { x: 50, y: 0 };
  const knight = { x: -30, y: 30 };
  const at = ({ x, y }) => [170 + x * 3, 50 + y * 3];
  const sum = (hero) => `${Math.abs(hero.x)}² + ${Math.abs(hero.y)}² = ${distance2(bat, hero)}`;
  return svg(
    206,
    line([at(bat), at(mage)], BLUE),
    line([at(bat), at(knight)], ORANGE),
    dashed([at(bat), at({ x: knight.x, y: 0 }), at(knight)], GREY),
    [dot(...at(bat), WHITE), dot(...at(mage), BLUE), dot(...at(knight), ORANGE)],
    [text(170, 28, "bat"), text(320, 28, "mage", BLUE), text(80, 162, "knight", ORANGE)],
    [text(245, 36, mage.x, GREY), text(120, 36, -knight.x, GREY), text(62, 95, knight.y, GREY)],
    [text(305, 76, sum(mage), BLUE), text(18, 184, `${sum(knight)}, so it is nearer`, ORANGE, "start")],
  );
}

function octagon() {
  const { speed } = byId(ENEMIES, "wolf");
  const zoom = 0.4;
  const moves = Array.from({ length: 257 }, (_, turn) => scaled(scaled(around(turn % 256), RING), speed));
  const points = moves.map(({ x, y }) => [200 + x * zoom, 138 + y * zoom].map((n) => n.toFixed(1)));
  return svg(
    320,
    `<circle cx="200" cy="138" r="${speed * zoom}" fill="none" stroke="${GREY}" stroke-width="2" stroke-dasharray="4 4"/>`,
    line(points, GOLD),
    [dot(200, 138, WHITE), text(200, 160, "wolf")],
    text(200, 278, "Solid: where scaled takes it", GOLD),
    text(200, 300, `Dashed: exactly ${speed} units away`, GREY),
  );
}

function freeze() {
  const world = stage({ heroIds: ["mage", "knight"], xp: 5 });
  const pickAt = [30, 120];
  const xOf = (tick) => 70 + tick * 2;
  const clocks = [[xOf(0), 180]];
  for (let tick = 1; tick <= 150; tick++) {
    step(world, { players: pickAt.map((at) => (at === tick ? { pick: { offer: 1, index: 0 } } : {})) });
    clocks.push([xOf(tick), 180 - world.clock * 2]);
  }
  const offers = world.heroes.map(({ slot, kind }) => {
    const y = 52 + slot * 38;
    const end = xOf(pickAt[slot]);
    return [
      text(14, y, kind.id, COLOURS[slot], "start"),
      dashed([end, y + 15, end, 190], DIM),
      card((xOf(1) + end) / 2, y, end - xOf(1), "offer", COLOURS[slot]),
      text(end + 8, y, "picks", COLOURS[slot], "start"),
    ];
  });
  return svg(
    224,
    text(190, 20, "Frozen while any offer is open"),
    offers,
    [text(14, 172, "clock", GOLD, "start"), line(clocks, GOLD), text(220, 164, "stays at 1", GOLD)],
    text(384, 116, world.clock, GOLD),
    [line([xOf(0), 190, xOf(150), 190], GREY), text(14, 206, "tick", GREY, "start")],
    [0, ...pickAt, 150].map((tick) => text(xOf(tick), 206, tick, GREY)),
  );
}

function hash() {
  const group = (top, name, colour, parts) => {
    const end = top + (parts.length - 1) * 36;
    return [
      parts.map((part, place) => card(140, top + place * 36, 250, part, colour)),
      line([276, top - 14, 284, top - 14, 284, end + 14, 276, end + 14], colour),
      text(294, (top + end) / 2, name, colour, "start"),
    ];
  };
  const always = ["clock, outcome, generator, kills", "the first hero", "level, XP", "enemies, shots, gems"];
  const inTeam = ["offer number, spawn cursor", "the other heroes", "everyone's pause and offer"];
  return svg(290, group(32, "Always", BLUE, always), group(186, "Teams only", ORANGE, inTeam));
}

/** Each figure's text, by its file's name. */
export const FIGURES = Object.fromEntries(
  [mask, slots, cursor, draws, nearest, octagon, freeze, hash].map((draw) => [`${draw.name}.svg`, draw()]),
);

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const [name, picture] of Object.entries(FIGURES)) writeFileSync(new URL(name, FOLDER), picture);
}
