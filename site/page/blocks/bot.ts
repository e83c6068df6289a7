import { load } from "../lazy.ts";
import { mountEditable } from "./editable.ts";
import type { Mount } from "./place.ts";

export const mountBot: Mount<"bot"> = (data, place) =>
  mountEditable(data, place, {
    runner: async () => (await load("contest")).runner(place.card, data.rival),
    // The arena that a bot is meant for gives it its chance.
    isPlainFile: true,
  });
