// Any game, played by the members of a room: a lobby, then one round after another.
//
//     export const mount = together(rules, face);

import { startClock } from "./clock.js";
import { button, choice, make, styled, write } from "./dom.js";
import { Organiser } from "./organiser.js";
import { Run } from "./run.js";
import { isFinal } from "./session.js";
import { Steering } from "./steering.js";
import { Visitor } from "./visitor.js";
import { HOST } from "./wire.js";
import { describe } from "./words.js";

/**
 * How a game looks and is played. `../versus/face.js` is an example, and
 * `Rules` in `session.js` is the other half.
 *
 * @typedef {object} Face
 * @property {string} name The game's name. A room is for one game.
 * @property {number} width Of the canvas, in pixels.
 * @property {number} height
 * @property {boolean} [diagonals] False gives the touch pad four ways, not eight.
 * @property {(device: object) => string} help A sentence that says how to play.
 * @property {(slot: number, heroId: string) => string} playerName For the
 *   lobby, and for "Waiting for …", which the widget shows over the canvas.
 * @property {(heroId: string) => string} [heroName] For the lobby's list, which
 *   appears when the rules have several heroes.
 * @property {(game: object, slot: number) => number} points What a finished
 *   game adds to a player's total.
 * @property {string} unit What those points are.
 * @property {(game: object, slot: number, pending: *[]) => *} [pilot] A bot's
 *   input. It plays until a key is pressed, and again once the tab is left.
 *   `pending` is this player's inputs that have not applied yet.
 * @property {(place: { slot: number, device: object }) => LocalView} open Called
 *   as each round starts, with the local player and what it plays on.
 *
 * @typedef {object} LocalView What only this player knows, such as a camera or a
 *   cursor. It must never change the game.
 * @property {(game: object, mask: number, pending: *[]) => *} input The player's input,
 *   given the buttons held. It applies some steps later, so hold a pick until its offer closes.
 * @property {(game: object, ctx: CanvasRenderingContext2D) => void} draw
 * @property {(game: object) => void} [stepped] Called after each step, for its events.
 * @property {() => boolean} [isChoosing] Whether a menu is open, which the bot must leave alone.
 */

/** A widget's `mount`. */
export const together = (rules, face) => async (element, tools) => {
  const { name, width, height, diagonals } = face;
  const [room, display] = await Promise.all([tools.room(name), tools.display({ width, height, diagonals })]);
  element.append(new Together(rules, face, room, display).root);
};

const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

class Together {
  /** This player's `Organiser` or `Visitor`, while in a room. */
  side = null;
  /** The round on show. */
  run = null;
  steering = new Steering();

  constructor(rules, face, room, display) {
    Object.assign(this, { rules, face, room, display });
    this.banner = make("p", { className: "net-banner", role: "status" });
    display.screen.append(this.banner);
    display.addControls({
      onPress: () => this.steering.takeOver(),
      wantsKeys: () => this.run !== null && !this.side.isBetweenRounds,
    });
    this.hero = choice("Hero", rules.heroes, rules.heroes[0], face.heroName);
    this.hero.select.onchange = () => this.side?.pickHero(performance.now(), this.hero.select.value);
    this.start = button("Start", () => this.side.start(performance.now(), randomSeed()), "primary");
    this.bar = make("div", { className: "row" }, this.hero.label);
    this.news = make("p", { role: "status" });
    this.delay = make("p", { className: "net-faint" });
    this.totals = make("table", { className: "net-totals" });
    this.root = styled(room.element, display.element, this.news, this.bar, this.totals, this.delay);
    room.onmessage = (from, text) => this.side?.receive(performance.now(), from, text);
    room.onchange = () => this.follow();
    this.follow();
  }

  /** Keeps up with the room: this player has entered or left it, or its members have changed. */
  follow() {
    const { face, room, rules } = this;
    if (room.id === undefined) {
      this.stopClock?.();
      this.side = this.run = null;
    } else if (!this.side) {
      const Side = room.id === HOST ? Organiser : Visitor;
      this.side = new Side(room, rules, this.hero.select.value, face.points);
      this.stopClock = startClock(rules.rate, () => this.tick(), () => this.show());
    }
    this.side?.membersChanged?.(performance.now());
    this.show();
  }

  tick() {
    const { side } = this;
    const wasPlaying = !side.isBetweenRounds;
    if (this.run?.round !== side.round) this.begin();
    if (this.run) this.run.tick(performance.now());
    else side.tick(performance.now(), null);
    if (wasPlaying && side.isBetweenRounds && this.run) this.offerRematch();
  }

  /** Shows a new round once it has its game. */
  begin() {
    this.run = this.side.round?.peer.session ? new Run(this, this.side) : null;
    if (!this.run) return;
    this.room.fold();
    this.show();
    this.display.focus();
  }

  offerRematch() {
    this.show();
    this.start.scrollIntoView({ block: "nearest" });
  }

  show() {
    const { display, room, rules, run, side, start } = this;
    this.hero.label.hidden = rules.heroes.length < 2 || side?.isBetweenRounds === false;
    // Beside the game, the button is in reach on a full screen too.
    const home = run ? display.bar : this.bar;
    if (start.parentNode !== home) home.prepend(start);
    start.hidden = room.id !== HOST || !side.isBetweenRounds;
    start.disabled = !side?.canStart;
    write(start, side?.notice.totals.length ? "Rematch" : "Start");
    this.bar.hidden = [...this.bar.children].every((part) => part.hidden);
    // The last picture stays while a rematch is being set up, so that the page does not jump.
    if (run || !side?.round) display.element.hidden = !run;
    if (!run) write(this.banner, "");
    this.delay.hidden = !run;
    this.news.hidden = !side;
    this.totals.hidden = !side?.notice.totals.length;
    if (!side) return;
    write(this.news, [...(run?.sentences() ?? []), this.advice()].join(" ").trim());
    this.showSeats();
    this.showTotals();
    if (!run) return;
    run.show(performance.now());
    write(this.delay, `Input delay: ${run.peer.session.setup.inputDelay} ticks, for a round trip of ${side.notice.trip} ms.`);
  }

  /** Says beside each member of the room who they will be in the game. */
  showSeats() {
    const { face, room, rules, side } = this;
    const seated = room.members.filter((member) => !member.away).slice(0, rules.maxPlayers);
    const heroOf = (id) => side.notice.picks.find((pick) => pick.id === id && rules.heroes.includes(pick.hero))?.hero;
    room.annotate(seated.flatMap(({ id }, slot) => (heroOf(id) ? [[id, face.playerName(slot, heroOf(id))]] : [])));
  }

  showTotals() {
    const { face, room, side: { notice } } = this;
    const nameOf = ({ id, name }) => room.nameOf(room.members.find((member) => member.id === id) ?? { id, name });
    const rows = [["Total", face.unit], ...notice.totals.map((total) => [nameOf(total), `${total.points}`])];
    if (this.totals.textContent === rows.flat().join("")) return;
    const row = (cells, index) => make("tr", {}, ...cells.map((cell) => make(index ? "td" : "th", {}, cell)));
    this.totals.replaceChildren(...rows.map(row));
  }

  /** What to do next. */
  advice() {
    const { room, rules, run, side } = this;
    const { round, notice } = side;
    if (!run && round && isFinal(round.peer.state)) return describe(round.peer.state);
    if (!side.isBetweenRounds) return run ? "" : "Getting everyone ready…";
    if (room.id === HOST) return !side.canStart ? "Invite someone to play." : run ? "" : "Start when everyone is here.";
    if (room.members.findIndex(({ id }) => id === room.id) >= rules.maxPlayers) {
      return `This game has ${rules.maxPlayers} seats. You get one when somebody leaves.`;
    }
    if (notice.round > 0 && notice.outcome === null) return "A round is under way. You will be in the next.";
    return run ? "The host can start a rematch." : "The host will start the game.";
  }
}
