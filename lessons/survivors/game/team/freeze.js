// The fight waits as long as somebody is still choosing.
export function isFrozen(heroes) {
  return heroes.some((hero) => hero.offer.length > 0);
}
