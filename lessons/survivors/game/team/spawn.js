// The hero that a new enemy appears near: the next playing one in turn.
export function spawnTarget(world) {
  while (true) {
    const hero = world.heroes[world.spawnCursor];
    world.spawnCursor = (world.spawnCursor + 1) % world.heroes.length;
    if (hero.status === "playing") return hero;
  }
}
