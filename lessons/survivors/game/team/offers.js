import { playing } from "./playing.js";

// Gives each playing hero an offer of its own, in slot order.
export function openOffers(heroes, deal) {
  for (const hero of playing(heroes)) {
    hero.offer = deal(hero);
  }
}
