// Any game, played between the tabs of one browser: a lobby, then the run.
//
//     export const mount = twoTabs(rules, face);

import { Channel } from "./channel.js";
import { startClock } from "./clock.js";
import { button, choice, make, styled, write } from "./dom.js";
import { isFinal } from "./session.js";
import { Steering } from "./steering.js";
import { describe } from "./words.js";

/**
 * How a game looks and is played. `../versus/face.js` is an example, and
 * `Rules` in `session.js` is the other half.
 *
 * @typedef {object} Face
 * @property {string} name The game's name. Tabs with the same one find each other.
 * @property {number} width Of the canvas, in pixels.
 * @property {number} height
 * @property {string} keys A sentence that says how to play.
 * @property {(slot: number, heroId: string) => string} playerName For the
 *   lobby, and for "Waiting for …", which the widget shows over the canvas.
 * @property {(heroId: string) => string} [heroName] For the lobby's list, which
 *   appears when the rules have several heroes.
 * @property {(game: object, slot: number, pending: *[]) => *} [pilot] A bot's
 *   input. It plays until a key is pressed, and again once the tab is left.
 *   `pending` is this player's inputs that have not applied yet.
 * @property {(place: Place) => LocalView} open Called as each run starts.
 *
 * @typedef {object} Place
 * @property {number} slot The local player.
 * @property {HTMLElement} screen Has the focus in play, for keys beyond the mask.
 * @property {HTMLElement} panel Empty, under the canvas, for buttons or text.
 *   A click in it, like any key, takes over from the bot.
 * @property {AbortSignal} signal Aborts as the run is left, to remove listeners.
 *
 * @typedef {object} LocalView What only this tab knows, such as a camera or a
 *   cursor. It must never change the game.
 * @property {(game: object, mask: number) => *} input The player's input, given
 *   the buttons held. It applies some steps later, so hold a pick until its offer closes.
 * @property {(game: object, ctx: CanvasRenderingContext2D) => void} draw
 * @property {(game: object) => void} [stepped] Called after each step, for its events.
 */

/** Milliseconds of waiting that are not worth a banner. */
const PATIENCE = 300;
/** Milliseconds for which a peer that has finished goes on talking, so that the others finish too. */
const LINGER = 3000;

/** A widget's `mount`. */
export const twoTabs = (rules, face) => async (element, { controls }) => {
  element.append(new Tabs(rules, face, await controls(1)).root);
};

class Tabs {
  /** The run on show: its local view, when it last stepped, and what ends it. */
  run = null;

  constructor(rules, face, controls) {
    Object.assign(this, { rules, face, channel: new Channel(face.name, rules) });
    this.canvas = make("canvas", { width: face.width, height: face.height, role: "img", ariaLabel: face.name });
    this.canvas.style.maxWidth = `${(60 * face.width) / face.height}vh`;
    this.banner = make("p", { className: "net-banner", role: "status" });
    this.steering = new Steering(controls, face.name, this.canvas, this.banner);
    this.steering.screen.addEventListener("keydown", ({ key }) => key.length === 1 && this.steering.takeOver());
    this.panel = make("div", { onclick: () => this.steering.takeOver() });
    this.hero = choice("Hero", rules.heroes, rules.heroes[0], face.heroName);
    this.hero.select.onchange = () => this.channel.peer?.pickHero(this.hero.select.value);
    this.buttons = {
      host: button("Open a room", () => this.enter("host"), "primary"),
      join: button("Join the room", () => this.enter("join"), "primary"),
      start: button("Start", () => this.channel.start(), "primary"),
      leave: button("Leave", () => this.leave()),
      tab: button("Open another tab", () => open(location.href, "_blank", "noopener")),
    };
    this.news = make("p", { role: "status" });
    this.seats = make("ol", { className: "net-seats" });
    const bar = make("div", { className: "row" }, this.hero.label, ...Object.values(this.buttons));
    this.root = styled(this.news, this.seats, this.steering.screen, this.panel, this.steering.pads, bar);
    // Outside a room there is no clock, and only the offer of a room changes.
    setInterval(() => this.channel.peer || this.show(), 250);
    addEventListener("pagehide", () => this.leave());
    this.show();
  }

  enter(role) {
    this.channel[role](this.hero.select.value);
    this.busyAt = performance.now();
    this.stopClock = startClock(this.rules.rate, () => this.tick(), () => this.show());
    this.show();
    this.buttons.leave.focus();
  }

  leave() {
    this.stopClock?.();
    this.channel.leave();
    this.run?.ending.abort();
    this.run = null;
    this.panel.replaceChildren();
    this.show();
    this.buttons.host.focus();
  }

  tick() {
    const { session, slot, state } = this.channel.peer;
    const finished = isFinal(state) || (session && this.rules.isOver(session.game));
    if (!finished) this.busyAt = performance.now();
    else if (performance.now() > this.busyAt + LINGER) return this.stopClock();
    if (!session) return this.channel.tick(null);
    this.run ??= this.begin(slot);
    const { step } = session;
    this.channel.tick(session.wantsInput() ? this.input(session, slot) : null);
    if (session.step === step) return;
    this.run.view.stepped?.(session.game);
    this.run.steppedAt = performance.now();
  }

  begin(slot) {
    const { screen } = this.steering;
    const ending = new AbortController();
    this.steering.handBack();
    screen.hidden = false;
    screen.focus();
    const view = this.face.open({ slot, screen, panel: this.panel, signal: ending.signal });
    return { view, ending, steppedAt: performance.now() };
  }

  input(session, slot) {
    const mask = this.steering.mask();
    if (this.isPiloted()) return this.face.pilot(session.game, slot, session.pending());
    return this.run.view.input(session.game, mask);
  }

  isPiloted() {
    return this.face.pilot && !this.steering.byHand;
  }

  nameOf(slot) {
    return this.face.playerName(slot, this.channel.peer.heroIds()[slot]);
  }

  show() {
    const { buttons, channel, rules, run, steering } = this;
    const { peer } = channel;
    const inLobby = peer?.state.status === "lobby";
    this.hero.label.hidden = rules.heroes.length < 2 || (peer && !inLobby);
    buttons.host.hidden = buttons.join.hidden = !!peer;
    buttons.join.disabled = !channel.hasOffer();
    buttons.start.hidden = !inLobby || peer.slot !== 0;
    buttons.start.disabled = !inLobby || peer.heroIds().length < rules.minPlayers;
    buttons.leave.hidden = !peer;
    buttons.tab.hidden = !!run;
    steering.screen.hidden = steering.pads.hidden = !run;
    this.panel.hidden = !this.panel.hasChildNodes();
    this.showSeats(inLobby ? peer.heroIds() : []);
    write(this.news, this.sentence(peer));
    if (run) this.showRun(peer);
  }

  showSeats(heroIds) {
    const notes = (slot) => (slot ? "" : " (host)") + (slot === this.channel.peer.slot ? " (you)" : "");
    const names = heroIds.map((_, slot) => this.nameOf(slot) + notes(slot));
    this.seats.hidden = !names.length;
    if (this.seats.textContent === names.join("")) return;
    this.seats.replaceChildren(...names.map((name) => make("li", {}, name)));
  }

  showRun({ session, state }) {
    const stalled = state.status === "waiting" && performance.now() > this.run.steppedAt + PATIENCE;
    const notable = (stalled || isFinal(state)) && !this.rules.isOver(session.game);
    write(this.banner, notable ? describe(state, (slot) => this.nameOf(slot)) : "");
    if (!document.hidden) this.run.view.draw(session.game, this.canvas.getContext("2d"));
  }

  /** What is going on, and what to do next. */
  sentence(peer) {
    if (!peer) {
      return this.channel.hasOffer()
        ? "Another tab has a room open."
        : "Open a room here, then join it from another tab of this browser.";
    }
    if (this.run) {
      const you = `You are ${this.nameOf(peer.slot)}.`;
      if (this.rules.isOver(peer.session.game)) return `${you} The game is over. Leave to play another.`;
      if (isFinal(peer.state)) return `${you} The game has stopped. Leave to play another.`;
      return `${you} ${this.face.keys}${this.isPiloted() ? " A bot stands in until you do." : ""}`;
    }
    if (isFinal(peer.state)) return describe(peer.state);
    if (peer.slot !== 0) return "The host will start the game.";
    const ready = peer.heroIds().length >= this.rules.minPlayers;
    return ready ? "Start when everyone is here." : "Your room is open. Join it from another tab.";
  }
}
