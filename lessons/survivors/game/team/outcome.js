import { playing } from "./playing.js";

// "lost", "won", or null while the run goes on.
export function outcomeOf(heroes, isTimeUp) {
  if (playing(heroes).length === 0) return "lost";
  if (isTimeUp) return "won";
  return null;
}
