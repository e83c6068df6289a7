// What a query asks for, and where a text has it.

export interface Term {
  pattern: RegExp;
  /** Whether it must start a word, or a part of a name such as the `Spliced` of `toSpliced`. */
  startsWord: boolean;
}

/** Where a term stands in a text. */
export type Hit = [start: number, end: number];

/** The accents of Latin, Greek and Cyrillic, and the vowel signs of Hebrew and Arabic. */
const ACCENTS = /[\u0300-\u036f]|[\u0591-\u05bd]|[\u064b-\u065f]|\u0670|\u0640/g;

/** Other scripts have no spaces between words, or join small words to the next, as Arabic does. */
const SPACED = /^[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\d]/u;

const WORD = /[\p{L}\p{N}]/u;

/** A shorter word is one slip away from too many others. */
const SHORTEST_WITH_SLIP = 4;

const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

/** A text without accents, and with the plain forms of full-width letters. */
export function fold(text: string): string {
  return /[^\0-~]/.test(text) ? text.normalize("NFKD").replace(ACCENTS, "") : text;
}

/** Ways to read a query, the strictest first: as typed, word by word, inside words, and with a slip in each word. */
export function readings(query: string): Term[][] {
  const typed = fold(query).split(/\s+/).filter(Boolean);
  const words = query.split(/\s+/).flatMap((part) => {
    const found = [...segmenter.segment(part)].filter(({ segment }) => WORD.test(segment));
    return found.length ? found.map(({ segment }) => fold(segment)) : [fold(part)].filter(Boolean);
  });
  const read = (parts: string[], source: (part: string) => string, inside = false) =>
    parts.map((part) => ({
      // Folding leaves が as か and a mark.
      pattern: new RegExp(`(?:${source(part)})(?![\u3099\u309a])`, "gi"),
      startsWord: !inside && SPACED.test(part),
    }));
  const byWord = `${words}` === `${typed}` ? [] : read(words, literal);
  const all = [read(typed, literal), byWord, read(words, literal, true), read(words, withSlip)];
  return all.filter((terms) => terms.length);
}

function literal(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
}

/** A pattern for the words that have one letter more, fewer, changed or swapped, apart from the first. */
function withSlip(word: string): string {
  if (word.length < SHORTEST_WITH_SLIP || !/^[a-z]+$/i.test(word)) return literal(word);
  const slips = [...word].slice(1).flatMap((letter, index) => {
    const [before, after] = [word.slice(1, index + 1), word.slice(index + 2)];
    return [
      `${before}\\w?${after}`,
      `${before}\\w${letter}${after}`,
      before + after.charAt(0) + letter + after.slice(1),
    ];
  });
  return `${word[0]}(?:${slips.join("|")})\\b`;
}

/** The first few places at which a folded text has a term. */
export function hits({ pattern, startsWord }: Term, text: string, most = Number.POSITIVE_INFINITY): Hit[] {
  const found: Hit[] = [];
  pattern.lastIndex = 0;
  while (found.length < most) {
    const match = pattern.exec(text);
    if (!match) break;
    if (!startsWord || isEdge(text, match.index)) found.push([match.index, pattern.lastIndex]);
    else pattern.lastIndex = match.index + 1;
  }
  return found;
}

/** Whether a word or an operator starts or ends at an offset. */
export function isEdge(text: string, at: number): boolean {
  const [before, after] = [text.charAt(at - 1), text.charAt(at)];
  if (SPACED.test(before) && SPACED.test(after)) return /\p{Ll}\p{Lu}|\D\d/u.test(before + after);
  return !/^[-!%&*+/<=>?^|]{2}$/.test(before + after);
}

/** Where a text, as it is shown, has any of the terms. The places are in order and do not overlap. */
export function places(terms: Term[], text: string): Hit[] {
  const origins: number[] = [];
  let [folded, at] = ["", 0];
  for (const character of text) {
    folded += fold(character);
    while (origins.length < folded.length) origins.push(at);
    at += character.length;
  }
  const found = terms.flatMap((term) => hits(term, folded)).sort(([a], [b]) => a - b);
  let done = 0;
  return found.flatMap(([start, end]): Hit[] => {
    const place: Hit = [Math.max(origins[start] ?? at, done), origins[end] ?? at];
    done = Math.max(done, place[1]);
    return place[0] < place[1] ? [place] : [];
  });
}
