// What the sandbox costs a game, and how soon an edit shows, in Chromium: `node benches/games.js`.

import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launch } from "../tests/browser/support/chromium.js";
import { write } from "./lessons.js";
import { FEW_ROUNDS, medians, REPOSITORY, SCRATCH, TICKBOOK, time } from "./measure.js";

const EDIT_TARGET_MS = 333;
const PLAY_MS = 60_000;
const RATE_MS = 4000;
const PRESSES = 21;

/** Each game shows its tick and whether A is held in its first pixel, on top of its own picture. */
const marked = (game) => `${game}
let [ticks, held] = [0, 0];
export default {
  ...game,
  update(state, inputs) {
    game.update(state, inputs);
    [ticks, held] = [ticks + 1, inputs[0] & 16];
  },
  draw(state, ctx) {
    game.draw(state, ctx);
    const mark = ctx.createImageData(1, 1);
    mark.data.set([ticks >> 8, ticks & 255, held, 255]);
    ctx.putImageData(mark, 0, 0);
  },
};
`;
const GAMES = {
  Snake: 'import { arcade } from "./snake/game/arcade.js";\nconst game = arcade("2027-03-18");',
  Survivors: `import { survivors } from "./survivors/game/couch.js";
import { team } from "./survivors/game/team.js";
const game = survivors(team);`,
};

const lessons = join(SCRATCH, "lessons");
for (const folder of ["snake", "survivors"])
  cpSync(join(REPOSITORY, "lessons", folder), join(lessons, folder), {
    recursive: true,
    filter: (path) => !path.endsWith(".md"),
  });
const lesson = (name, role, code) =>
  write(join(lessons, `${name}.md`), `\`\`\`js ${role}\n${code}\n\`\`\`\n`);
for (const [name, game] of Object.entries(GAMES)) {
  write(join(lessons, `${name}.js`), marked(game));
  lesson(`${name}-sandbox`, "play", `export { default } from "./${name}.js";`);
  lesson(
    `${name}-page`,
    "widget",
    `import game from "./${name}.js";\nexport const mount = (element, { play }) => play(element, game);`,
  );
}
const PALETTE = readFileSync(join(lessons, "snake/game/palette.js"), "utf8");
lesson("edit", "play", `${GAMES.Snake}\nexport default game;`);
time(SCRATCH, TICKBOOK, "build", "--out", "site");

const browser = await launch();

async function start(name) {
  const page = await browser.newPage();
  await page.goto(pathToFileURL(join(SCRATCH, `site/${name}.html`)).href);
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await page.evaluate(() => {
    const canvas = document.querySelector(".game");
    globalThis.corner = () => canvas.getContext("2d").getImageData(0, 0, 1, 1).data;
    globalThis.key = (type, code) => canvas.parentNode.dispatchEvent(new KeyboardEvent(type, { code }));
  });
  return page;
}

/** In the page: the ticks of a second in play, and the mean of the frames from a key to the picture that shows it. */
async function pace([milliseconds, presses]) {
  // This runs after the game's own callback of each frame, so it sees what that frame will show.
  const frame = () => new Promise(requestAnimationFrame);
  const ticks = () => corner()[0] * 256 + corner()[1];
  const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  let frames = 0;
  for (let press = 0; press < presses; press++) {
    await wait(100 + ((press * 7) % 33));
    key("keydown", "Space");
    do frames += 1;
    while ((await frame()) && !corner()[2]);
    key("keyup", "Space");
  }
  key("keydown", "ArrowRight");
  const [first, started] = [ticks(), performance.now()];
  await wait(milliseconds);
  return { rate: ((ticks() - first) * 1000) / (performance.now() - started), frames: frames / presses };
}

for (const name of Object.keys(GAMES)) {
  const frames = { page: [], sandbox: [] };
  const measure = (where) => async () => {
    const page = await start(`${name}-${where}`);
    const found = await page.evaluate(pace, [RATE_MS, PRESSES]);
    await page.close();
    frames[where].push(found.frames);
    return found.rate;
  };
  const { page, sandbox } = await medians({ page: measure("page"), sandbox: measure("sandbox") }, FEW_ROUNDS);
  const late = await medians(
    { page: () => frames.page.pop(), sandbox: () => frames.sandbox.pop() },
    FEW_ROUNDS,
  );
  console.log(
    `${name}: ${sandbox.toFixed(1)} ticks a second, ${(sandbox / page).toFixed(2)} times as many as in the page itself`,
  );
  console.log(
    `${name}: input shows ${(late.sandbox - late.page).toFixed(2)} frames later than there (target: at most 1)`,
  );
}

// A minute of Snake, in circles, starting again after each end.
const page = await start("edit");
await page.evaluate(async (milliseconds) => {
  const keys = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft", "Space"];
  for (let [turn, end] = [0, performance.now() + milliseconds]; performance.now() < end; turn++) {
    for (const type of ["keydown", "keyup"]) key(type, keys[turn % keys.length]);
    await new Promise((resolve) => setTimeout(resolve, 400));
  }
}, PLAY_MS);
await page.getByRole("button", { name: "Edit", exact: true }).click();
await page.locator("summary", { hasText: "palette.js" }).click();
await page.locator('[data-file$="palette.js"] .cm-content').click();

/** In the page: the milliseconds from the next edit until the picture has changed. */
async function shown() {
  const before = `${corner()}`;
  await new Promise((resolve) => addEventListener("program-changed", resolve, { once: true }));
  const started = performance.now();
  while (`${corner()}` === before) await new Promise(requestAnimationFrame);
  return performance.now() - started;
}

let red = 0x80;
const { edit } = await medians({
  async edit() {
    await page.keyboard.press("ControlOrMeta+a");
    await page.waitForTimeout(1000);
    const waiting = page.evaluate(shown);
    await page.waitForTimeout(100);
    red += 1;
    await page.keyboard.insertText(PALETTE.replace(/#[\da-f]{2}/gi, `#${red.toString(16)}`));
    return waiting;
  },
});
const ticks = await page.getByRole("slider").inputValue();
await browser.close();
console.log(
  `An edit after ${ticks} ticks of Snake shows in ${edit.toFixed(0)} ms, ${(edit / EDIT_TARGET_MS).toFixed(2)} of the target`,
);
