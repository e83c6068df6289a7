// Survivors for one to four players at one keyboard: the lobby, then the run, then the lobby again.

import { A, DOWN, LEFT, RIGHT, Rng } from "../../snake/game/kit.js";
import { HEROES, MAX_HEROES, RATE } from "./content.js";
import { isCoop } from "./hero.js";
import { Effects } from "./screen/effects.js";
import { drawRun } from "./screen/hud.js";
import { drawLobby } from "./screen/lobby.js";
import { HEIGHT, WIDTH, write } from "./screen/paint.js";
import { Seat } from "./seat.js";
import { stage } from "./stage.js";
import { step } from "./world.js";

/** The names of the page's keys, for each set of them. */
const KEYS = [
  { choose: "← →", action: "Space" },
  { choose: "A D", action: "Q", down: "S" },
  { choose: "J L", action: "U", down: "K" },
  { choose: "F H", action: "R", down: "G" },
];
/** The names of a touch screen's buttons, for each of its pads. */
const PADS = [{ choose: "← →", action: "A" }, { choose: "← →", action: "A", down: "↓" }];

class Couch {
  /** Null in the lobby. */
  world = null;

  constructor(seed, scene, device) {
    /** One for each set of keys, or each pad. The first player is always in. */
    this.players = (device.isTouch ? PADS : KEYS)
      .map((keys, index) => ({ keys, index, joined: index === 0, choice: index, held: 0 }));
    this.device = device;
    this.seeds = new Rng(seed);
    this.scene = scene;
  }

  /** In slot order. */
  get joined() {
    return this.players.filter((player) => player.joined);
  }

  update(masks) {
    const pressed = this.players.map((player) => masks[player.index] & ~player.held);
    for (const player of this.players) player.held = masks[player.index];
    if (!this.world) this.#choose(pressed);
    else if (!this.world.outcome) this.#play(masks);
    else if (++this.sinceEnd > RATE && pressed[0] & A) this.world = null;
    if (this.world) this.effects.watch(this.world);
  }

  #choose(pressed) {
    for (const player of this.players) {
      const buttons = pressed[player.index];
      const turn = buttons & RIGHT ? 1 : buttons & LEFT ? HEROES.length - 1 : 0;
      if (player.joined) player.choice = (player.choice + turn) % HEROES.length;
      if (buttons & A) player.joined = true;
      if (buttons & DOWN && player.index > 0) player.joined = false;
    }
    if (pressed[0] & A) this.#start();
  }

  #start() {
    const heroIds = this.joined.map((player) => HEROES[player.choice].id);
    this.world = stage({ ...this.scene, heroIds, seed: this.seeds.draw() });
    this.seats = this.joined.map(({ keys }, slot) => new Seat(slot, { action: keys.action, canLeave: true }));
    this.effects = new Effects();
    this.sinceEnd = 0;
  }

  #play(masks) {
    const { world, seats } = this;
    const players = this.joined.map(({ index }, slot) => seats[slot].input(world, masks[index]));
    const leaving = seats.filter((seat) => seat.leaving).map((seat) => seat.slot);
    // A lone player has nobody to tell, and pauses by not stepping.
    if (isCoop(world) || !seats[0].paused) step(world, { players, leaving });
  }

  draw(ctx) {
    const { action } = this.players[0].keys;
    if (!this.world) {
      const cards = this.players.map((player) => this.#card(player));
      drawLobby(ctx, cards, `${action} starts the run`);
      return;
    }
    drawRun(ctx, this.world, this.seats, this.effects, this.device);
    if (this.sinceEnd > RATE) write(ctx, `${action} goes back to the lobby`, WIDTH / 2, HEIGHT - 16, { size: 20 });
  }

  #card(player) {
    const { choose, action, down } = player.keys;
    if (!player.joined) return { hint: `${action} to join` };
    const hint = down ? `${choose} hero · ${down} out` : `${choose} hero`;
    return { heroId: HEROES[player.choice].id, slot: this.joined.indexOf(player), hint };
  }
}

/** The game, for a `play` block. Its runs start from `scene`, which is as `stage` takes it. */
export const survivors = (scene = {}) => ({
  width: WIDTH,
  height: HEIGHT,
  rate: RATE,
  players: MAX_HEROES,
  create: (seed, device) => new Couch(seed, scene, device),
  update: (couch, masks) => couch.update(masks),
  pads: (couch) => (couch.world ? couch.joined.length : PADS.length),
  draw: (couch, ctx) => couch.draw(ctx),
  sound: (couch) => couch.world && couch.effects.sound(),
});
