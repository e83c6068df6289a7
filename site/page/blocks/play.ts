import { load, loadUnits } from "../lazy.ts";
import { Code } from "../program/code.ts";
import { fillStage } from "../stage/tools.ts";
import { mountEditable } from "./editable.ts";
import type { Mount } from "./place.ts";

/** What the `game` part needs of this script, and must not bring a second time. */
export const shared = { load, loadUnits, mountEditable, Code };

export const mountPlay: Mount<"play"> = (data, place) =>
  fillStage(place.card, async () => (await load("game")).mountGame(data, place, shared));
