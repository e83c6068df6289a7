import { load } from "../lazy.ts";
import { mountEditable } from "./editable.ts";
import type { Mount } from "./place.ts";
import { withPreview } from "./web.ts";

export const mountRun: Mount<"run"> = (data, place) => {
  if (data.versions[0].page) return withPreview((adapter) => mountEditable(data, place, adapter));
  // Only the grader carries `assert`.
  const asserts = data.versions.some(({ packages }) =>
    Object.values(packages?.paths ?? {}).some((path) => path.includes(":node:")),
  );
  mountEditable(data, place, { runner: async () => (await load(asserts ? "grader" : "runner")).run });
};
