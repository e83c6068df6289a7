// Flashes, sparks and sounds. They watch the run and never change it, so no hash depends on them.

import { square, tone, triangle } from "../../../snake/game/sound.js";

/** In ticks. */
export const SPARK_LIFE = 12;
const FLASH_LIFE = 5;

/** By the event that makes them. Of several in one tick, the first here is heard. */
const SOUNDS = {
  down: { from: 260, to: 40, seconds: 0.5, wave: square, volume: 0.12 },
  levelUp: { from: 440, to: 1320, seconds: 0.3, wave: triangle, volume: 0.25 },
  picked: { from: 880, to: 1100, seconds: 0.1, wave: triangle, volume: 0.2 },
  hurt: { from: 170, to: 70, seconds: 0.12, wave: square, volume: 0.1 },
  gem: { from: 1300, to: 1900, seconds: 0.04, wave: triangle, volume: 0.08 },
};
const samples = new Map();

export class Effects {
  sparks = [];
  /** For each enemy that was alive at the last look: its HP then, and the ticks left of its flash. */
  #seen = new Map();
  #xp = 0;
  #heard;

  /** Takes the run's news. Call it once a tick. */
  watch(world) {
    const news = world.events.splice(0).map((event) => event.type);
    if (world.xp > this.#xp) news.push("gem");
    this.#xp = world.xp;
    this.#heard = Object.keys(SOUNDS).find((name) => news.includes(name));

    this.sparks = this.sparks.filter((spark) => ++spark.age < SPARK_LIFE);
    for (const [enemy, { hp, flash }] of this.#seen) {
      if (enemy.hp <= 0) {
        this.sparks.push({ x: enemy.x, y: enemy.y, age: 0 });
        this.#seen.delete(enemy);
      } else if (enemy.hp < hp || flash > 0) {
        this.#seen.set(enemy, { hp: enemy.hp, flash: enemy.hp < hp ? FLASH_LIFE : flash - 1 });
      }
    }
    for (const enemy of world.enemies) {
      if (!this.#seen.has(enemy)) this.#seen.set(enemy, { hp: enemy.hp, flash: 0 });
    }
  }

  isFlashing(enemy) {
    return this.#seen.get(enemy)?.flash > 0;
  }

  /** The samples that start at this tick, if any. */
  sound() {
    const name = this.#heard;
    if (name && !samples.has(name)) samples.set(name, tone(SOUNDS[name]));
    return samples.get(name);
  }
}
