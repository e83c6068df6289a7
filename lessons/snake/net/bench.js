// The lockstep lab on the page: three peers side by side, and the means to torment them.

import { startClock } from "./clock.js";
import { button, make, styled, write } from "./dom.js";
import { Lab } from "./lab.js";
import { CHECK_EVERY, INPUT_DELAY, isFinal } from "./session.js";
import { Steering } from "./steering.js";
import { describe } from "./words.js";

const PEERS = 3;
/** The peer that the learner may steer: a guest, whose input has the furthest to go. */
const MINE = 1;
/** Ticks for which a wait stays on show, so that short ones can be read. */
const LINGER = 8;

/** A widget's `mount`. It takes the `Rules` and the `Face` of a game with a pilot. */
export const bench = (rules, face) => async (element, { controls }) => {
  element.append(new Bench(rules, face, await controls(1, { diagonals: face.diagonals })).root);
};

/** A labelled range, which tells `onChange` of each new value. */
function slider(text, unit, range, onChange) {
  const input = make("input", { type: "range", min: 0, ariaLabel: text, ...range });
  const reading = make("b");
  const show = () => {
    input.ariaValueText = reading.textContent = `${input.value}${unit}`;
  };
  input.oninput = () => {
    show();
    onChange(input.valueAsNumber);
  };
  show();
  return make("label", {}, `${text} `, reading, input);
}

/** One peer's picture, figures and buttons. */
class Station {
  constructor(bench, slot) {
    Object.assign(this, { bench, slot });
    const { face } = bench;
    const name = bench.nameOf(slot);
    this.canvas = make("canvas", { width: face.width, height: face.height, role: "img", ariaLabel: `${name}'s game` });
    this.status = make("p", { className: "net-state" });
    this.figures = ["step", "speed", "check", "hash"].map(() => make("div"));
    this.cable = button("", () => this.cause(bench.lab.unplugged.has(slot) ? "plug" : "unplug"));
    this.tamper = button("Tamper", () => this.cause("corrupt"));
    this.column = make(
      "div",
      { role: "group", ariaLabel: name },
      make("b", {}, slot ? name : `${name} (host)`),
      this.status,
      make("div", { className: "net-faint" }, ...this.figures),
      this.cable,
      this.tamper,
    );
  }

  restart() {
    const { face, lab } = this.bench;
    this.peer = lab.peers[this.slot];
    this.view = face.open({ slot: this.slot, device: {} });
    /** Its state after each tick of the last two seconds. */
    this.history = [];
    this.tampered = false;
  }

  cause(kind) {
    this.bench.lab.cause({ peer: this.slot, kind });
    this.tampered ||= kind === "corrupt";
    this.bench.show();
  }

  input() {
    const { controls, face, steering } = this.bench;
    const { session } = this.peer;
    if (!session.wantsInput()) return null;
    if (this.slot !== MINE || !steering.byHand) return face.pilot(session.game, this.slot, session.pending());
    return this.view.input(session.game, controls.read()[0], session.pending());
  }

  record() {
    this.history = [...this.history, this.peer.state].slice(-2 * this.bench.rules.rate);
  }

  /** The peer's state, or what there is to say in its place. */
  state() {
    const { bench, history, peer } = this;
    if (peer.state.status === "desync") return peer.state;
    if (bench.rules.isOver(peer.session.game)) return { status: bench.endsDiffer() ? "desync" : "over" };
    if (isFinal(peer.state)) return peer.state;
    if (history.length === 0) return { status: "ready" };
    const wait = history.slice(-LINGER).findLast(({ status }) => status === "waiting");
    return wait ?? (bench.stopClock ? peer.state : { status: "paused" });
  }

  show() {
    const { bench, history, peer } = this;
    const { game, step, hashes } = peer.session;
    const state = this.state();
    const ran = history.filter(({ status }) => status === "running").length;
    const figures = [
      `Tick ${step}`,
      `Speed ${history.length ? Math.round((100 * ran) / history.length) : 100}%`,
      hashes.length ? `Hash at ${hashes.length * CHECK_EVERY}:` : "Hash:",
      hashes.at(-1)?.toString(16).padStart(8, "0") ?? "none yet",
    ];
    for (const [i, figure] of figures.entries()) write(this.figures[i], figure);
    this.status.dataset.status = state.status;
    write(this.status, describe(state, (slot) => bench.nameOf(slot)));
    write(this.cable, bench.lab.unplugged.has(this.slot) ? "Plug in" : "Pull cable");
    write(this.tamper, this.tampered ? "Tampered" : "Tamper");
    this.view.draw(game, this.canvas.getContext("2d"));
  }
}

class Bench {
  network = { latency: 40, jitter: 0, loss: 0 };
  inputDelay = INPUT_DELAY;
  seed = 1;
  stopClock = null;
  steering = new Steering();

  constructor(rules, face, controls) {
    Object.assign(this, { rules, face, controls });
    this.stations = Array.from({ length: PEERS }, (_, slot) => new Station(this, slot));
    const pictures = this.stations.map(({ canvas }) => canvas);
    this.screen = make("div", { className: "net-screen net-columns", ariaLabel: "The peers' games" }, ...pictures);
    const onPress = () => {
      this.steering.takeOver();
      this.show();
    };
    const deck = controls.deck(this.screen, { onPress, wantsKeys: () => this.stopClock !== null });
    this.toggle = button("", () => (this.stopClock ? this.pause() : this.resume()), "primary");
    this.news = make("p", { role: "status" });
    this.root = styled(
      make("div", { className: "row" }, this.toggle, button("One tick", () => this.inch()), button("Restart", () => this.restart())),
      this.sliders(),
      deck,
      make("div", { className: "net-columns net-peers" }, ...this.stations.map(({ column }) => column)),
      this.news,
    );
    new IntersectionObserver((entries) => entries.at(-1).isIntersecting || this.pause()).observe(this.root);
    document.addEventListener("visibilitychange", () => this.pause());
    this.restart();
  }

  sliders() {
    const condition = (text, unit, key, range) =>
      slider(text, unit, { ...range, value: this.network[key] }, (value) => {
        this.network[key] = this.lab.network.conditions[key] = value;
      });
    // Peers agree on the delay before they start.
    const delay = slider("Input delay", " ticks", { max: 20, value: this.inputDelay }, (value) => {
      this.inputDelay = value;
      this.restart();
    });
    const sliders = make(
      "div",
      { className: "net-sliders" },
      condition("Latency", " ms", "latency", { max: 500, step: 10 }),
      condition("Jitter", " ms", "jitter", { max: 300, step: 10 }),
      condition("Loss", "%", "loss", { max: 90, step: 5 }),
      delay,
    );
    // A slider keeps the arrows only if it is set by them. Otherwise they are meant for steering.
    let byKey = false;
    sliders.onkeydown = () => {
      byKey = true;
    };
    sliders.onpointerdown = sliders.onkeyup = () => {
      byKey = false;
    };
    sliders.onchange = sliders.onclick = () => byKey || this.screen.focus({ preventScroll: true });
    return sliders;
  }

  /** Lockstep compares hashes only every so often, so the games that are over are compared here. */
  endsDiffer() {
    const { lab, rules } = this;
    const ends = lab.peers.map(({ session }) => session.game).filter(rules.isOver);
    return new Set(ends.map(rules.hash)).size > 1;
  }

  nameOf(slot) {
    const { heroes } = this.rules;
    return this.face.playerName(slot, heroes[slot % heroes.length]);
  }

  restart() {
    const { network, inputDelay } = this;
    this.lab = new Lab(this.rules, { peers: PEERS, seed: this.seed++, network, inputDelay });
    for (const station of this.stations) station.restart();
    this.steering.handBack();
    this.show();
  }

  resume() {
    if (this.lab.isOver()) this.restart();
    this.stopClock = startClock(this.rules.rate, () => this.tick(), () => this.show());
    this.screen.focus({ preventScroll: true });
    this.show();
  }

  pause() {
    this.stopClock?.();
    this.stopClock = null;
    this.show();
  }

  inch() {
    this.tick();
    this.pause();
  }

  tick() {
    this.lab.update(this.stations.map((station) => station.input()));
    for (const station of this.stations) station.record();
    if (this.lab.isOver()) this.pause();
  }

  show() {
    for (const station of this.stations) station.show();
    write(this.toggle, this.stopClock ? "Pause" : "Run");
    write(this.news, this.sentence());
  }

  sentence() {
    const name = this.nameOf(MINE);
    if (this.lab.isOver()) return "Every peer has stopped. Run starts a new game.";
    if (this.steering.byHand) return `You are steering ${name}.`;
    return `Bots are playing. To take over ${name}, steer with the arrows or the pad.`;
  }
}
