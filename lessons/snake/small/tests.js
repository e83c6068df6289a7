// The tests of a whole Snake. They only press keys and look at the canvas.

const pixels = (width, height) => document.querySelector("canvas").getContext("2d").getImageData(0, 0, width, height).data;
const NAMES = new Map([[0x00ff00, "head"], [0x008000, "body"], [0xff0000, "fruit"]]);
const nameAt = (data, pixel) => NAMES.get((data[pixel * 4] << 16) | (data[pixel * 4 + 1] << 8) | data[pixel * 4 + 2]);

// The cells of each colour, as "x,y", read from the middle of each cell.
function look() {
  const data = pixels(300, 200), seen = { head: [], body: [], fruit: [] };
  for (let cell = 0; cell < 150; cell++) {
    const x = cell % 15, y = Math.floor(cell / 15);
    seen[nameAt(data, (y * 20 + 10) * 300 + x * 20 + 10)]?.push(`${x},${y}`);
  }
  return { head: seen.head.join(" ") || "no head on the canvas", body: seen.body.join(" "), fruit: seen.fruit.join(" ") };
}
// Presses those arrows, and waits until the head moves or clearly will not.
async function afterStep(ways, seen = look()) {
  const { head } = seen;
  for (const way of ways) await press(`Arrow${way}`);
  for (let ms = 0; ms < 400 && seen.head === head; ms += 50) {
    await wait(50);
    seen = look();
  }
  return seen;
}
async function follow(route) {
  let seen = look();
  for (const letter of route) seen = await afterStep([{ U: "Up", D: "Down", L: "Left", R: "Right" }[letter]], seen);
  return seen;
}
// Starts a new game, in which Math.random gives these numbers first.
const { random } = Math;
let draws = [];
Math.random = () => draws.shift() ?? random();
async function begin(...first) {
  await press("Space");
  await wait(250);
  draws = first;
}
// Each stage builds on the ones before it, so only the first failure says anything.
let isStuck = false;
const stage = (name, check) => test(name, async () => {
  assert.ok(!isStuck, "not run, because a test above it failed");
  isStuck = true;
  await check();
  isStuck = false;
});
const NEW_GAME = { head: "4,5", body: "2,5 3,5", fruit: "7,5" };

stage("there is a canvas of 300 by 200", () => {
  const canvas = document.querySelector("canvas");
  assert.ok(canvas?.width === 300 && canvas.height === 200, "the HTML needs a canvas of that size");
});
stage("a new game is drawn, and waits for an arrow", async () => {
  await wait(500);
  assert.deepEqual(look(), NEW_GAME);
});
stage("it steps, and keeps its length", async () => {
  assert.deepEqual(await follow("R"), { head: "5,5", body: "3,5 4,5", fruit: "7,5" });
});
stage("it turns, but never straight back", async () => {
  assert.equal((await follow("LUD")).head, "6,3", "of left, up and down, only up should turn it");
  assert.equal((await afterStep(["Left", "Down"])).head, "5,3", "two quick presses must not reverse it");
  assert.equal((await afterStep(["Up", "Left"])).head, "4,3", "of two allowed presses, the last one counts");
});
stage("the space bar sets up a new game", async () => {
  await begin();
  assert.deepEqual(look(), NEW_GAME);
});
stage("it takes five steps a second", async () => {
  await follow("UR");
  await wait(1100);
  assert.equal(look().head, "10,4", "it should have gone five cells from 5,4");
});
const EDGES = [["right", "RRRR", "14,4", "U"], ["top", "UUUUU", "4,0", "L"], ["bottom", "DDDD", "4,9", "L"], ["left", "ULLLL", "0,4", "U"]];
for (const [edge, route, last, away] of EDGES) {
  stage(`the ${edge} edge ends the game`, async () => {
    if (edge !== "right") await begin();
    assert.equal((await follow(route)).head, last, "the head should reach the last cell");
    assert.equal((await follow(route.at(-1) + away)).head, last, "the head should stay on the last cell for good");
  });
}
stage("a fruit makes it one cell longer", async () => {
  await begin();
  const { head, body } = await follow("RRR");
  assert.deepEqual({ head, body }, { head: "7,5", body: "4,5 5,5 6,5" });
});
stage("the next fruit is never on the snake", async () => {
  // With no test for the body, each of these would choose a cell of it.
  for (const first of [[6.5 / 15, 5.5 / 10], [81.5 / 150, 5.5 / 10]]) {
    await begin(...first);
    const { body, fruit } = await follow("RRR");
    assert.ok(/^\d+,\d$/.test(fruit) && body === "4,5 5,5 6,5", "the new fruit is on the snake, or there is none");
  }
});
stage("the next fruit can be in the last cell or the first", async () => {
  for (const [draw, cell] of [[0.9999, "14,9"], [0, "0,0"]]) {
    await begin(draw, draw);
    assert.equal((await follow("RRR")).fruit, cell, `when Math.random() gives ${draw}, the fruit should be at ${cell}`);
  }
});
stage("chasing the tail is safe", async () => {
  assert.equal((await follow("DLUR")).head, "7,5", "a snake of four cells should go round a square");
});
stage("biting the body ends the game", async () => {
  await follow("UUUUULLLLLL");
  draws = [0.9999, 0.9999];
  assert.equal((await follow("LDDRU")).head, "1,1", "the snake should eat in the corner and curl up");
  assert.equal((await follow("LR")).head, "1,1", "the snake should stop before its body");
});
stage("a new game leaves no trace of the last", async () => {
  await begin();
  const corner = pixels(20, 20);
  assert.ok(corner.every((_, at) => at % 4 > 0 || !nameAt(corner, at / 4)), "paint the whole floor before the snake");
});
