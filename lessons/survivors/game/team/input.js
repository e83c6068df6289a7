// The input that steers a hero. An empty one presses nothing.
export function inputFor(hero, players) {
  return players[hero.slot] ?? {};
}
