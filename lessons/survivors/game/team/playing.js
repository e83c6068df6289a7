// The heroes who take part in the fight, in slot order.
export function playing(heroes) {
  return heroes.filter((hero) => hero.status === "playing");
}
