// A line to a relay, which mends itself when a phone has slept or changed network. `src/relay/wire.rs` has the format.

import type { RoomNews, RoomRequest } from "../../../generated.ts";
import type { Entry, Line, Listener } from "./line.ts";

/** Those of `src/relay/rooms.rs`. */
const CODE_SIGNS = "BCDFGHJKMNPQRTVWXZ346789";

/** In milliseconds. The relay sends a beat every second, and keeps a seat for a minute. */
const [FIRST_ANSWER, SILENCE, RETRY, ABSENCE] = [10_000, 3000, 500, 60_000];
/** A close with any other code would give the seat up. */
const COMING_BACK = 4000;
/** With more unsent bytes than this the network has stalled, and further messages would only arrive stale. */
const MAX_BACKLOG = 256 * 1024;

export class RelayLine implements Line {
  readonly #url: URL;
  /** The first frame of each connection. */
  #greeting: RoomRequest;
  #socket: WebSocket | undefined;
  /** Gives up on the connection, or makes the next. */
  #timer = 0;
  /** Since when the line has been down, and how many connections have failed since. */
  #outage: { since: number; attempts: number } | undefined;

  constructor(
    url: string,
    { game, name, code }: Entry,
    readonly listener: Listener,
  ) {
    this.#url = new URL(url);
    this.#url.searchParams.set("shard", code?.[0] ?? CODE_SIGNS.charAt(Math.random() * CODE_SIGNS.length));
    this.#greeting = code ? { type: "join", game, name, code } : { type: "open", game, name };
    this.#wait(0, () => this.#connect(FIRST_ANSWER));
  }

  send(to: number, text: string): void {
    this.#write(`${to} ${text}`);
  }

  rename(name: string): void {
    this.#write(JSON.stringify({ type: "rename", name } satisfies RoomRequest));
  }

  close(): void {
    this.#hangUp(1000);
  }

  #write(frame: string): void {
    const socket = this.#socket;
    if (socket?.readyState === WebSocket.OPEN && socket.bufferedAmount < MAX_BACKLOG) socket.send(frame);
  }

  #connect(patience: number): void {
    this.#wait(patience, () => this.#fail());
    try {
      this.#socket = new WebSocket(this.#url);
    } catch {
      // A page on https may not connect to ws://.
      this.#fail();
      return;
    }
    this.#socket.onopen = () => this.#write(JSON.stringify(this.#greeting));
    this.#socket.onmessage = ({ data }) => this.#read(data);
    this.#socket.onclose = () => this.#fail();
  }

  #read(frame: string): void {
    this.#wait(SILENCE, () => this.#fail());
    if (!frame.startsWith("{")) {
      const space = frame.indexOf(" ");
      this.listener.message(Number(frame.slice(0, space)), frame.slice(space + 1));
      return;
    }
    const news: RoomNews = JSON.parse(frame);
    if (news.type === "welcome") {
      this.#greeting = { type: "resume", code: news.code, key: news.key };
      this.#outage = undefined;
    }
    this.listener.news(news);
  }

  #fail(): void {
    this.#hangUp(COMING_BACK);
    this.#outage ??= { since: performance.now(), attempts: 0 };
    if (this.#greeting.type !== "resume" || performance.now() > this.#outage.since + ABSENCE) {
      this.listener.news({ type: "refused", reason: "relay_down" });
      return;
    }
    // Each attempt gets longer than the last, in case the network is slow and not down.
    const attempt = this.#outage.attempts++;
    this.#wait(attempt ? RETRY : 0, () => this.#connect(Math.min(SILENCE + attempt * 1000, FIRST_ANSWER)));
    this.listener.lost();
  }

  #hangUp(code: number): void {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close(code);
    this.#socket = undefined;
  }

  #wait(ms: number, then: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(then, ms);
  }
}
