// Draws the Snake course's figures from the game's own code. Run it to rewrite lessons/snake/figures/.

import { mkdirSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Arena } from "../lessons/snake/game/arena.js";
import { Clock } from "../lessons/snake/game/clock.js";
import { crash } from "../lessons/snake/game/crash.js";
import { FONT, spell } from "../lessons/snake/game/font.js";
import { A, DIRS, DOWN, LEFT, moved, RIGHT, same, UP } from "../lessons/snake/game/kit.js";
import { RECIPE } from "../lessons/snake/game/music.js";
import * as ink from "../lessons/snake/game/palette.js";
import { RATE, Snake } from "../lessons/snake/game/snake.js";
import { SAMPLE_RATE, square, tone, triangle } from "../lessons/snake/game/sound.js";
import { turn } from "../lessons/snake/game/turn.js";
import { fresh } from "../lessons/snake/net/wire.js";
import { Trail } from "../lessons/snake/versus/trail.js";

const { BLUE, GREEN, GREY, LIME, NIGHT, ORANGE, PALETTE, RED, SLATE, TILE, WHITE, YELLOW } = ink;
const WIDTH = 400;
const MARKS = {
  C: LIME,
  s: GREEN,
  "*": RED,
  "#": GREY,
  ".": TILE,
  A: LIME,
  a: GREEN,
  b: BLUE,
  B: BLUE,
  x: RED,
};

const round = (n) => Math.round(n * 10) / 10;
const times = (length, make) => Array.from({ length }, (_, i) => make(i));
const box = (x, y, width, height, colour) =>
  `<rect x="${round(x)}" y="${round(y)}" width="${round(width)}" height="${round(height)}" rx="2" fill="${PALETTE[colour]}"/>`;
const text = (x, y, words, colour = WHITE, anchor = "middle") =>
  `<text x="${round(x)}" y="${round(y + 5)}" fill="${PALETTE[colour]}" text-anchor="${anchor}">${words}</text>`;
const line = (points, colour) =>
  `<polyline points="${points.flat().map(round).join(" ")}" fill="none" stroke="${PALETTE[colour]}" stroke-width="2"/>`;

/** A box with a label in it. */
const tile = (x, y, width, height, colour, label = "") => [
  box(x + 1, y + 1, width - 2, height - 2, colour),
  label === ""
    ? []
    : text(x + width / 2, y + height / 2, label, [TILE, SLATE].includes(colour) ? WHITE : NIGHT),
];

/** A text board as squares. `label` gives the words on a cell. */
const grid = (board, left, top, size, label = () => "") =>
  board
    .split("\n")
    .map((row, y) =>
      [...row].map((mark, x) =>
        tile(left + x * size, top + y * size, size, size, MARKS[mark], label({ x, y }, mark)),
      ),
    );

/** Each figure has the game's dark background, so it reads the same in both themes. */
const figure = (height, ...parts) =>
  [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" height="${height}" font-family="system-ui, sans-serif" font-size="14">`,
    `<rect width="${WIDTH}" height="${height}" rx="8" fill="${PALETTE[NIGHT]}"/>`,
    ...parts.flat(Infinity),
    "</svg>\n",
  ].join("\n");

function board() {
  const game = new Snake({ cols: 11, rows: 5, seed: 1 });
  return figure(
    212,
    grid(game.board, 52, 48, 30, (_, mark) => (mark === "." ? "" : mark)),
    times(11, (x) => text(67 + x * 30, 36, x, GREY)),
    times(5, (y) => text(40, 63 + y * 30, y, GREY)),
    text(62, 15, "x →", WHITE, "start"),
    text(18, 63, "y"),
    text(18, 81, "↓"),
  );
}

function ticks() {
  const game = new Snake({ fruit: false });
  const marks = times(24, (i) => {
    const [head] = game.body;
    game.update(0);
    const x = 16 + i * 15;
    if (same(head, game.body[0])) return tile(x, 36, 15, 26, SLATE);
    return [tile(x, 36, 15, 26, LIME), text(x + 7, 22, "step", LIME), text(x + 7, 76, game.tick)];
  });
  return figure(120, marks, text(23, 76, 1), text(200, 102, "Each box is one tick.", GREY));
}

const canvas = () =>
  figure(
    262,
    box(50, 34, 300, 200, TILE),
    box(150, 94, 20, 20, LIME),
    line([50, 94, 150, 94], YELLOW),
    line([150, 34, 150, 94], BLUE),
    text(98, 107, "x = 100", YELLOW),
    text(158, 62, "y = 60", BLUE, "start"),
    text(180, 104, "fillRect(100, 60, 20, 20)", LIME, "start"),
    text(50, 20, "0, 0"),
    text(350, 247, "300, 200"),
  );

function pixels() {
  const colourOf = (i) => (i === 10 ? LIME : [SLATE, BLUE, ORANGE][Math.floor(i / 6)]);
  return figure(
    204,
    times(18, (i) => tile(30 + (i % 6) * 30, 16 + Math.floor(i / 6) * 30, 30, 30, colourOf(i), i)),
    text(226, 50, "x = 4, y = 1", LIME, "start"),
    text(226, 72, "1 × 6 + 4 = 10", LIME, "start"),
    times(18, (i) => tile(11 + i * 21, 132, 21, 30, colourOf(i), i)),
    times(3, (y) => text(74 + y * 126, 180, `row ${y}`)),
  );
}

function letter() {
  const rows = [...FONT.A].map((digit, y) => {
    const lit = [4, 2, 1].filter((_, x) => spell(digit)[x] === "#");
    return [
      times(3, (x) => tile(80 + x * 30, 34 + y * 30, 30, 30, spell(digit)[x] === "#" ? LIME : TILE)),
      text(280, 49 + y * 30, `${lit.join(" + ")} =`, GREY, "end"),
      text(294, 49 + y * 30, digit),
    ];
  });
  return figure(
    198,
    rows,
    [4, 2, 1].map((worth, x) => text(95 + x * 30, 20, worth, YELLOW)),
  );
}

function jar() {
  const clock = new Clock();
  const [floor, scale, tick] = [214, 1.7, 1000 / RATE];
  const bars = [16, 17, 17, 16, 70, 17, 50].map((ms, i) => {
    const [x, kept] = [78 + i * 44, clock.jar];
    const count = clock.advance(ms);
    return [
      box(x, floor - kept * scale, 30, kept * scale, GREY),
      box(x, floor - (kept + ms) * scale, 30, ms * scale, BLUE),
      text(x + 15, floor + 14, `+${ms}`, BLUE),
      text(x + 15, floor + 36, count, LIME),
    ];
  });
  const levels = [1, 2, 3].map((count) => {
    const y = floor - count * tick * scale;
    return [line([70, y, 386, y], SLATE), text(62, y, `${Math.round(count * tick)} ms`, GREY, "end")];
  });
  return figure(
    268,
    levels,
    bars,
    text(62, floor + 14, "ms", BLUE, "end"),
    text(62, floor + 36, "ticks", LIME, "end"),
    text(78, 18, "■ left over", GREY, "start"),
    text(178, 18, "■ added by this frame", BLUE, "start"),
  );
}

function mask() {
  const buttons = Object.entries({ A, RIGHT, LEFT, DOWN, UP });
  const rows = Object.entries({ UP, RIGHT, "UP | RIGHT": UP | RIGHT }).map(([name, value], y) => [
    text(92, 72 + y * 36, name, WHITE, "end"),
    buttons.map(([, bit], x) =>
      tile(100 + x * 50, 56 + y * 36, 50, 32, value & bit ? LIME : TILE, value & bit ? 1 : 0),
    ),
    text(358, 72 + y * 36, `= ${value}`, WHITE, "start"),
  ]);
  const heads = buttons.map(([name, bit], x) => [
    text(125 + x * 50, 20, name, GREY),
    text(125 + x * 50, 40, bit, YELLOW),
  ]);
  return figure(176, heads, rows);
}

function queue() {
  const game = new Snake({
    cols: 6,
    rows: 3,
    start: { x: 2, y: 0 },
    dir: DIRS[3],
    fruit: { x: 3, y: 0 },
    interval: 1,
  });
  game.update(RIGHT);
  game.fruit = null;
  const moment = (top, changed, colour) => [
    grid(game.board, 16, top, 22),
    game.body.map(({ x, y }, i) => [
      text(193 + i * 54, top + 2, `[${i}]`, GREY),
      tile(166 + i * 54, top + 14, 54, 30, i === changed ? colour : GREEN, `${x}, ${y}`),
    ]),
  ];
  const before = moment(20, 3, ORANGE);
  game.update(DOWN);
  return figure(
    214,
    before,
    text(355, 78, "pop()", ORANGE),
    times(3, (i) => line([193 + i * 54, 68, 247 + i * 54, 118], GREY)),
    moment(130, 0, YELLOW),
    text(193, 188, "unshift()", YELLOW),
  );
}

function neck() {
  const game = new Snake({ cols: 7, rows: 3, fruit: false, dir: DIRS[3] });
  const verdicts = DIRS.map((way, bit) => {
    const { x, y } = moved(game.body[0], way);
    const isTaken = same(turn(game.dir, game.dir, 1 << bit), way);
    return tile(60 + x * 40, 16 + y * 40, 40, 40, isTaken ? BLUE : RED, isTaken ? "↑↓←→"[bit] : "✕");
  });
  return figure(
    152,
    grid(game.board, 60, 16, 40, (_, mark) => (mark === "C" ? "C" : "")),
    verdicts,
  );
}

function crashes() {
  const arena = new Arena({ map: "...x.\n....." });
  const body = [2, 1, 1, 2].map((x, i) => ({ x, y: i >> 1 }));
  const verdicts = [DIRS[0], DIRS[1], DIRS[3]].map((way) => {
    const head = moved(body[0], way);
    const hit = crash(arena, body, head);
    return text(
      88 + head.x * 56,
      72 + head.y * 56 + (head.y < 0 ? 12 : 0),
      hit ?? "safe",
      hit === "edge" ? RED : NIGHT,
    );
  });
  const picture = arena.draw(["#", arena.walls], ["s", body], ["C", [body[0]]]);
  return figure(
    172,
    grid(picture, 60, 44, 56, (_, mark) => (mark === "C" ? "head" : "")),
    verdicts,
  );
}

function flood() {
  const arena = new Arena({ map: "...x.....\n.p.x..xxx\n......x..\n...x..x.." });
  const steps = new Map([[arena.index(arena.start), 0]]);
  for (const [index, count] of steps) {
    const near = DIRS.map((dir) => moved(arena.cells[index], dir)).filter((cell) => arena.isFloor(cell));
    for (const cell of near) if (!steps.has(arena.index(cell))) steps.set(arena.index(cell), count + 1);
  }
  const cells = arena.cells.map((cell, index) => {
    const wet = steps.get(index) === 0 ? WHITE : BLUE;
    const dry = arena.isFloor(cell) ? TILE : GREY;
    return tile(29 + cell.x * 38, 16 + cell.y * 38, 38, 38, steps.has(index) ? wet : dry, steps.get(index));
  });
  return figure(208, cells, text(200, 188, "Steps from the start. Grey cells are walls.", GREY));
}

function waves() {
  const count = 160;
  const pitch = (4 * SAMPLE_RATE) / count;
  const steady = (wave) => times(count, (i) => wave(((i * pitch) / SAMPLE_RATE) % 1));
  const fading = [...tone({ from: pitch, seconds: count / SAMPLE_RATE, wave: square, volume: 1 })];
  const plots = Object.entries({ square: steady(square), triangle: steady(triangle), fading });
  return figure(
    222,
    plots.map(([name, samples], row) => {
      const middle = 40 + row * 70;
      const points = samples.map((sample, i) => [104 + i * 1.75, middle - sample * 22]);
      return [
        text(14, middle, name, WHITE, "start"),
        text(96, middle - 22, "1", GREY, "end"),
        text(96, middle + 22, "−1", GREY, "end"),
        line([104, middle, 384, middle], SLATE),
        line(points, LIME),
      ];
    }),
  );
}

function scale() {
  const isBlack = (note) => [1, 4, 6, 9, 11].includes(note % 12);
  const notes = times(18, (note) => note);
  const keys = notes
    .filter((note) => !isBlack(note))
    .map((note, i) => {
      const x = 13 + i * 34;
      const white = [
        tile(x, 16, 34, 100, RECIPE.scale.includes(note) ? LIME : WHITE),
        text(x + 17, 100, note, NIGHT),
      ];
      return { white, black: isBlack(note - 1) ? box(x - 10, 16, 20, 58, NIGHT) : [] };
    });
  return figure(
    132,
    keys.map(({ white }) => white),
    keys.map(({ black }) => black),
  );
}

function meeting(captions) {
  const starts = [
    { x: 2, y: 0, dir: 3 },
    { x: 4, y: 0, dir: 2 },
  ];
  const [before, oneByOne, together] = times(3, () => new Trail({ cols: 7, rows: 1, starts }, 2));
  for (const snake of oneByOne.players) {
    const head = moved(snake.body[0], snake.dir);
    if (oneByOne.blocked(head)) snake.alive = false;
    else oneByOne.advance(snake, head);
  }
  together.update([0, 0]);
  return figure(
    156,
    [before, oneByOne, together].map((game, row) => [
      text(140, 34 + row * 44, captions[row], WHITE, "end"),
      grid(game.board(), 152, 18 + row * 44, 32, (_, mark) => ({ A: "A", B: "B", x: "✕" })[mark]),
    ]),
  );
}

function batch() {
  const list = [0, 1, 1, 8];
  const message = { from: 2, items: [1, 8, 4, 2] };
  const repeats = message.items.length - fresh(message, list.length).length;
  const at = (index, top, colour, label) => tile(110 + index * 44, top, 44, 32, colour, label);
  return figure(
    152,
    text(98, 20, "index", GREY, "end"),
    times(6, (i) => text(132 + i * 44, 20, i, GREY)),
    text(98, 52, "list", WHITE, "end"),
    list.map((item, i) => at(i, 36, BLUE, item)),
    text(98, 94, "items", WHITE, "end"),
    message.items.map((item, i) => at(message.from + i, 78, i < repeats ? SLATE : LIME, item)),
    text(154, 94, `from: ${message.from}`, YELLOW),
    text(242, 128, "repeats", GREY),
    text(330, 128, "new", LIME),
  );
}

export const FOLDER = new URL("../lessons/snake/figures/", import.meta.url);

/** The text of each file, by its name. */
export const FIGURES = {
  "batch.svg": batch(),
  "board.svg": board(),
  "canvas.svg": canvas(),
  "crash.svg": crashes(),
  "flood.svg": flood(),
  "jar.svg": jar(),
  "letter.svg": letter(),
  "mask.svg": mask(),
  "meeting.es.svg": meeting(["Antes", "De una en una", "A la vez"]),
  "meeting.svg": meeting(["Before", "One at a time", "Together"]),
  "neck.svg": neck(),
  "pixels.svg": pixels(),
  "queue.svg": queue(),
  "scale.svg": scale(),
  "ticks.svg": ticks(),
  "waves.svg": waves(),
};

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  mkdirSync(FOLDER, { recursive: true });
  for (const [name, svg] of Object.entries(FIGURES)) writeFileSync(new URL(name, FOLDER), svg);
}
