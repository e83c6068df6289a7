// The page's end of a game's workers.

import { type Confined, Sandbox } from "../sandbox/sandbox.ts";
import type { Reply, Request } from "./protocol.ts";

/** The bundle of `worker.ts`, which `bundle.mjs` puts here. */
declare const WORKER: string;

/** The time limit is counted in this many beats, so that a laptop's sleep uses up only one. */
const BEATS = 10;

/** One game's sandbox, in which one worker plays at a time. */
export class Workers {
  #sandbox = new Sandbox();
  #current: Confined | undefined;
  #spare: Confined | undefined;
  #finish: ((result?: "stuck") => void) | undefined;
  /** How long the request under way has taken. */
  #beats = 0;

  /** `seconds` is how long a request may take. */
  constructor(readonly seconds: number) {}

  /** Starts the next worker ahead of time. */
  warm(): void {
    this.#spare ??= this.#sandbox.spawn(WORKER);
  }

  /** A request that loads a game goes to a fresh worker. Gives nothing if the worker is stopped meanwhile. */
  ask(request: Request): Promise<Reply | "stuck" | undefined> {
    if (request.load) {
      this.stop();
      this.warm();
      [this.#current, this.#spare] = [this.#spare, undefined];
    }
    const { port } = this.#current as Confined;
    return new Promise((resolve) => {
      this.#beats = 0;
      const finish = (result?: Reply | "stuck") => {
        clearInterval(watchdog);
        this.#finish = undefined;
        resolve(result);
      };
      const beat = () => ++this.#beats < BEATS || this.giveUp();
      const watchdog = setInterval(beat, (this.seconds * 1000) / BEATS);
      this.#finish = finish;
      port.onmessage = ({ data }) => finish(data);
      port.postMessage(request);
    });
  }

  stop(): void {
    this.#finish?.();
    this.#current?.stop();
    this.#current = undefined;
  }

  /** Calls the worker stuck if its reply is late, and says whether it was. */
  giveUp(): boolean {
    if (!this.#finish || this.#beats === 0) return false;
    this.#finish("stuck");
    this.stop();
    // A game that runs out of memory takes the frame with it, and looks the same.
    this.#sandbox.close();
    [this.#sandbox, this.#spare] = [new Sandbox(), undefined];
    return true;
  }
}
