import { load } from "../lazy.ts";
import { mountEditable } from "./editable.ts";
import type { Mount } from "./index.ts";

export const mountRun: Mount<"run"> = (data, place) =>
  mountEditable(data, place, { runner: async () => (await load("runner")).run });
