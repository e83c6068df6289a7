// The figures of the contest's course. Boards are played by the course's referee and its example bots.

import { board, Game, STEPS } from "../../lessons/contest/game/referee.js";
import * as search from "../../lessons/contest/game/ripple.js";
import { play, start } from "./match.js";
import { arrow, box, COLOURS, fullBoard, grid, group, svg, text } from "./svg.js";

const ARROWS = { up: "↑", right: "→", down: "↓", left: "←" };
const marksOf = (game) => board(game).replaceAll("\n", "");
const range = (length) => Array.from({ length }, (_, i) => i);
const signed = (number) => String(number).replace("-", "−");
const middleOf = ({ x, y }, side) => [(x + 0.5) * side, (y + 0.5) * side];

function moves() {
  const starts = [
    { x: 0, y: 1 },
    { x: 2, y: 1 },
  ];
  const cases = [
    ["An empty cell", "up"],
    ["Its own field", "left"],
    ["The opponent", "right"],
  ];
  const panels = cases.map(([title, direction], i) => {
    const game = new Game({ size: 3, starts });
    game.move({ player: 0, direction: "right" });
    const [before, fields] = [marksOf(game), game.fields[0]];
    const [[x, y], [dx, dy]] = [middleOf(game.positions[0], 32), STEPS[direction]];
    game.move({ player: 0, direction });
    return group(
      16 + i * 116,
      36,
      text(48, -18, title),
      grid(before, 3, 32),
      arrow([
        [x + dx * 9, y + dy * 9],
        [x + dx * 21, y + dy * 21],
      ]),
      text(48, 110, "↓"),
      group(0, 124, grid(marksOf(game), 3, 32)),
      text(48, 234, `done: ${game.done}`),
      text(48, 252, `fields: ${fields} → ${game.fields[0]}`),
    );
  });
  return svg(360, 304, panels);
}

/** A lane for each bot. A move starts at `from`, in µs, and takes its `thinking` and then 100 for the message. */
function lanes(list, scale) {
  const { blue, paleBlue, orange, paleOrange } = COLOURS;
  const boxes = list.map(({ player, from, thinking, number }) => {
    const [x, y, thought] = [20 + from * scale, player * 28, thinking * scale];
    return [
      thinking > 0 && box(x, y, thought, 24, [paleBlue, paleOrange][player]),
      box(x + thought, y, 100 * scale - 2, 24, [blue, orange][player]),
      text(x + thought + 50 * scale - 1, y + 12, number),
    ];
  });
  return [text(6, 12, "A"), text(6, 40, "B"), boxes];
}

function race(thinking, count) {
  const clocks = [0, 0];
  const made = [0, 0];
  return range(count).map(() => {
    const player = clocks[1] < clocks[0] ? 1 : 0;
    const from = clocks[player];
    clocks[player] += thinking[player] + 100;
    return { player, from, thinking: thinking[player], number: ++made[player] };
  });
}

function turns() {
  const inTurn = range(6).map((i) => ({
    player: i % 2,
    from: i * 100 + Math.ceil(i / 2) * 200,
    thinking: i % 2 ? 0 : 200,
    number: Math.floor(i / 2) + 1,
  }));
  return svg(
    360,
    226,
    text(16, 18, "The contest: a race", "start"),
    group(16, 34, lanes(race([200, 0], 16), 0.25)),
    text(16, 114, "Practice: taking turns", "start"),
    group(16, 130, lanes(inTurn, 0.25)),
    arrow([
      [36, 204],
      [300, 204],
    ]),
    text(324, 204, "time"),
  );
}

function clocks() {
  const scale = range(5).map((i) => text(20 + i * 75, 68, i * 150));
  return svg(
    360,
    146,
    box(36, 14, 14, 14, COLOURS.paleBlue),
    text(56, 21, "thinking", "start"),
    box(126, 14, 14, 14, COLOURS.blue),
    box(140, 14, 14, 14, COLOURS.orange),
    text(160, 21, "the message", "start"),
    group(16, 42, lanes(race([50, 0], 10), 0.5), scale),
    text(186, 130, "each bot's clock, in µs"),
  );
}

function mower() {
  const game = new Game({
    size: 6,
    starts: [
      { x: 0, y: 0 },
      { x: 0, y: 5 },
    ],
  });
  const bot = start("mower", 1);
  const path = [middleOf(game.positions[0], 30)];
  while (game.tick < 24) {
    game.move({ player: 0, direction: bot(game.done ?? undefined) });
    if (game.done) path.push(middleOf(game.positions[0], 30));
  }
  const unlabelled = (mark) => (mark === "A" ? { label: "" } : {});
  return svg(204, 204, group(12, 12, grid(marksOf(game), 6, 30, unlabelled), arrow(path)));
}

function paper() {
  const [size, width] = [4, 9];
  const panels = [
    ["top left", 0],
    ["bottom right", size - 1],
  ].map(([corner, at], i) => {
    const isOnBoard = (line) => line - size + at >= 0 && line - size + at < size;
    const marks = range(width * width).map((cell) => {
      if (cell === size * width + size) return "@";
      return isOnBoard(cell % width) && isOnBoard(Math.floor(cell / width)) ? "o" : ".";
    });
    return group(12 + i * 174, 34, text(81, -16, `A start at the ${corner}`), grid(marks, width, 18));
  });
  return svg(360, 208, panels);
}

function cells() {
  const [width, here] = [5, 12];
  const steps = { up: -width, right: 1, down: width, left: -1 };
  const look = (_, cell) => ({
    label: cell,
    fill:
      cell === here ? COLOURS.blue : Object.values(steps).includes(cell - here) ? COLOURS.green : undefined,
  });
  const sums = Object.entries(steps).map(([way, step], i) =>
    text(
      186,
      46 + i * 30,
      `${way}: ${here} ${step < 0 ? "−" : "+"} ${Math.abs(step)} = ${here + step}`,
      "start",
    ),
  );
  return svg(330, 184, group(12, 12, grid(".".repeat(width * width), width, 32, look)), sums);
}

function columns() {
  const size = 6;
  const xs = range(2 * size - 1).map((i) => i - size + 1);
  const cases = [
    ["At the start", 0, 0],
    ["After it has stood at x = 2", 0, 2],
    ["After it has also stood at x = −1", -1, 2],
  ];
  const strips = cases.map(([title, leftmost, rightmost], i) => {
    const markOf = (x) => {
      if (x >= leftmost && x <= rightmost) return "o";
      return Math.max(x, rightmost) - Math.min(x, leftmost) < size ? "." : "#";
    };
    const look = (mark, cell) => ({ label: mark === "#" ? "×" : signed(xs[cell]) });
    return group(15, 32 + i * 62, text(0, -14, title, "start"), grid(xs.map(markOf), xs.length, 30, look));
  });
  return svg(360, 200, strips);
}

function ripple() {
  const reached = search.ripple(search.EXAMPLE);
  const panels = [1, 2, 4, 7].map((ring, i) => {
    const look = (mark, cell) => {
      const distance = reached.get(cell)?.distance;
      if (!(distance > 0 && distance <= ring)) return {};
      const label = mark === "?" ? `${distance}?` : distance;
      return { label, fill: distance === ring ? COLOURS.green : undefined };
    };
    const picture = grid(search.EXAMPLE, search.WIDTH, 18, look);
    return group(12 + (i % 2) * 174, 32 + Math.floor(i / 2) * 122, text(81, -14, `Ring ${ring}`), picture);
  });
  return svg(360, 256, panels);
}

function queue() {
  const cells = [...search.ripple(search.EXAMPLE)];
  const cameFrom = ([cell, { way }]) => cell - search.STEPS[way];
  const rows = cells.slice(0, 5).map(([taken, { distance }], turn) => {
    const visited = cells.slice(0, turn + 1).map(([cell]) => cell);
    const waiting = cells.slice(turn + 1).filter((entry) => visited.includes(cameFrom(entry)));
    const look = (_, i) => ({
      label: waiting[i][1].distance,
      fill: cameFrom(waiting[i]) === taken ? COLOURS.green : undefined,
    });
    return group(
      24,
      36 + turn * 38,
      grid("o", 1, 30, () => ({ label: distance })),
      arrow([
        [76, 15],
        [42, 15],
      ]),
      group(86, 0, grid("o".repeat(waiting.length), waiting.length, 30, look)),
    );
  });
  return svg(290, 232, text(39, 18, "Taken"), text(110, 18, "The queue, front to back", "start"), rows);
}

function trail() {
  const reached = search.ripple(search.EXAMPLE);
  const target = [...reached.keys()].find((cell) => search.EXAMPLE[cell] === "?");
  const route = [];
  for (let at = target; reached.get(at).way; at -= search.STEPS[reached.get(at).way]) route.push(at);
  const look = (mark, cell) => {
    const { way, distance } = reached.get(cell) ?? {};
    if (!way || distance > route.length) return {};
    return {
      label: ARROWS[way] + (mark === "?" ? mark : ""),
      fill: route.includes(cell) ? COLOURS.green : undefined,
    };
  };
  return svg(
    348,
    204,
    group(12, 12, `<g font-size="17">`, grid(search.EXAMPLE, search.WIDTH, 36, look), "</g>"),
  );
}

function comb() {
  const game = new Game({
    starts: [
      { x: 33, y: 58 },
      { x: 70, y: 40 },
    ],
  });
  const walk = (direction, count = 100) =>
    range(count).forEach(() => void game.move({ player: 0, direction }));
  const from = middleOf(game.positions[0], 2);
  walk("left");
  walk("up");
  for (const way of ["down", "up", "down", "up"]) {
    walk("right", 20);
    walk(way);
  }
  const [x, y] = middleOf(game.positions[1], 2);
  const dots = [
    `<circle cx="${from[0]}" cy="${from[1]}" r="4"/>`,
    text(from[0] - 5, from[1] + 14, "start"),
    `<circle cx="${x}" cy="${y}" r="5" fill="${COLOURS.orange}"/>`,
  ];
  return svg(224, 224, group(12, 12, fullBoard(game, 2), dots));
}

function fencer() {
  const panels = [400, 1600, 5000, 10000].map((limit, i) => {
    const picture = fullBoard(play(["fencer", "explorer"], 1, limit), 1.6);
    const title = text(80, -14, `After ${limit.toLocaleString("en-US")} moves`);
    return group(14 + (i % 2) * 172, 32 + Math.floor(i / 2) * 192, title, picture);
  });
  return svg(360, 398, panels);
}

/** The figures by name. */
export const FIGURES = {
  moves,
  turns,
  clocks,
  mower,
  paper,
  cells,
  columns,
  ripple,
  queue,
  trail,
  comb,
  fencer,
};
