// The whole game around the rules: the start screen, the recording, the ghost and the sound.

import { Cheers } from "./cheers.js";
import { compose } from "./compose.js";
import { COURTYARD, daily } from "./daily.js";
import { judge } from "./judge.js";
import { A, LEFT } from "./kit.js";
import { RECIPE, voices } from "./music.js";
import { YELLOW } from "./palette.js";
import { Playback } from "./playback.js";
import { encode, MAX_TICKS, rerun } from "./replay.js";
import { RATE, Snake } from "./snake.js";
import { EFFECTS, effectOf, mix, tone, triangle } from "./sound.js";
import { Turns } from "./turns.js";
import { View } from "./view.js";

/** Ticks after the end in which buttons do nothing, since the player is still steering. */
const RECOVERY = 15;

const HEADINGS = { full: "YOU WIN!", hunger: "STARVED" };
const FANFARE = { from: 400, to: 1600, seconds: 0.6, wave: triangle, volume: 0.25 };

/** One visit. Its `mode` is "ready", "playing", "over" or "watching". */
class Arcade {
  held = 0;
  tones = [];
  cheers = new Cheers();

  constructor(day, device) {
    this.day = day;
    this.device = device;
    this.recallBest();
    this.reset();
  }

  /** A kept replay earns its score again here, so one from another day or a damaged one does no harm. */
  recallBest() {
    const { day } = this;
    const [date, replay] = this.device.recall(day.key)?.split(" ") ?? [];
    if (date !== day.date) return;
    try {
      const { score } = rerun(day.setup, replay);
      if (score > (day.best?.score ?? 0)) day.best = { score, replay };
    } catch {
      // It is not a replay.
    }
  }

  reset() {
    const { setup, best } = this.day;
    this.enter("ready");
    this.game = new Snake(setup);
    this.ghost = best && new Playback(setup, best.replay);
    this.masks = [];
    this.turns = new Turns();
    this.toBeat = best?.score ?? 0;
  }

  enter(mode) {
    this.mode = mode;
    this.waited = 0;
    this.beat = 0;
  }

  update(mask) {
    const pressed = mask & ~this.held;
    this.held = mask;
    this.tones = [];
    this.waited++;
    this.cheers.update();
    if (this.mode === "ready" && pressed) this.enter("playing");
    if (this.mode === "playing") this.play(mask);
    else if (this.mode === "watching") this.watch(pressed);
    else if (this.mode === "over" && this.waited > RECOVERY) this.choose(pressed);
  }

  play(buttons) {
    const { day, game } = this;
    const mask = this.turns.mask(buttons, game.dir);
    this.masks.push(mask);
    this.listen(game, () => game.update(mask));
    this.ghost?.update();
    if (!game.over && this.masks.length < MAX_TICKS) return;
    if (game.score > this.toBeat) {
      day.best = { score: game.score, replay: encode(this.masks) };
      this.device.remember(day.key, `${day.date} ${day.best.replay}`);
    }
    this.verdict = judge(day.setup, { score: game.score, replay: encode(this.masks) });
    this.enter("over");
  }

  choose(pressed) {
    if (pressed & A) this.reset();
    else if (pressed & LEFT) {
      this.playback = new Playback(this.day.setup, encode(this.masks));
      this.enter("watching");
    }
  }

  watch(pressed) {
    this.listen(this.playback.game, () => this.playback.update());
    if (this.playback.done || pressed & A) this.enter("over");
  }

  /** Runs a tick and notes its effects: a sound and a cheer for what happened, and a beat for a step. */
  listen(game, tick) {
    const { over, eaten, score, body: [head] } = game;
    tick();
    const effect = effectOf({ over, eaten, score }, game);
    if (effect) this.tones.push(EFFECTS[effect]);
    const isRecord = this.toBeat > 0 && score <= this.toBeat && game.score > this.toBeat;
    if (isRecord) this.tones.push(FANFARE);
    if (game.score > score) this.cheers.add(game.body[0], isRecord ? "NEW BEST!" : `+${game.score - score}`);
    const { tune } = this.day;
    if (game.body[0] !== head) this.tones.push(...voices(tune[this.beat++ % tune.length]));
  }

  draw(view) {
    const { game, ghost, mode, day } = this;
    if (mode === "watching") view.draw(this.playback.game).centre("REPLAY", 1, YELLOW);
    else view.draw(game, ghost?.game);
    this.cheers.draw(view.screen);
    if (mode === "ready") view.notice(game, "SNAKE", [day.date, "PRESS AN ARROW"]);
    if (mode === "over") {
      const scores = `SCORE ${game.score}  BEST ${day.best?.score ?? 0}`;
      const heading = game.score > this.toBeat ? "NEW BEST!" : (HEADINGS[game.ending] ?? "GAME OVER");
      view.notice(game, heading, [scores, this.verdict, `${this.device.isTouch ? "A" : "SPACE"}: AGAIN`, "LEFT: REPLAY"]);
    }
  }
}

/**
 * The challenge of a date, as a `play` block exports it. The best game so far is the ghost, and the browser keeps it.
 * `rival(setup)` may give a `{ score, replay }` to start with.
 */
export function arcade(date, rival) {
  const setup = daily(date, COURTYARD);
  // Each day's challenge replaces the last one's record, and one with a rival has a record of its own.
  const key = rival ? `snake ${date}` : "snake";
  const day = { date, key, setup, tune: compose(setup.seed, RECIPE), best: rival?.(setup) };
  const view = new View(new Snake(setup).arena);
  return {
    width: view.width,
    height: view.height,
    rate: RATE,
    diagonals: false,
    takesArrows: true,
    create: (_seed, device) => new Arcade(day, device),
    update: (visit, [mask]) => visit.update(mask),
    sound: (visit) => mix(visit.tones.map(tone)),
    draw(visit, ctx) {
      visit.draw(view);
      view.screen.show(ctx);
    },
  };
}
