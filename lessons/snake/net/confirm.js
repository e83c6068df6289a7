// The ticks for which every player's mask has arrived.
export function confirmed(lists) {
  const length = Math.min(...lists.map((list) => list.length));
  return Array.from({ length }, (_, tick) =>
    lists.map((list) => list[tick]),
  );
}
