// Snake VS at one keyboard: a countdown, bots for the spare snakes, sound and the results.

import { A } from "../game/kit.js";
import { WHITE } from "../game/palette.js";
import { EFFECTS, mix, tone } from "../game/sound.js";
import { Turns } from "../game/turns.js";
import { choice, make, styled } from "../net/dom.js";
import { bot } from "./bot.js";
import { points, RATE, Versus } from "./versus.js";
import { VersusView } from "./view.js";

const ENGLISH = {
  snakes: "Snakes",
  people: "People",
  player: "Player",
  bot: "Bot",
  results: "Results",
  total: "Total",
  again: "Space: again",
  againByTouch: "A: again",
};
const COUNTDOWN = 3 * RATE;
/** How many times faster the bots finish a game that every person is out of. */
const HURRY = 8;

/** One round after another. People have the first slots, and bots the rest. */
class Party {
  constructor(players, people, seed, device) {
    Object.assign(this, { players, people, seed, device, tones: [], totals: Array(players).fill(0) });
    this.nextRound();
  }

  nextRound() {
    this.game = new Versus({ players: this.players, seed: this.seed++ });
    this.countdown = COUNTDOWN;
    this.turns = Array.from({ length: this.people }, () => new Turns());
  }

  update(masks) {
    this.tones = [];
    const anyoneLeft = this.game.players.slice(0, this.people).some((snake) => snake.alive);
    if (this.countdown) this.countdown--;
    else if (!this.game.over) this.play(masks, anyoneLeft ? 1 : HURRY);
    else if (masks.some((mask) => mask & A)) this.nextRound();
  }

  play(masks, ticks) {
    const { game } = this;
    const eaten = () => game.players.reduce((sum, snake) => sum + snake.fruits, 0);
    const before = { eaten: eaten(), alive: game.living().length };
    for (let i = 0; i < ticks; i++) {
      game.update(game.players.map(({ dir }, slot) => this.turns[slot]?.mask(masks[slot], dir) ?? bot(game, slot)));
    }
    if (game.over) this.totals = game.players.map((snake, slot) => this.totals[slot] + points(snake));
    if (eaten() > before.eaten) this.tones.push(EFFECTS.fruit);
    if (game.living().length < before.alive) this.tones.push(EFFECTS.end);
  }

  draw(view, words) {
    const { game, countdown, people, totals } = this;
    const nameOf = (_, slot) => (slot < people ? `${words.player} ${slot + 1}` : `${words.bot} ${slot + 1 - people}`);
    const names = game.players.map(nameOf);
    const hint = this.device.isTouch ? words.againByTouch : words.again;
    const screen = view.draw(game);
    if (game.over) view.results(game, { heading: words.results, names, totals, totalWord: words.total, hint });
    if (!countdown) return screen;
    for (const [slot, name] of names.entries()) view.label(game, slot, name);
    screen.centre(`${Math.ceil(countdown / RATE)}`, 44, WHITE, 3);
    return screen;
  }
}

/** The game, as a `play` block would export it. */
export function partyGame(players, people, words = ENGLISH) {
  const view = new VersusView();
  return {
    width: view.width,
    height: view.height,
    rate: RATE,
    players: people,
    diagonals: false,
    create: (seed, device) => new Party(players, people, seed, device),
    update: (state, masks) => state.update(masks),
    sound: (state) => mix(state.tones.map(tone)),
    draw: (state, ctx) => state.draw(view, words).show(ctx),
  };
}

/** A widget's `mount`: the game, under a choice of how many play. */
export const party = (words = ENGLISH) => async (element, { play }) => {
  const snakes = choice(words.snakes, [2, 3, 4, 5], 3);
  const people = choice(words.people, [1, 2, 3, 4, 5], 1);
  const stage = make("div", { className: "net-flush" });
  element.append(styled(make("div", { className: "row" }, snakes.label, people.label), stage));
  let player;
  const begin = async () => {
    player?.pause();
    const box = make("div");
    stage.replaceChildren(box);
    player = await play(box, partyGame(Number(snakes.select.value), Number(people.select.value), words));
  };
  // There are never more people than snakes: the other choice gives way.
  for (const [changed, other] of [[snakes, people], [people, snakes]]) {
    changed.select.onchange = () => {
      if (Number(people.select.value) > Number(snakes.select.value)) other.select.value = changed.select.value;
      begin();
    };
  }
  await begin();
};
