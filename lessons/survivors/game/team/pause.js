// Whether a hero holds the run paused in this tick.
export function holdsPause(hero, input) {
  return hero.status === "playing" && input.paused === true;
}
