// Referees one game between two bots, each a Web Worker in the sandbox.

import { say } from "../page/dom.ts";
import { type Confined, Sandbox } from "../page/sandbox/sandbox.ts";
import { both, type Pace, type Pair, PLAYERS, type Player, type Recording } from "./record.ts";
import { Game, MOVES, placeOf, setup } from "./referee.ts";
import { MOVE_LIMIT, type Offence, SLOW_MOVE } from "./seat.ts";
import type { Reply, Seating, Turn } from "./worker.ts";

/** The bundle of `worker.ts`, which `bundle.mjs` puts here. */
declare const WORKER: string;

const START_LIMIT = 20_000;
/** Time is counted in ticks, so that a page that is frozen or starved does not blame a bot. */
const TICK_MS = 250;

/** What the referee knows of a player. */
interface Side {
  worker: Confined;
  isReady: boolean;
  /** For how many ticks it has owed an answer. Undefined while it owes none. */
  owing: number | undefined;
  /** The most moves that it was last asked for. */
  count: number;
  done: boolean | undefined;
  /** What it has answered and the game has not reached yet. */
  queue: (number | Offence)[];
}

const TAMPERED: Offence = { reason: "tampered with its worker", detail: "" };

/** Reads a reply with care, since it comes from the realm that the bot runs in. */
function answersIn(reply: Partial<Reply> | null, count: number): Side["queue"] {
  const { moves, offence } = reply ?? {};
  if (typeof moves !== "string" || moves.length > count || /[^0-3]/.test(moves)) return [TAMPERED];
  const text = (value: unknown) => (typeof value === "string" ? value.slice(0, 200) : "");
  const last = offence ? [{ reason: text(offence.reason), detail: text(offence.detail) }] : [];
  return moves || offence ? [...Array.from(moves, Number), ...last] : [TAMPERED];
}

/** A game, which starts at once. */
export class Duel {
  readonly recording: Recording;
  /** Rejects if the game is called off, or if the workers do not start. */
  readonly finished: Promise<Recording>;
  /** For each bot that has thrown an error, the line. */
  readonly errorLines: Pair<number | undefined> = [undefined, undefined];
  readonly #game: Game;
  readonly #sides: Pair<Side>;
  readonly #ending = Promise.withResolvers<Recording>();
  /** Each game has its own, since a bot that runs out of memory takes the frame with it. */
  readonly #sandbox = new Sandbox();
  readonly #ticker = setInterval(() => this.#tick(), TICK_MS);
  readonly #ended = new AbortController();
  #ticks = 0;

  constructor(
    bots: Pair<string>,
    seed: number,
    readonly pace: Pace,
    signal: AbortSignal,
  ) {
    const { starts, seeds } = setup(seed);
    this.#game = new Game(starts);
    this.recording = { seed, starts, fields: this.#game.fields, fault: null, moves: "" };
    this.finished = this.#ending.promise;
    this.#sides = both((player) =>
      this.#seat(player, { source: bots[player], seed: seeds[player], isRace: pace === "race" }),
    );
    signal.addEventListener("abort", () => this.#close(signal.reason), { signal: this.#ended.signal });
    if (signal.aborted) this.#close(signal.reason);
  }

  #seat(player: Player, seating: Seating): Side {
    const worker = this.#sandbox.spawn(WORKER);
    worker.port.onmessage = ({ data }) => this.#hear(player, data);
    worker.port.postMessage(seating);
    return { worker, isReady: false, owing: undefined, count: 1, done: undefined, queue: [] };
  }

  #hear(player: Player, reply: Partial<Reply>): void {
    const side = this.#sides[player];
    const wasReady = side.isReady;
    if (wasReady) side.queue = side.owing === undefined ? [TAMPERED] : answersIn(reply, side.count);
    const line = reply?.line;
    if (Number.isInteger(line) && Number(line) > 0) this.errorLines[player] = line;
    side.isReady = true;
    side.owing = undefined;
    if (!this.#sides.every(({ isReady }) => isReady)) return;
    if (this.pace === "alternate") this.#advance(() => (this.#game.tick % 2) as Player);
    else for (const racer of wasReady ? [player] : PLAYERS) this.#advance(() => racer);
  }

  /** Makes the moves of whoever is next, until that one has to be asked. */
  #advance(next: () => Player): void {
    while (!this.#ended.signal.aborted) {
      if (this.#game.over) {
        // A quick bot can use up the moves while the other hangs, which must still be found out.
        if (this.#sides.every(({ owing }) => owing === undefined)) this.#end(null);
        break;
      }
      const player = next();
      const answer = this.#sides[player].queue.shift();
      if (typeof answer === "number") this.#move(player, answer);
      else if (answer) this.#end({ ...answer, player });
      else {
        this.#ask(player);
        break;
      }
    }
  }

  #ask(player: Player): void {
    const side = this.#sides[player];
    const turn: Turn = { done: side.done };
    const { cells, owned } = this.#game;
    const [a, b] = both((each) => placeOf(cells[each]));
    // Neither can reach a cell that the other takes before they have covered the distance between them.
    const distance = Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
    const count = Math.floor(Math.min(distance, MOVES - this.#game.tick) / 2);
    const blocked = owned[player ? 0 : 1];
    if (this.pace === "alternate" && count > 1) turn.ahead = { count, cell: cells[player], blocked };
    side.owing = 0;
    side.count = turn.ahead?.count ?? 1;
    side.worker.port.postMessage(turn);
  }

  #move(player: Player, direction: number): void {
    this.#sides[player].done = this.#game.move(player, direction);
    this.recording.moves += player * 4 + direction;
  }

  #tick(): void {
    const isStuck = ++this.#ticks * TICK_MS > START_LIMIT && this.#sides.some(({ isReady }) => !isReady);
    if (isStuck) this.#close(new Error(say("arena_no_workers")));
    const isLate = (side: Side) => side.owing !== undefined && side.owing++ * TICK_MS > MOVE_LIMIT;
    const player = PLAYERS.find((player) => isLate(this.#sides[player]));
    if (player !== undefined) this.#end({ player, reason: SLOW_MOVE, detail: "" });
  }

  #end(fault: Recording["fault"]): void {
    this.recording.fault = fault;
    this.#ending.resolve(this.recording);
    this.#close(undefined);
  }

  #close(reason: unknown): void {
    this.#ending.reject(reason);
    this.#ended.abort();
    clearInterval(this.#ticker);
    for (const { worker } of this.#sides) worker.stop();
    this.#sandbox.close();
  }
}
