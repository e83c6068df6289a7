// The lessons of the benchmarks: six programs of about 30 lines each with their outputs, and no line of code that
// another lesson has, so that no tool gains from remembering lines.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { format } from "node:util";

/** Each takes a number that makes its names and data its own. Lines that would still repeat get a comment. */
const PROGRAMS = [
  (n) => `const COLS${n} = ${8 + (n % 5)}, ROWS${n} = ${4 + (n % 3)};
const body${n} = [{ x: 3, y: 1 }, { x: 2, y: 1 }, { x: 1, y: 1 }];
const moves${n} = ["right", "down", "down", "left"];
const STEP${n} = { right: [1, 0], down: [0, 1], left: [-1, 0], up: [0, -1] };
function advance${n}(name) {
  const [dx, dy] = STEP${n}[name];
  const head = { x: body${n}[0].x + dx, y: body${n}[0].y + dy };
  body${n}.unshift(head);
  body${n}.pop();
}
function draw${n}() {
  const rows = [];
  for (let y = 0; y < ROWS${n}; y++) {
    let row = "";
    for (let x = 0; x < COLS${n}; x++) {
      const at = body${n}.findIndex((cell) => cell.x === x && cell.y === y);
      row += at === 0 ? "C" : at > 0 ? "s" : ".";
    }
    rows.push(row);
  }
  return rows.join("\\n");
}
for (const name of moves${n}) {
  advance${n}(name);
}
console.log(draw${n}());
console.log("head", body${n}[0]);
console.log("length", body${n}.length);`,
  (n) => `class Queue${n} {
  constructor(limit) {
    this.items = [];
    this.limit = limit;
  }
  add(item) {
    if (this.items.length === this.limit) {
      this.items.shift();
    }
    this.items.push(item);
    return this;
  }
  get total() {
    return this.items.reduce((sum, item) => sum + item, 0);
  }
  get mean() {
    return this.total / this.items.length;
  }
}
const window${n} = new Queue${n}(4);
for (let tick = 1; tick <= 9; tick++) {
  window${n}.add((tick * ${n + 7}) % 23);
  if (tick % 3 === 0) {
    console.log(\`tick \${tick}: mean \${window${n}.mean.toFixed(2)}\`);
  }
}
console.log(window${n}.items);
console.log("total", window${n}.total);`,
  (n) => `const players${n} = [
  { name: "Rosa", fruits: ${n % 9}, place: 1 },
  { name: "Beto", fruits: ${(n * 3) % 14}, place: 2 },
  { name: "Caro", fruits: ${(n * 5) % 11}, place: 3 },
  { name: "Dani", fruits: ${(n * 7) % 8}, place: 3 },
];
const PLACES${n} = [300, 200, 100, 50, 0];
function points${n}({ fruits, place }) {
  const bonus = PLACES${n}[place - 1];
  return fruits * 10 + bonus;
}
function line${n}(player, rank) {
  const name = player.name.padEnd(6);
  const score = String(points${n}(player)).padStart(4);
  return \`\${rank + 1}. \${name}\${score}\`;
}
const ranked${n} = [...players${n}];
ranked${n}.sort((a, b) => points${n}(b) - points${n}(a));
ranked${n}.forEach((player, rank) => {
  console.log(line${n}(player, rank));
});
let eaten${n} = 0;
for (const player of players${n}) {
  eaten${n} += player.fruits;
}
const hungry${n} = players${n}.filter((player) => player.fruits > 4);
console.log("fruits eaten:", eaten${n});
console.log("hungry:", hungry${n}.length);`,
  (n) => `function generator${n}(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let t = Math.imul(state ^ (state >>> 15), state | 1);
    t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
    return ((t ^ (t >>> 14)) >>> 0) / 4294967296;
  };
}
const next${n} = generator${n}(${n});
const counts${n} = new Array(6).fill(0);
for (let roll = 0; roll < 30; roll++) {
  const face = Math.floor(next${n}() * 6);
  counts${n}[face]++;
}
let best${n} = 0;
counts${n}.forEach((count, face) => {
  if (count > counts${n}[best${n}]) {
    best${n} = face;
  }
});
const bars${n} = counts${n}.map((count, face) => {
  const label = face + 1;
  return label + " " + "#".repeat(count) + "|";
});
console.log(bars${n}.join("\\n"));
console.log("most often:", best${n} + 1);
console.log("rolls:", counts${n}.reduce((a, b) => a + b));`,
  (n) => `const text${n} = "the snake ${n} ate the fruit and the snake grew";
function count${n}(text) {
  const seen = new Map();
  for (const word of text.split(/\\s+/)) {
    const before = seen.get(word) ?? 0;
    seen.set(word, before + 1);
  }
  return seen;
}
function hash${n}(text) {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) {
    hash ^= text.charCodeAt(i);
    hash = Math.imul(hash, 0x01000193);
  }
  return hash >>> 0;
}
const words${n} = count${n}(text${n});
const repeated${n} = [];
for (const [word, times] of words${n}) {
  if (times > 1) {
    repeated${n}.push(word);
  }
}
console.log("words:", words${n}.size);
console.log("repeated:", repeated${n});
console.log("hash:", hash${n}(text${n}).toString(16));
console.log(text${n}.toUpperCase().slice(0, 20).trim());`,
  (n) => `const UP${n} = 1, DOWN${n} = 2, LEFT${n} = 4, RIGHT${n} = 8;
const state${n} = { dir: "right", turns: 0, tick: ${n} };
const OPPOSITE${n} = { up: "down", down: "up", left: "right", right: "left" };
function wanted${n}(mask) {
  if (mask & UP${n}) return "up";
  if (mask & DOWN${n}) return "down";
  if (mask & LEFT${n}) return "left";
  if (mask & RIGHT${n}) return "right";
  return null;
}
function read${n}(mask) {
  const dir = wanted${n}(mask);
  state${n}.tick++;
  if (dir === null || dir === OPPOSITE${n}[state${n}.dir]) {
    return false;
  }
  state${n}.dir = dir;
  state${n}.turns++;
  return true;
}
const masks${n} = [LEFT${n}, UP${n}, 0, UP${n} | LEFT${n}, DOWN${n}];
for (const mask of masks${n}) {
  const taken = read${n}(mask);
  const bits = mask.toString(2).padStart(4, "0");
  console.log(bits, taken ? "taken" : "ignored");
}
console.log(state${n});
console.log("turns:", state${n}.turns);`,
];

/** A step: prose, a program, and what Node prints for it. */
export function step(n, info) {
  const lines = PROGRAMS[n % PROGRAMS.length](n).split("\n");
  const code = lines.map((line) => (line.includes(n) ? line : `${line} // step ${n}`)).join("\n");
  let output = "";
  const log = (...args) => {
    output += `${format(...args)}\n`;
  };
  new Function("console", code)({ log });
  const prose = `Step ${n} has **one idea**, and a program that shows it. Change \`${n}\` and run it again.`;
  return `## Step ${n}\n\n${prose}\n\n\`\`\`${info}\n${code}\n\`\`\`\n\n\`\`\`output\n${output}\`\`\`\n\n`;
}

export function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** Writes the same lessons as a project for each tool, in `folder`. */
export function generate(folder, count) {
  const numbers = Array.from({ length: count }, (_, lesson) => lesson);
  const steps = (lesson, info) => PROGRAMS.map((_, index) => step(10000 + lesson * 6 + index, info)).join("");
  for (const lesson of numbers) {
    const title = `# Lesson ${lesson}\n\n`;
    const plain = steps(lesson, "js");
    write(join(folder, `tickbook/lessons/${lesson}.md`), title + plain.replaceAll("```js", "```js run"));
    write(join(folder, `mdbook/src/${lesson}.md`), title + plain);
    write(join(folder, `deno/${lesson}.md`), title + plain);
    write(join(folder, `hugo/content/${lesson}.md`), `---\ntitle: Lesson ${lesson}\n---\n\n${plain}`);
  }
  write(join(folder, "mdbook/book.toml"), '[book]\ntitle = "Lessons"\n');
  write(join(folder, "mdbook/src/SUMMARY.md"), numbers.map((n) => `- [Lesson ${n}](${n}.md)\n`).join(""));
  write(join(folder, "hugo/hugo.toml"), 'title = "Lessons"\ndisableKinds = ["taxonomy", "term", "rss"]\n');
  const page = (body) =>
    `<!doctype html><html><head><title>{{ .Title }}</title></head><body>${body}</body></html>`;
  write(join(folder, "hugo/layouts/single.html"), page("<h1>{{ .Title }}</h1>{{ .Content }}"));
  write(
    join(folder, "hugo/layouts/list.html"),
    page('{{ range .Pages }}<a href="{{ .RelPermalink }}">{{ .Title }}</a>{{ end }}'),
  );
}
