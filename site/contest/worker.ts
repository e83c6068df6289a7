// The Web Worker that one bot lives in, for one game.

import { neighbour } from "./referee.ts";
import { consult, type Offence, takeSeat } from "./seat.ts";

/** The first message to a worker. */
export interface Seating {
  source: string;
  seed: number;
  isRace: boolean;
}

/** Each later message. It asks for one move, or with `ahead` for several. */
export interface Turn {
  done: boolean | undefined;
  /**
   * How many moves the opponent is too far away to block, and what decides them: the bot's cell and a 1 for each
   * that is the opponent's. This spares a round trip for each. The bot sees none of it.
   */
  ahead?: { count: number; cell: number; blocked: Uint8Array };
}

/** A digit for each direction, and what the bot did wrong after those. */
export interface Reply {
  moves: string;
  offence?: Offence;
  /** Where in its code it threw. */
  line?: number | undefined;
}

const GAME_LIMIT = 30_000;
/** Moves that are made ahead are sent after this many milliseconds at the latest, to show that none hangs. */
const REPORT_MS = 50;

// The bot is about to replace these, or might.
const { setTimeout } = globalThis;
const stopwatch = performance.now.bind(performance);
const tasks = new MessageChannel();
Object.freeze(MessageEvent.prototype);

function pause(): Promise<unknown> {
  return new Promise((resolve) => {
    tasks.port1.onmessage = resolve;
    tasks.port2.postMessage(0);
  });
}

/** The line of evaluated code that an error came from. WebKit has that in a property, and not in the stack. */
function lineOf(thrown: unknown): number | undefined {
  try {
    const { stack, line } = thrown as { stack: string; line?: number };
    return Number(/(?:<anonymous>|> eval):(\d+):\d+/.exec(stack)?.[1] ?? line);
  } catch {
    return undefined;
  }
}

function serve(port: MessagePort, { source, seed, isRace }: Seating): void {
  const send = port.postMessage.bind(port);
  let line: number | undefined;
  const seat = takeSeat(globalThis, source, seed, isRace ? stopwatch : undefined, (thrown) => {
    line = lineOf(thrown);
  });
  let spent = 0;

  async function play({ done, ahead }: Turn): Promise<Reply> {
    const started = stopwatch();
    for (let moves = ""; ; ) {
      const asked = stopwatch();
      const answer = await consult(seat, done, pause);
      if ("reason" in answer) return { moves, offence: { ...answer }, line };
      spent += stopwatch() - asked + answer.waited;
      if (spent > GAME_LIMIT)
        return { moves, offence: { reason: "took over 30 s for the game", detail: "" } };
      if (isRace && answer.waited > 0) await new Promise((resolve) => setTimeout(resolve, answer.waited));
      moves += answer.direction;
      if (!ahead || moves.length === ahead.count || stopwatch() - started > REPORT_MS) return { moves };
      const target = neighbour(ahead.cell, answer.direction);
      done = ahead.blocked[target] === 0;
      if (done) ahead.cell = target;
    }
  }

  port.onmessage = async ({ data }) => send(await play(data));
  send("ready");
}

addEventListener("message", ({ ports: [port] }) => {
  if (port) port.onmessage = ({ data }) => serve(port, data);
});
