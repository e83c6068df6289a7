// Time stands still while any hero has an offer open.
export function isFrozen(heroes) {
  return heroes.some((hero) => hero.offer.length > 0);
}
