// The whole game around the rules: the start screen, the recording, the ghost and the sound.

import { COURTYARD, daily } from "./daily.js";
import { A, LEFT } from "./kit.js";
import { compose, voices } from "./music.js";
import { YELLOW } from "./palette.js";
import { encode, MAX_TICKS, Playback } from "./replay.js";
import { RATE, Snake } from "./snake.js";
import { EFFECTS, effectOf, mix, tone } from "./sound.js";
import { View } from "./view.js";

/** Ticks after the end in which buttons do nothing, since the player is still steering. */
const RECOVERY = 15;

const HEADINGS = { full: "YOU WIN!", hunger: "STARVED" };

/** One visit. Its `mode` is "ready", "playing", "over" or "watching". */
class Arcade {
  held = 0;
  tones = [];

  constructor(day) {
    this.day = day;
    this.reset();
  }

  reset() {
    const { setup, best } = this.day;
    this.enter("ready");
    this.game = new Snake(setup);
    this.ghost = best && new Playback(setup, best.replay);
    this.masks = [];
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
    if (this.mode === "ready" && pressed) this.enter("playing");
    if (this.mode === "playing") this.play(mask);
    else if (this.mode === "watching") this.watch(pressed);
    else if (this.mode === "over" && this.waited > RECOVERY) this.choose(pressed);
  }

  play(mask) {
    this.masks.push(mask);
    this.listen(this.game, () => this.game.update(mask));
    this.ghost?.update();
    if (!this.game.over && this.masks.length < MAX_TICKS) return;
    const { score } = this.game;
    if (score > (this.day.best?.score ?? 0)) this.day.best = { score, replay: encode(this.masks) };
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

  /** Runs a tick and notes its sounds: an effect for what happened, and a beat for a step. */
  listen(game, tick) {
    const { over, eaten, score, body: [head] } = game;
    tick();
    const effect = effectOf({ over, eaten, score }, game);
    if (effect) this.tones.push(EFFECTS[effect]);
    const { tune } = this.day;
    if (game.body[0] !== head) this.tones.push(...voices(tune[this.beat++ % tune.length]));
  }

  draw(view) {
    const { game, ghost, mode, day } = this;
    if (mode === "watching") view.draw(this.playback.game).centre("REPLAY", 1, YELLOW);
    else view.draw(game, ghost?.game);
    if (mode === "ready") view.notice(game, "SNAKE", [day.date, "PRESS AN ARROW"]);
    if (mode === "over") {
      const scores = `SCORE ${game.score}  BEST ${day.best?.score ?? 0}`;
      view.notice(game, HEADINGS[game.ending] ?? "GAME OVER", [scores, "SPACE/A: AGAIN", "LEFT: REPLAY"]);
    }
  }
}

/**
 * The challenge of a date, as a `play` block exports it. The best game so far is the ghost.
 * `rival(setup)` may give a `{ score, replay }` to start with.
 */
export function arcade(date, rival) {
  const setup = daily(date, COURTYARD);
  const day = { date, setup, tune: compose(setup.seed), best: rival?.(setup) };
  const view = new View(new Snake(setup).arena);
  return {
    width: view.width,
    height: view.height,
    rate: RATE,
    create: () => new Arcade(day),
    update: (visit, [mask]) => visit.update(mask),
    sound: (visit) => mix(visit.tones.map(tone)),
    draw(visit, ctx) {
      visit.draw(view);
      view.screen.show(ctx);
    },
  };
}
