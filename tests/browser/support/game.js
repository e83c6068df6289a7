// Plays the sandboxed game of the step that is open.

import { setTimeout } from "node:timers/promises";

/** A game that counts the ticks in which the right arrow is held, and shows the count as its red. */
export const counter = ({ blue = 0, start = "0", rule = "" } = {}) => `export default {
  width: 40,
  height: 20,
  rate: 10,
  create: (seed, device) => ({ x: ${start}, device }),
  update(state, [mask]) {
    if (mask & 8) state.x++;
    ${rule}
  },
  draw(state, ctx) {
    ctx.fillStyle = \`rgb(\${state.x % 256} 0 ${blue})\`;
    ctx.fillRect(0, 0, 40, 20);
  },
};`;

export const game = (page) => page.locator(".current .play").first();

/** Waits for what the page's clock, which may be stopped, has no part in. */
export async function until(what, holds) {
  for (let turn = 0; !(await holds()); turn++) {
    if (turn > 3000) throw new Error(`waited in vain for ${what}`);
    await setTimeout(5);
  }
}

/** Waits until no replay is under way. */
export const settled = (page) =>
  until("the replay", () => game(page).evaluate((card) => !card.querySelector("[aria-busy]")));

/** Moves a stopped clock on, in steps that the game's worker keeps up with. */
export async function playFor(page, milliseconds) {
  const isPlayed = (card) => {
    const { value, max } = card.querySelector("[type=range]");
    const isPaused = !card.querySelector(".veil").hidden;
    return !card.querySelector("[aria-busy]") && (value === max || isPaused);
  };
  await settled(page);
  for (let left = milliseconds; left > 0; left -= 200) {
    await page.clock.runFor(Math.min(left, 200));
    await until("the ticks", () => game(page).evaluate(isPlayed));
  }
}

/** The lines of its console, without their ticks. */
export async function printed(page) {
  const text = await game(page).locator(".output").textContent();
  return text
    .split("\n")
    .slice(0, -1)
    .map((line) => line.replace(/^\d+ /, ""));
}

/** The red, green and blue of one of its pixels. */
export const pixel = (page, x = 0, y = 0) =>
  page
    .locator(".current .game, body > canvas")
    .first()
    .evaluate(
      (canvas, at) => [...canvas.getContext("2d").getImageData(...at, 1, 1).data].slice(0, 3),
      [x, y],
    );
