// The items of a batch that continue a list of that length.
export function newItems({ from, items }, length) {
  if (from > length) return []; // a gap
  return items.slice(length - from);
}
