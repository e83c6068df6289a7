// The part of a run that is the same on every peer.

/**
 * What lockstep needs to know of a game. `../versus/rules.js` is an example.
 *
 * @typedef {object} Rules
 * @property {number} rate Steps in a second.
 * @property {number} minPlayers
 * @property {number} maxPlayers
 * @property {string[]} heroes The ids that players pick from in the lobby.
 * @property {number} content A hash of the game's content tables.
 * @property {*} neutral The input of a player who does nothing.
 * @property {(input: *) => boolean} isInput Whether a value off the wire is
 *   one player's input. Any JSON will do: a mask, or `{ mask, pick, paused }`.
 * @property {(heroIds: string[], seed: number) => object} start A new game,
 *   with one hero for each slot.
 * @property {(game: object, step: { players: *[], leaving: number[] }) => void} step
 *   Runs one step: the inputs by slot, which it must not change, and the
 *   slots that leave now.
 * @property {(game: object) => number} hash
 * @property {(game: object) => boolean} isOver
 * @property {(game: object) => void} [corrupt] Changes the game outside any
 *   step, for a lab that shows a desync.
 */

/** Steps between an input and its effect, unless another number is chosen. */
export const INPUT_DELAY = 4;
const MAX_DELAY = 100;
/** Steps between comparisons of hashes. */
export const CHECK_EVERY = 60;

/** Whether a peer in that state has stopped for good. */
export const isFinal = ({ status }) =>
  status !== "lobby" && status !== "running" && status !== "waiting";

/** Whether a run can start that way. */
export const isPlayable = (rules, { heroIds, inputDelay }) =>
  heroIds.length >= rules.minPlayers &&
  heroIds.length <= rules.maxPlayers &&
  heroIds.every((id) => rules.heroes.includes(id)) &&
  inputDelay <= MAX_DELAY;

/** One peer's copy of the game, with the steps that it may run. */
export class Session {
  constructor(rules, setup) {
    this.rules = rules;
    this.setup = setup;
    this.game = rules.start(setup.heroIds, setup.seed);
    /** The number of steps run, which is also the number of the next. */
    this.step = 0;
    /** The confirmed steps that this peer knows of. */
    this.confirmed = [];
    /** The local player's input for each step. Null is neutral. */
    this.inputs = Array(setup.inputDelay).fill(null);
    /** The hash after every `CHECK_EVERY` steps. */
    this.hashes = [];
  }

  /** Whether the step that an input would apply at still lacks one. */
  wantsInput() {
    return this.inputs.length === this.step + this.setup.inputDelay;
  }

  /** Schedules an input if one is wanted. It is copied as the wire would copy it. */
  sample(input) {
    if (this.wantsInput()) this.inputs.push(JSON.parse(JSON.stringify(input ?? null)));
  }

  /** The local player's inputs that have not applied yet. */
  pending() {
    return this.inputs.slice(this.step).map((input) => input ?? this.rules.neutral);
  }

  /** Runs the next step if it is confirmed, and says whether it was. */
  // #region advance
  advance() {
    const next = this.confirmed[this.step];
    if (!next) return false;
    this.rules.step(this.game, next);
    this.step++;
    if (this.step % CHECK_EVERY === 0) {
      this.hashes.push(this.rules.hash(this.game));
    }
    return true;
  }
  // #endregion
}
