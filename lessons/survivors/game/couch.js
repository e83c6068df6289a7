// Survivors for one to four players at one keyboard: the lobby, then the run, then the lobby again.

import { A, DOWN, LEFT, RIGHT, Rng } from "../../snake/game/kit.js";
import { byId, HEROES, MAX_HEROES, RATE } from "./content.js";
import { isCoop } from "./hero.js";
import { pilot } from "./pilot.js";
import { Effects } from "./screen/effects.js";
import { drawRun } from "./screen/hud.js";
import { drawLobby } from "./screen/lobby.js";
import { HEIGHT, WIDTH, write } from "./screen/paint.js";
import { Seat } from "./seat.js";
import { stageWith } from "./stage.js";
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

  constructor(rules, { heroIds, bots = [], delay = 0, ...scene }, seed, device) {
    /** One for each set of keys, or each pad. The first player is always in. */
    this.players = (device.isTouch ? PADS : KEYS)
      .map((keys, index) => ({ keys, index, joined: index === 0, choice: index, held: 0 }));
    Object.assign(this, { rules, bots, delay, scene, device, hasLobby: !heroIds, seeds: new Rng(seed) });
    if (this.hasLobby) return;
    this.players = this.players.slice(0, heroIds.length);
    for (const player of this.players) {
      player.joined = true;
      player.choice = HEROES.indexOf(byId(HEROES, heroIds[player.index]));
    }
    this.#start();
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
    else if (++this.sinceEnd > RATE && pressed[0] & A) this.#again();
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

  #again() {
    if (this.hasLobby) this.world = null;
    else this.#start();
  }

  #start() {
    const chosen = this.joined.map((player) => HEROES[player.choice].id);
    const heroIds = [...chosen, ...this.bots].slice(0, MAX_HEROES);
    this.world = stageWith(this.rules, { ...this.scene, heroIds, seed: this.seeds.draw() });
    /** The inputs that are still on their way, oldest first. */
    this.sent = Array(this.delay).fill({});
    this.seats = this.joined.map(({ keys }, slot) => new Seat(slot, { action: keys.action, canLeave: true }));
    this.effects = new Effects();
    this.sinceEnd = 0;
  }

  #play(masks) {
    const { world, seats } = this;
    const players = world.heroes.map(({ slot }) =>
      seats[slot]?.input(world, masks[this.joined[slot].index]) ?? pilot(world, slot));
    const leaving = seats.filter((seat) => seat.leaving).map((seat) => seat.slot);
    // A lone player has nobody to tell, and pauses by not stepping.
    if (!isCoop(world) && seats[0].paused) return;
    this.sent.push({ players, leaving });
    step(world, this.sent.shift());
  }

  draw(ctx) {
    const { action } = this.players[0].keys;
    if (!this.world) {
      const cards = this.players.map((player) => this.#card(player));
      drawLobby(ctx, cards, `${action} starts the run`);
      return;
    }
    drawRun(ctx, this.world, this.seats, this.effects, this.device);
    const next = this.hasLobby ? "goes back to the lobby" : "plays again";
    if (this.sinceEnd > RATE) write(ctx, `${action} ${next}`, WIDTH / 2, HEIGHT - 16, { size: 20 });
  }

  #card(player) {
    const { choose, action, down } = player.keys;
    if (!player.joined) return { hint: `${action} to join` };
    const hint = down ? `${choose} hero · ${down} out` : `${choose} hero`;
    return { heroId: HEROES[player.choice].id, slot: this.joined.indexOf(player), hint };
  }
}

/**
 * The game under those rules, for a `play` block. The options are a scene, as `stageWith` takes it, and:
 * - `heroIds`: the players' heroes. Without it, they choose in a lobby.
 * - `bots`: more heroes, which the computer plays.
 * - `delay`: the ticks that an input takes to reach the run, as over a network.
 */
export const survivors = (rules, options = {}) => ({
  width: WIDTH,
  height: HEIGHT,
  rate: RATE,
  players: options.heroIds?.length ?? MAX_HEROES,
  create: (seed, device) => new Couch(rules, options, seed, device),
  update: (couch, masks) => couch.update(masks),
  pads: (couch) => (couch.world ? couch.joined.length : PADS.length),
  draw: (couch, ctx) => couch.draw(ctx),
  sound: (couch) => couch.world && couch.effects.sound(),
});
