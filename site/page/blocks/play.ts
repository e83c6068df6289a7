import { artifactOf } from "../data.ts";
import { load, loadUnits } from "../lazy.ts";
import { fillStage, tools } from "../stage/tools.ts";
import type { Mount } from "./index.ts";

export const mountPlay: Mount<"play"> = ({ versions: [version] }, { card, page }) =>
  fillStage(card, async (stage) => {
    const game = await (await load("player")).importArtifact(
      artifactOf(page, version),
      await loadUnits(page, [version]),
    );
    await tools.play(stage, game.default);
  });
