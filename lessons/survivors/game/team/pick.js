// The upgrade that a pick takes from a hero's offer, or null.
export function upgradeFor(pick, offerSeq, offer) {
  if (!pick || pick.offer !== offerSeq) return null;
  return offer[pick.index] ?? null;
}
