import { Rng } from "./kit.js";
import { phrase } from "./music.js";

// A tune: a list of beats, each { melody, bass }.
export function compose(seed, recipe) {
  const rng = new Rng(seed);
  const phrases = {}, tune = [];
  [...recipe.form].forEach((letter, place) => {
    phrases[letter] ??= phrase(rng, recipe);
    phrases[letter].forEach((melody, beat) => {
      const bass = beat % 2 === 0 ? recipe.bass[place] : null;
      tune.push({ melody, bass });
    });
  });
  return tune;
}
