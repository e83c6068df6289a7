import type { BlockData } from "../../generated.ts";
import { make, say } from "../dom.ts";
import { load } from "../lazy.ts";
import type { Adapter } from "../program/adapter.ts";
import { difference } from "../program/result.ts";
import { mountEditable } from "./editable.ts";
import type { Mount, Place } from "./place.ts";
import { withPreview } from "./web.ts";

export const mountExercise: Mount<"exercise"> = (data, place) => {
  if (data.versions[0].page) withPreview((adapter) => mountGraded(data, place, adapter));
  else mountGraded(data, place, { runner: async () => (await load("grader")).run });
};

function mountGraded(data: BlockData & { kind: "exercise" }, place: Place, adapter: Adapter) {
  const { tests, output, mistakes } = data;
  let marking: typeof import("../program/marking.ts") | undefined;
  return mountEditable(data, place, {
    ...adapter,
    async runner() {
      const grader = adapter.runner();
      if (output !== null || mistakes.length > 0) [marking] = await Promise.all([load("marking"), grader]);
      const run = await grader;
      return async (order, ...rest) => {
        const ending = await run({ ...order, tests }, ...rest);
        return marking?.withOutputTest(ending, output, say("prints_output")) ?? ending;
      };
    },
    // The test of the output comes first, and is no test of the author's.
    tests: (row) => ({ tests, test: row === undefined ? row : row - Number(output !== null) }),
    comment(ending, code) {
      const { advice, missed } = marking?.mark(ending, output, mistakes) ?? {};
      const [file, adoption] = [place.card.dataset.becomes, make("div")];
      if (file) load("answers").then(({ adopt }) => adopt(file, code, ending, adoption, load));
      return [
        ...(file ? [adoption] : []),
        ...(advice ? [make("p", { className: "advice" }, advice)] : []),
        ...(missed ? [difference(...missed, "diff_wanted")] : []),
      ];
    },
  });
}
