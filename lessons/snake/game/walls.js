// Adds up to four walls, none of which cuts a cell off.
export function addWalls(arena, rng, candidates) {
  let reached = arena.reachable();
  let added = 0;
  while (added < 4 && candidates.length > 0) {
    const cell = rng.take(candidates);
    arena.setWall(cell, true);
    if (arena.reachable() === reached - 1) {
      reached--;
      added++;
    } else {
      arena.setWall(cell, false);
    }
  }
}
