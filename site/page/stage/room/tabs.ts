// A line between the tabs of one browser. The host's tab keeps the list of members, and a game has one such room.

import type { RoomMember } from "../../../generated.ts";
import { newId } from "../../storage/store.ts";
import { type Entry, HOST, type Line, type Listener, type News } from "./line.ts";

/** The code of that room. It has a vowel, which a relay's codes have not. */
export const TABS = "TABS";

const MAX_MEMBERS = 16;
/** Milliseconds that a host's tab has to answer. */
const PATIENCE = 5000;

/** Every tab hears every letter. `room` is the host's `tab`. */
type Letter =
  | { kind: "claim"; room: string }
  | { kind: "join"; tab: string; name: string }
  | { kind: "answer"; room: string; tab: string; news: News }
  | { kind: "news"; room: string; news: News }
  | { kind: "message"; room: string; from: number; to: number; text: string }
  | { kind: "change"; room: string; id: number; name?: string };

export class TabsLine implements Line {
  readonly #channel: BroadcastChannel;
  /** Sorts before those of later lines. */
  readonly #tab = `${Date.now()}-${newId()}`;
  #room = "";
  #id: number | undefined;
  /** Only the host has them. */
  #members: RoomMember[] = [];
  #nextId = HOST;
  #timer: number;

  constructor(
    { game, name, code }: Entry,
    readonly listener: Listener,
  ) {
    this.#channel = new BroadcastChannel(`tickbook-room:${game}`);
    this.#channel.onmessage = ({ data }) => this.#hear(data);
    if (code) {
      this.#post({ kind: "join", tab: this.#tab, name });
      this.#timer = window.setTimeout(() => listener.news({ type: "refused", reason: "no_room" }), PATIENCE);
    } else {
      this.#room = this.#tab;
      this.#post({ kind: "claim", room: this.#room });
      this.#timer = window.setTimeout(() => this.#admit(this.#tab, name));
    }
  }

  send(to: number, text: string): void {
    if (this.#id !== undefined) this.#post({ kind: "message", room: this.#room, from: this.#id, to, text });
  }

  rename(name: string): void {
    if (this.#id !== undefined) this.#post({ kind: "change", room: this.#room, id: this.#id, name });
  }

  close(): void {
    clearTimeout(this.#timer);
    const [room, id] = [this.#room, this.#id];
    const farewell: Letter | false =
      id === HOST
        ? { kind: "news", room, news: { type: "refused", reason: "host_left" } }
        : id !== undefined && { kind: "change", room, id };
    if (farewell) this.#channel.postMessage(farewell);
    this.#channel.onmessage = null;
    this.#channel.close();
  }

  /** A channel does not bring a letter back to its sender, who may be one of its readers. */
  #post(letter: Letter): void {
    this.#channel.postMessage(letter);
    queueMicrotask(() => this.#channel.onmessage && this.#hear(letter));
  }

  #hear(letter: Letter): void {
    if (this.#room === this.#tab) this.#preside(letter);
    if (letter.kind === "answer" && letter.tab === this.#tab && this.#id === undefined) {
      clearTimeout(this.#timer);
      this.#room = letter.room;
      if (letter.news.type === "welcome") this.#id = letter.news.id;
      this.listener.news(letter.news);
    } else if (letter.kind === "news" && letter.room === this.#room) this.listener.news(letter.news);
    else if (letter.kind === "message" && letter.room === this.#room && letter.to === this.#id)
      this.listener.message(letter.from, letter.text);
  }

  #preside(letter: Letter): void {
    // Of two rooms that open at once, the later gives way.
    if (letter.kind === "claim" && letter.room > this.#room) this.#post({ kind: "claim", room: this.#room });
    if (letter.kind === "claim" && letter.room < this.#room)
      this.listener.news({ type: "refused", reason: "other_room" });
    if (letter.kind === "join") this.#admit(letter.tab, letter.name);
    if (letter.kind === "change" && letter.room === this.#room) {
      const { id, name } = letter;
      const changed = name === undefined ? [] : [{ id, name, away: false }];
      this.#list(this.#members.flatMap((member) => (member.id === id ? changed : [member])));
    }
  }

  #admit(tab: string, name: string): void {
    const answer = (news: News) => this.#post({ kind: "answer", room: this.#room, tab, news });
    if (this.#members.length === MAX_MEMBERS) {
      answer({ type: "refused", reason: "room_full" });
      return;
    }
    const id = this.#nextId++;
    answer({ type: "welcome", code: TABS, id, key: "" });
    this.#list([...this.#members, { id, name, away: false }]);
  }

  #list(members: RoomMember[]): void {
    this.#members = members;
    this.#post({ kind: "news", room: this.#room, news: { type: "members", members } });
  }
}
