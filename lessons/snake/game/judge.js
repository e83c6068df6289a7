import { rerun } from "./replay.js";

// Whether a claim's replay earns its score on this setup.
export function judge(setup, claim) {
  if (typeof claim.replay !== "string") return "refused";
  try {
    const game = rerun(setup, claim.replay);
    return game.score === claim.score ? "verified" : "wrong";
  } catch {
    return "refused";
  }
}
