// What a room needs of whatever carries its messages: a relay, or the channel between a browser's tabs.

import type { RoomNews, RoomRefusal } from "../../../generated.ts";

export const HOST = 0;

/** Why a player is not in a room. Each has the phrase `room_PROBLEM`. */
export type Problem = RoomRefusal | "relay_down" | "other_room";

export type News = Exclude<RoomNews, { type: "refused" }> | { type: "refused"; reason: Problem };

/** Who wants into which room. Without a code it is a new one. */
export interface Entry {
  game: string;
  name: string;
  code?: string;
}

export interface Listener {
  /** After `refused`, the line must be closed. */
  news(news: News): void;
  message(from: number, text: string): void;
  /** The line is down, and will give a new `welcome` if it comes back. */
  lost(): void;
}

export interface Line {
  send(to: number, text: string): void;
  rename(name: string): void;
  /** Leaves the room. */
  close(): void;
}
