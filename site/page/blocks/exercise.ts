import { load } from "../lazy.ts";
import { mountEditable } from "./editable.ts";
import type { Mount } from "./index.ts";

export const mountExercise: Mount<"exercise"> = (data, place) =>
  mountEditable(data, place, {
    async runner() {
      const { run } = await load("grader");
      return (order, print, signal) => run({ ...order, tests: data.tests }, print, signal);
    },
  });
