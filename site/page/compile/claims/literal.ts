// Reads values as comments write them, and as the console prints them: see `src/compile/claims/literal.rs`.

/** A string with its quotes, a sign, a run of spaces, or anything between those. */
const TOKEN =
  /(["'`])(?:\\.|(?!\1)[^\\\n])*\1|“(?:\\.|[^\\”\n])*”|‘(?:\\.|[^\\’\n])*’|[[\]{}(),:]|\s+|[^\s[\]{}(),:]+/gy;
const NUMBER = /^(?:NaN|-?(?:Infinity|\d+(?:\.\d+)?(?:[eE][-+]?\d+)?n?)(?:…|\.\.\.)?)$/;

export const tokens = (text: string): string[] => text.match(TOKEN) ?? [];
export const isQuoted = (token: string) => /^(?:(["'`]).*\1|“.*”|‘.*’)$/.test(token);
export const isSign = (token = "") => /^[[\]{}(),:]$/.test(token);
export const isSpace = (token: string) => /^\s/.test(token);
export const isEllipsis = (text: string) => text === "…" || text === "...";

/** By how much a token changes the depth of brackets. */
export const opens = (token: string) => Number(/^[[{(]$/.test(token)) - Number(/^[\]})]$/.test(token));

export const isOpen = (text: string) => tokens(text).reduce((depth, token) => depth + opens(token), 0) > 0;

/** What kind of literal a whole text is, if it is one. */
export function kindOf(text: string): string | undefined {
  const all = tokens(text).filter((token) => !isSpace(token));
  const [first = ""] = all;
  if (all.length !== 1) return collection(/^(Array|Object)$/.test(first) ? all.slice(1) : all);
  if (isQuoted(first)) return "string";
  return NUMBER.test(first) ? "number" : /^(?:true|false|null|undefined)$/.exec(first)?.[0];
}

/** Brackets with nothing but words in them, as in `[optional]` or `{ x, y }`, are prose. */
function collection(all: string[]): string | undefined {
  let depth = 0;
  const end = all.findIndex((token) => {
    depth += opens(token);
    return depth === 0;
  });
  const values = all.filter((token, index) => !isSign(token) && all[index + 1] !== ":");
  const hasLiterals = values.length === 0 || values.some((token) => isEllipsis(token) || kindOf(token));
  return end === all.length - 1 && hasLiterals
    ? { "[]": "array", "{}": "object" }[`${all[0]}${all[end]}`]
    : undefined;
}

/** Reads `5`, `5, since…`, `5 (five)`, `0, 1, 2` or `0, then 1`. Undefined for anything else, such as `2 items so far`. */
export function readBare(text: string): { items: string[]; reason: string } | undefined {
  const items: string[] = [];
  let [start, end, offset, depth] = [0, 0, 0, 0];
  for (const token of [...tokens(text), ""]) {
    if (depth === 0 && [",", "(", ""].includes(token)) {
      const written = text.slice(start, offset).trim();
      const item = items.length > 0 ? written.replace(/^(and )?(then )?/, "") : written;
      if (!kindOf(item) && !(isEllipsis(item) && items.length > 0)) break;
      items.push(item);
      [start, end] = [offset + 1, offset];
      if (token !== ",") break;
    }
    depth += opens(token);
    offset += token.length;
  }
  return items.length > 0 ? { items, reason: text.slice(end) } : undefined;
}
