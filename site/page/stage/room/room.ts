// A widget's room: who is in it, and their messages. docs/rooms.md is its manual.

import type { RoomMember } from "../../../generated.ts";
import { say } from "../../dom.ts";
import { Door } from "./door.ts";
import { HOST, type Line, type Listener, type News, type Problem } from "./line.ts";
import { forgetInvitation, invitation, locate, type Whereabouts } from "./locate.ts";
import { Offers } from "./offers.ts";
import { RelayLine } from "./relay.ts";
import { TABS, TabsLine } from "./tabs.ts";

import "./room.css";

/** The games of this page's widgets. Each tries the code in a link, which fits only one of them. */
const games = new Set<string>();

export async function room(game: string): Promise<Room> {
  games.add(game);
  return new Room(game, await locate());
}

export class Room {
  /** This player's, while it is in a room. */
  id: number | undefined;
  code: string | undefined;
  members: RoomMember[] = [];
  /** Whether this player's connection is down. */
  isAway = false;
  /** Why the last room ended, or the last attempt failed. */
  problem: Problem | undefined;
  /** Who left last, unless someone has joined since. */
  leaver: RoomMember | undefined;
  /** Called when any of the above has changed. */
  onchange = () => {};
  onmessage = (_from: number, _text: string) => {};
  readonly offers: Offers;
  readonly #door: Door;
  #line: Line | undefined;

  constructor(
    readonly game: string,
    readonly whereabouts: Whereabouts,
  ) {
    this.offers = new Offers(game, () => this.#door.show());
    this.#door = new Door(this);
    addEventListener("pagehide", () => this.#end(undefined));
    const code = invitation();
    if (code) this.join(code);
    this.#door.show();
  }

  /** The name field, the buttons that open, join and leave a room, and its code, link, QR code and members. */
  get element(): HTMLElement {
    return this.#door.element;
  }

  get isEntering(): boolean {
    return this.#line !== undefined && this.id === undefined;
  }

  open(inTabs = false): void {
    this.#enter(undefined, inTabs);
  }

  join(typed: string): void {
    const code = typed.replace(/[\s-]/g, "").toUpperCase();
    if (code) this.#enter(code, code === TABS);
  }

  leave(): void {
    forgetInvitation();
    this.#end(undefined);
  }

  /** The message is lost if either of the two is away. */
  send(to: number, text: string): void {
    if (!Number.isInteger(to) || to < 0 || typeof text !== "string")
      throw new TypeError("room.send takes a member's ID and a string");
    if (this.id !== undefined) this.#line?.send(to, text);
  }

  rename(name: string): void {
    if (this.id !== undefined) this.#line?.rename(name);
  }

  /** Its own name, or else one that goes by its number. */
  nameOf({ id, name }: Pick<RoomMember, "id" | "name">): string {
    return name || say("player", { number: id + 1 });
  }

  /** Shows a text beside each of these members. */
  annotate(notes: [id: number, note: string][]): void {
    this.#door.annotate(notes);
  }

  /** Folds the invitation away, to make space for the game. */
  fold(): void {
    this.#door.fold();
  }

  #enter(code: string | undefined, inTabs: boolean): void {
    this.#end(undefined);
    if (code !== invitation()) forgetInvitation();
    const entry = { game: this.game, name: this.#door.name, code };
    const listener: Listener = {
      news: (news) => this.#hear(news),
      message: (from, text) => this.onmessage(from, text),
      lost: () => {
        this.isAway = true;
        this.#changed();
      },
    };
    const { relay } = this.whereabouts;
    this.#line = relay && !inTabs ? new RelayLine(relay, entry, listener) : new TabsLine(entry, listener);
    this.#changed();
  }

  #hear(news: News): void {
    if (news.type === "refused") {
      const isForNeighbour = news.reason === "other_game" && games.size > 1 && !!invitation();
      this.#end(isForNeighbour ? undefined : news.reason);
    }
    if (news.type === "welcome") {
      // The name may have been changed while there was no line to say so.
      Object.assign(this, { id: news.id, code: news.code, isAway: false }).rename(this.#door.name);
      if (news.id === HOST) this.offers.set(news.code);
    }
    if (news.type === "members") {
      const leaver = this.members.find(({ id }) => !news.members.some((member) => member.id === id));
      if (leaver || news.members.length > this.members.length) this.leaver = leaver;
      this.members = news.members;
      this.#changed();
    }
  }

  #end(problem: Problem | undefined): void {
    this.#line?.close();
    this.#line = undefined;
    if (this.id === HOST || problem === "no_room") this.offers.set(undefined);
    Object.assign(this, {
      id: undefined,
      code: undefined,
      members: [],
      isAway: false,
      leaver: undefined,
      problem,
    });
    this.#changed();
  }

  #changed(): void {
    this.#door.show();
    this.onchange();
  }
}
