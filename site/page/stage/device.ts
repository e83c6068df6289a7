import type { Device } from "../../runtime/game.ts";
import { root } from "../lazy.ts";
import { Store } from "../storage/store.ts";

/** Where a room keeps the name that its player gave. */
export const NAME_KEY = "player name";

export const store = new Store(root.pathname, () => {});

/** Texts that outlast a reload, until the learner resets everything. */
export const memory: Pick<Device, "recall" | "remember"> = {
  recall: (key) => store.get("game", key),
  remember: (key, text) => void store.set("game", key, text),
};

export const hasFinger = () => matchMedia("(pointer: coarse)").matches;

/** What a game that is shown on this canvas may know. */
export function deviceOf(canvas: HTMLCanvasElement): Device {
  return {
    ...memory,
    isTouch: hasFinger(),
    get scale() {
      return canvas.clientWidth / canvas.width || 1;
    },
  };
}
