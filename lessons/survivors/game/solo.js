// The rules of the one-hero game. The course replaces most of them, one at a time, with those in team/.

/** The heroes who take part in the fight. */
function playing(heroes) {
  if (heroes[0].status === "playing") return [heroes[0]];
  return [];
}

// #region first
/** The input that steers a hero. */
function inputFor(hero, players) {
  return players[0] ?? {};
}

/** The hero that a new enemy appears near. */
function spawnTarget(world) {
  return world.heroes[0];
}

/** The hero that an enemy or gem goes to. */
function chaseTarget(from, heroes) {
  return heroes[0];
}
// #endregion

/** Counts a gem that a hero has reached. */
// #region collect
function collect(world, hero, gem) {
  world.xp += gem.value;
}
// #endregion

/** Hands out the offers for a new level. */
function openOffers(heroes, deal) {
  heroes[0].offer = deal(heroes[0]);
}

/** Whether time stands still for an offer. */
function isFrozen(heroes) {
  return heroes[0].offer.length > 0;
}

/** The upgrade that a pick takes, or null. */
function upgradeFor(pick, offerSeq, offer) {
  if (!pick) return null;
  return offer[pick.index] ?? null;
}

/** Whether a hero holds the run paused. A lone player pauses by not calling `step`. */
function holdsPause(hero, input) {
  return false;
}

/** "lost", "won", or null while the run goes on. */
function outcomeOf(heroes, isTimeUp) {
  if (heroes[0].status !== "playing") return "lost";
  if (isTimeUp) return "won";
  return null;
}

/** Room for a rule of your own. It is called near the end of each tick in which time passes. */
function houseRule(world) {}

// #region solo
export const solo = {
  playing, inputFor, spawnTarget, chaseTarget,
  collect, openOffers, isFrozen, upgradeFor,
  holdsPause, outcomeOf, houseRule,
};
// #endregion
