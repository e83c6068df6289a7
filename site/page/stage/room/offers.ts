// Tells the tabs of one browser of each other's rooms, so that they can join without a code.

export class Offers {
  /** The code of a room that another tab is the host of. */
  other: string | undefined;
  #own: string | undefined;
  readonly #channel: BroadcastChannel;

  constructor(game: string, onchange: () => void) {
    this.#channel = new BroadcastChannel(`tickbook-offers:${game}`);
    // A code is an offer. Without one, all offers are forgotten, and the hosts make theirs again.
    this.#channel.onmessage = ({ data }: MessageEvent<string | undefined>) => {
      this.other = data ?? undefined;
      if (!data && this.#own) this.#channel.postMessage(this.#own);
      onchange();
    };
    this.set(undefined);
  }

  /** Offers this tab's room, or says that it has none. */
  set(code: string | undefined): void {
    this.#own = code;
    if (!code) this.other = undefined;
    this.#channel.postMessage(code);
  }
}
