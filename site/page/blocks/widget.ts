import { artifactOf } from "../data.ts";
import { load, loadUnits } from "../lazy.ts";
import { fillStage, tools } from "../stage/tools.ts";
import type { Mount } from "./place.ts";

export const mountWidget: Mount<"widget"> = ({ versions: [version] }, { card, page }) =>
  fillStage(card, async (stage) => {
    const widget = await (await load("player")).importArtifact(
      artifactOf(page, version),
      await loadUnits(page, [version]),
    );
    await widget.mount(stage, tools);
  });
